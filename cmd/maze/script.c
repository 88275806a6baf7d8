#include "cmd/maze/script.h"

#include <string.h>

#include "cli/limits.h"

struct cli_option maze_script_options(struct maze_script *script, const char *help) {
    script->limits = DEFAULT_LIMITS;
    script->rows[0] =
        (struct cli_option){'p', "script", "FILE.lua", help, cli_string(&script->path)};
    script->rows[1] = cli_limit_options(&script->limits, false);
    return cli_include(script->rows);
}

void maze_script_load(struct maze_script *script) {
    struct error error;
    if (script->path && !script_read(&script->script, script->path, &error))
        cli_die(&error);
}

bool maze_script_ask(struct maze_script *script, const struct task *task,
                     const struct text *question, uint64_t seed, struct answer *answer,
                     struct error *error) {
    struct text log = {0}, shown = {0};
    struct run run = {&script->script, script->limits, seed, &log};
    const enum ending ending = run_task(&run, task, question, answer, error);
    text_add_printable(&shown, text_string(&log), log.length, "\n\t");
    text_write(&shown, stderr);
    text_cut(&shown, 0);
    if (ending != END_NORMAL && script_add_blamed_line(&script->script, error->cause, &shown)) {
        text_cut(&shown, strcspn(shown.bytes, "\n"));
        error_set(error, "%s\n%s", error->cause, shown.bytes);
    }
    script->blame = ending == END_HOST_FAILURE ? STATUS_ERROR : STATUS_NO;
    text_free(&log);
    text_free(&shown);
    return ending == END_NORMAL;
}
