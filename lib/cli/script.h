/* -p FILE.lua, for the tools that can give their task to a student's script. */
#pragma once

#include "cli/cli.h"
#include "players/lua/run.h"

struct cli_script {
    const char *path; /* NULL unless -p was given */
    bool skip_judge;  /* the tool accepts answers that the task's judge would not */
    struct script script;
    struct limits limits;
    struct cli_option rows[4];
};

/* The rows for -p, with that help text, and for the limits on a script. */
struct cli_option cli_script_options(struct cli_script *script, const char *help);

/* Reads the file, if -p was given, or ends the tool. Release it with script_free. */
void cli_script_load(struct cli_script *script);

/* Runs the script on a question and judges the answer. Returns STATUS_NO if the script failed or
 * was wrong, and STATUS_ERROR if the sandbox failed. The error's first line is the cause; a
 * traceback and the line of source at fault may follow. Always free the answer's `numbers`.
 *
 * What the script prints goes to stderr. A worker thread passes a log instead, which receives that
 * output, unescaped, and the full text of any script error. */
enum cli_status cli_script_answer(const struct cli_script *script, const struct task *task,
                                  const struct text *question, uint64_t seed, struct text *log,
                                  struct answer *answer, struct error *error);
