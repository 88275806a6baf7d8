/* The memory that a program holds: its processes' pages, and files that exist only in memory. */
#pragma once

#include "players/process_tree.h"

/* A page that processes share, or that belongs to such a file, counts once. */
bool footprint_exceeds(const struct process_tree *tree, uint64_t limit_bytes);
