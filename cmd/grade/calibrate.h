/* game-grade --calibrate: shows how a rubric treats known players, before it meets a class. */
#pragma once

#include "grade/run/grader.h"
#include "report/table.h"

/* Grades the built-in players and the grader's class with `seeds` consecutive seeds, starting at
 * the rubric's own, and writes a row for each player. Warns of a lucky or lenient rubric. */
void calibrate(const struct grader *grader, uint64_t seeds, int threads, enum table_format format);
