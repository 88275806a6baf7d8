#include <string.h>

#include "cli/file_names.h"
#include "cmd/maze/check.h"

static const struct cli_tool tool = {"[FILE...]", "Describe mazes, and judge answers to them.",
                                     "maze-gen | maze-check\n"
                                     "maze-gen --braid 1 | maze-solve -a dfs | maze-check\n"
                                     "maze-gen 3x1 | maze-check --moves eeeeee"};

static bool reads_stdin(struct cli_operands files) {
    for (int i = 0; i < files.count; i++)
        if (strcmp(files.words[i], "-") == 0)
            return true;
    return files.count == 0;
}

int main(int argc, char **argv) {
    struct maze_checking checking = {0};
    const char *output = NULL;
    const struct cli_option options[] = {
        {0, "moves", "MOVES", "judge these moves: n, s, e, w, u and d",
         cli_string(&checking.moves)},
        {0, "answer", "FILE", "judge FILE's moves or marked copies, one for each maze",
         cli_string(&checking.answers)},
        {0, "shortest", NULL, "fail an answer that is not a shortest way",
         cli_flag(&checking.must_be_shortest)},
        {0, "perfect", NULL, "fail a maze that is not perfect",
         cli_flag(&checking.must_be_perfect)},
        maze_input_options(&checking.input),
        {'q', "quiet", NULL, "write only what is wrong", cli_flag(&checking.quiet)},
        cli_output_option(&output),
        {0},
    };
    const struct cli_operands files = cli_parse(argc, argv, &tool, options);
    if (checking.moves && checking.answers)
        cli_usage_error("give the answer with --moves or with --answer, not both");
    if (checking.answers && strcmp(checking.answers, "-") == 0 && reads_stdin(files))
        cli_usage_error("the answers come from stdin, so name the file of mazes");
    checking.input.files.files = files;
    file_name_need_text(output, "maze-show");
    cli_redirect(output);
    maze_check_all(&checking);
    return cli_finish();
}
