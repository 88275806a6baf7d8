/* Stands between a tool and one external program. It enforces the program's limits, and kills
 * everything that the program started when the tool disconnects or dies. */
#pragma once

#include "players/program.h"

/* The program gets descriptors 0 to 2. Descriptor 3 is the control socket to the tool, on which a
 * MESSAGE_REPLY reports how the program ended. */
void supervisor_run(const struct program *program);
