#include "cmd/grade/program_options.h"

struct cli_option program_options(struct program_options *storage, struct runner_settings *runner,
                                  bool *given, enum cli_release run_since) {
    *storage = (struct program_options){
        .rows = {
            cli_heading("Other languages"),
            {0, "run", "COMMAND", "run submissions with COMMAND; {} stands for the file",
             cli_given(given, cli_string(&runner->run)), .since = run_since},
            {0, "build", "COMMAND", "first build each submission, once, with COMMAND",
             cli_given(given, cli_string(&runner->build)), .since = RELEASE_1_1},
            {0, "with", "DIR", "copy your files in DIR over each student's",
             cli_given(given, cli_string(&runner->with)), .since = RELEASE_1_1},
            {0, "cpu", "SECONDS", "a program's CPU time for one run (default 10; -rules: 5)",
             cli_given(given, cli_number(&runner->cpu_seconds, 1, RUNNER_CPU_SECONDS_MAX)),
             .since = run_since},
            {0, "trust", NULL, "run the programs without bubblewrap", cli_flag(&runner->trust),
             .since = run_since},
            {0},
        }};
    return cli_include(storage->rows);
}
