/* The helper's second job: it stands between a tool and one outside program, holds the program to
 * its limits, and kills all that it started when the tool lets go or dies. */
#pragma once

#include "players/factory.h"

/* The program gets descriptors 0 to 2. Descriptor 3 is the tool's lifeline: when the program ends,
 * a MESSAGE_OUTCOME on it tells how. */
void keeper_run(const struct program *program);
