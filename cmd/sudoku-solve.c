#include <inttypes.h>

#include "cli/file_names.h"
#include "cli/limits.h"
#include "cmd/sudoku/options.h"
#include "cmd/sudoku/steps.h"
#include "cmd/sudoku/stream.h"

static const struct cli_tool tool = {"[FILE...]",
                                     "Solve Sudoku puzzles, and write one line for each.",
                                     "sudoku-gen -n 3 | sudoku-solve\n"
                                     "sudoku-gen -n 3 | sudoku-solve -c\n"
                                     "sudoku-gen -d medium | sudoku-solve --explain"};

static const char *const methods[] = {"fast", "recurse", "rules", NULL};

/* Settles the method where options only imply it, and refuses those that do not go together. */
static void settle_method(struct sudoku_solving *solving, bool named, const char *script) {
    const bool stepwise = sudoku_steps_shown() || sudoku_steps_limited();
    struct error error;
    if (script && (named || stepwise || solving->count))
        cli_usage_error("a script solves its own way: -p cannot go with -a, -c or showing steps");
    if (script && !script_read(&solving->script, script, &error))
        cli_die(&error);
    if (!named)
        solving->method = script ? SUDOKU_BY_SCRIPT : stepwise ? SUDOKU_BY_RULES : SUDOKU_BY_FAST;
    if (sudoku_steps_limited() && solving->method != SUDOKU_BY_RULES)
        cli_usage_error("--techniques needs -a rules");
    if (sudoku_steps_shown() && solving->method == SUDOKU_BY_FAST)
        cli_usage_error("-a fast has no steps to show: choose -a rules or -a recurse");
    if (solving->count && solving->method == SUDOKU_BY_RULES)
        cli_usage_error("rules never guess, so they cannot count: choose -a fast or -a recurse");
}

int main(int argc, char **argv) {
    struct sudoku_solving solving = {.limit = 100000, .jobs = 1, .limits = DEFAULT_LIMITS};
    const char *script = NULL, *output = NULL;
    bool named = false, limited = false, seeded = false;
    const struct cli_option options[] = {
        {'a', "algorithm", "NAME", "how to solve",
         cli_given(&named, cli_choice(&solving.method, methods))},
        {'u', "unique", NULL, "fail a puzzle that has several solutions",
         cli_flag(&solving.unique)},
        {'c', "count", NULL, "write the number of solutions", cli_flag(&solving.count)},
        {0, "limit", "N", "with -c, stop counting at N (default 100000)",
         cli_given(&limited, cli_number(&solving.limit, 1, INT64_MAX))},
        cli_include(sudoku_steps_options()),
        {'p', "script", "FILE.lua", "solve with this script's solve(grid)", cli_string(&script)},
        cli_limit_options(&solving.limits, false),
        cli_seed_option(&solving.seed, &seeded),
        cli_sudoku_size_option(&solving.side),
        cli_jobs_option(&solving.jobs),
        cli_output_option(&output),
        {0},
    };
    const struct cli_operands files = cli_parse(argc, argv, &tool, options);
    settle_method(&solving, named, script);
    file_name_need_text(output, "sudoku-show");
    cli_redirect(output);
    if (sudoku_solve_files(&solving, files) && !limited)
        cli_note("counting stopped at %" PRIu64 " solutions: --limit raises that", solving.limit);
    script_free(&solving.script);
    return cli_finish();
}
