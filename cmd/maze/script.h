/* -p in the maze tools: a student's script, run on a task's question. */
#pragma once

#include "cli/cli.h"
#include "players/lua/run.h"

/* Start one as {0}. */
struct maze_script {
    const char *path; /* NULL if there is no script */
    struct script script;
    struct limits limits;
    struct cli_option rows[3];
    enum cli_status blame; /* for the last failure: the script's fault, or the machine's */
};

/* -p, with that help, --steps and --memory. */
struct cli_option maze_script_options(struct maze_script *script, const char *help);

void maze_script_load(struct maze_script *script); /* ends the tool if it cannot */

/* What the script prints goes to stderr. Free the answer's numbers. */
bool maze_script_ask(struct maze_script *script, const struct task *task,
                     const struct text *question, uint64_t seed, struct answer *answer,
                     struct error *error);
