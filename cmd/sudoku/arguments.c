#include "cmd/sudoku/arguments.h"

#include "games/sudoku/logic/logic.h"

static bool parse_side(const struct cli_value *value, const char *text, struct error *error) {
    return sudoku_parse_side(text, value->target, error);
}

static bool parse_techniques(const struct cli_value *value, const char *text, struct error *error) {
    return sudoku_parse_techniques(text, value->target, error);
}

struct cli_value cli_sudoku_techniques(uint64_t *techniques) {
    return (struct cli_value){.parse = parse_techniques, .target = techniques};
}

struct cli_option cli_sudoku_size_option(int *side, const char *help) {
    return (struct cli_option){'z', "size", "SIDE", help, {.parse = parse_side, .target = side}};
}

enum read_status sudoku_files_read(struct sudoku_files *files, struct sudoku *puzzle,
                                   struct error *error) {
    struct sudoku_input *input = &files->input;
    do {
        const enum read_status status =
            input->reader ? sudoku_read(input, puzzle, error) : READ_END;
        files->any_valid |= status == READ_OK;
        if (status != READ_END)
            return status;
        *input =
            (struct sudoku_input){.reader = cli_next_input(&files->inputs), .side = input->side};
    } while (input->reader);
    if (!files->any_valid)
        cli_read_nothing();
    return READ_END;
}
