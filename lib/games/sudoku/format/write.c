#include "games/sudoku/format/write.h"

/* The characters that draw a grid. A horizontal line has a left end, joints and a right end. */
struct drawing {
    const char *blank, *dash, *bar, *left, *right;
    const char *top[3], *middle[3], *bottom[3];
};

static const struct drawing ascii = {
    .blank = ".", .dash = "-", .bar = "|", .left = "", .right = "", .middle = {"", "-+-", ""}};
static const struct drawing unicode = {.blank = "·",
                                       .dash = "─",
                                       .bar = "│",
                                       .left = "│ ",
                                       .right = " │",
                                       .top = {"┌─", "─┬─", "─┐"},
                                       .middle = {"├─", "─┼─", "─┤"},
                                       .bottom = {"└─", "─┴─", "─┘"}};

static void write_border(const struct sudoku_geometry *geometry, const char *dash,
                         const char *const joints[3], struct text *out) {
    if (!joints[0])
        return;
    for (int column = 0; column < geometry->side; column++) {
        text_add(out, column % geometry->box_width ? dash : joints[column > 0]);
        text_add(out, dash);
    }
    text_printf(out, "%s\n", joints[2]);
}

static void write_drawing(const struct sudoku *grid, const struct drawing *drawing,
                          struct text *out) {
    const struct sudoku_geometry *geometry = sudoku_geometry(grid->side);
    for (int row = 0; row < grid->side; row++) {
        if (row % geometry->box_height == 0)
            write_border(geometry, drawing->dash, row ? drawing->middle : drawing->top, out);
        for (int column = 0; column < grid->side; column++) {
            const int digit = grid->cells[row * grid->side + column];
            text_add(out, column ? " " : drawing->left);
            if (column && column % geometry->box_width == 0)
                text_printf(out, "%s ", drawing->bar);
            text_add(out, digit ? (char[]){sudoku_symbol(grid, digit), 0} : drawing->blank);
        }
        text_printf(out, "%s\n", drawing->right);
    }
    write_border(geometry, drawing->dash, drawing->bottom, out);
}

static void write_csv(const struct sudoku *grid, struct text *out) {
    for (int cell = 0; cell < sudoku_cell_count(grid); cell++) {
        if (grid->cells[cell])
            text_add_char(out, sudoku_symbol(grid, grid->cells[cell]));
        text_add_char(out, (cell + 1) % grid->side ? ',' : '\n');
    }
}

/* Symbols are letters, digits and dots, so nothing needs escaping. */
static void write_json(const struct sudoku *grid, struct text *out) {
    text_printf(out, "{\"size\":%d,\"puzzle\":\"", grid->side);
    sudoku_write_line(grid, out);
    text_add(out, "\",\"rows\":[[");
    for (int cell = 0; cell < sudoku_cell_count(grid); cell++) {
        const char *separator = cell % grid->side ? "," : "],[";
        text_printf(out, "%s%d", cell ? separator : "", grid->cells[cell]);
    }
    text_add(out, "]]}\n");
}

/* A candidate that a given rules out is written too, so that only a given has a single one. */
void sudoku_write_column(const struct sudoku *grid, struct text *out) {
    if (!grid->has_marks || sudoku_blank_count(grid) == 0) {
        sudoku_write_line(grid, out);
        return;
    }
    for (int cell = 0; cell < SUDOKU_CLASSIC_CELLS; cell++)
        for (int digit = 1; digit <= SUDOKU_CLASSIC_SIDE; digit++) {
            const int held = grid->cells[cell];
            const bool is_marked = held ? digit == held : !(grid->ruled_out[cell] >> digit & 1);
            text_add_char(out, sudoku_symbol(grid, is_marked ? digit : SUDOKU_BLANK));
        }
}

void sudoku_write(const struct sudoku *grid, enum sudoku_format format, struct text *out) {
    if (format == SUDOKU_FORMAT_GRID || format == SUDOKU_FORMAT_UNICODE) {
        write_drawing(grid, format == SUDOKU_FORMAT_GRID ? &ascii : &unicode, out);
    } else if (format == SUDOKU_FORMAT_CSV) {
        write_csv(grid, out);
    } else if (format == SUDOKU_FORMAT_JSON) {
        write_json(grid, out);
    } else if (format == SUDOKU_FORMAT_MARKS) {
        sudoku_write_column(grid, out);
        text_add_char(out, '\n');
    } else {
        sudoku_write_line(grid, out);
        text_add_char(out, '\n');
    }
}

const char *sudoku_format_gap(enum sudoku_format format) {
    return format == SUDOKU_FORMAT_LINE || format >= SUDOKU_FORMAT_JSON ? "" : "\n";
}
