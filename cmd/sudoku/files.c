#include "cmd/sudoku/files.h"

enum read_status sudoku_files_read(struct sudoku_files *files, struct sudoku *puzzle,
                                   struct error *error) {
    struct sudoku_input *input = &files->input;
    do {
        const enum read_status status =
            input->reader ? sudoku_read(input, puzzle, error) : READ_END;
        if (status != READ_END)
            return status;
        *input = (struct sudoku_input){cli_next_input(&files->inputs), input->side};
    } while (input->reader);
    return READ_END;
}
