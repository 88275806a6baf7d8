#include "cli/script.h"

#include "cli/limits.h"

struct cli_option cli_script_options(struct cli_script *script, const char *help) {
    script->limits = DEFAULT_LIMITS;
    script->rows[0] =
        (struct cli_option){'p', "script", "FILE.lua", help, cli_string(&script->path)};
    script->rows[1] = cli_limit_options(&script->limits, false);
    script->rows[2] = cli_print_limit_option(&script->limits);
    return cli_include(script->rows);
}

void cli_script_load(struct cli_script *script) {
    struct error error;
    if (script->path && !script_read(&script->script, script->path, &error))
        cli_die(&error);
}

static void explain_failure(const struct script_run *run, struct text *log, struct error *error) {
    if (run->is_wrong) {
        error_set(error, "wrong answer: %s", error->cause);
        return;
    }
    struct text line = {0};
    if (script_add_error_line(run->script, error->cause, &line))
        error_set(error, "%s\n%s", error->cause, text_string(&line));
    text_free(&line);
    if (log)
        text_printf(log, "%s: %s\n", cli_name(), error->cause);
}

enum cli_status cli_script_answer(const struct cli_script *script, const struct task *task,
                                  const struct text *question, uint64_t seed, struct text *log,
                                  struct answer *answer, struct error *error) {
    struct text output = {0}, escaped = {0};
    struct script_run run = {.script = &script->script,
                             .limits = script->limits,
                             .seed = seed,
                             .log = log ? log : &output};
    const enum ending ending = script->skip_judge
                                   ? run_task(&run, task, question, answer, error)
                                   : run_and_judge(&run, task, question, answer, error);
    text_add_printable(&escaped, text_string(&output), output.length, "\n\t");
    text_write(&escaped, stderr);
    text_free(&escaped);
    text_free(&output);
    if (ending == END_NORMAL)
        return STATUS_DONE;
    explain_failure(&run, log, error);
    return ending == END_HOST_FAILURE ? STATUS_ERROR : STATUS_NO;
}
