#include "cmd/sudoku/steps.h"

#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/animate.h"
#include "cmd/sudoku/options.h"
#include "games/sudoku/scene.h"
#include "games/sudoku/solve/solve.h"

enum { RULES_SPEED = 1, RECURSE_SPEED = 20, CAPTION_ROWS = 3, KEY_ROWS = 2 };

static struct {
    uint64_t techniques;
    bool limited, explain;
    struct animation animation;
} wanted = {SUDOKU_ALL_TECHNIQUES};

const struct cli_option *sudoku_steps_options(void) {
    static struct cli_option rows[4];
    rows[0] = (struct cli_option){
        0, "techniques", "LIST", "let rules use only these, as in singles,x-wing or no-forcing",
        cli_given(&wanted.limited, cli_sudoku_techniques(&wanted.techniques))};
    rows[1] = (struct cli_option){0, "explain", NULL, "say each step in words, on # lines",
                                  cli_flag(&wanted.explain)};
    rows[2] = animation_options(&wanted.animation);
    return rows;
}

bool sudoku_steps_shown(void) {
    return wanted.explain || wanted.animation.wanted;
}

bool sudoku_steps_limited(void) {
    return wanted.limited;
}

/* One puzzle's working. Off a terminal a frame is a comment line, so the output still pipes. */
struct working {
    const struct sudoku *puzzle;
    uint64_t steps;
    bool on_screen;
    struct scene scene;
    struct text lines; /* held back while the screen is taken */
};

static struct working begin_working(const struct sudoku *puzzle, double usual_speed) {
    struct animation *animation = &wanted.animation;
    if (animation->wanted) {
        animation->speed = animation->speed ? animation->speed : usual_speed;
        animation_begin(animation);
    }
    return (struct working){puzzle, .on_screen = animation->wanted && animation->on_terminal};
}

/* Returns how many lines the words take. */
static int add_wrapped(struct text *out, const char *words, int columns) {
    int lines = 1;
    for (int used = 0; *words; words += strspn(words, " ")) {
        const int length = (int)strcspn(words, " ");
        if (used > 0 && used + 1 + length >= columns) {
            text_add_char(out, '\n');
            used = 0;
            lines++;
        }
        text_printf(out, "%s%.*s", used ? " " : "", length, words);
        used += (used > 0) + length;
        words += length;
    }
    return lines;
}

/* The grid shrinks to make room for a long argument. */
static void draw(struct working *working, struct sudoku_view view, const char *words) {
    struct winsize size = {0};
    struct text frame = {0}, caption = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    view.givens = working->puzzle;
    view.columns = size.ws_col ? size.ws_col : 80;
    const int lines = add_wrapped(&caption, words, view.columns);
    view.rows = (size.ws_row ? size.ws_row : 24) - KEY_ROWS - MAX(lines, CAPTION_ROWS);
    sudoku_scene(&view, &working->scene);
    render_text(&working->scene, &wanted.animation.style, &frame);
    text_add(&frame, text_string(&caption));
    animation_show_text(&wanted.animation, frame.bytes, NULL);
    text_free(&frame);
    text_free(&caption);
}

/* Counts a step and writes it, with the grid after it if that is to be a frame. */
static void tell(struct working *working, const struct sudoku *grid, const char *words) {
    working->steps++;
    if (wanted.explain || !working->on_screen)
        text_printf(&working->lines, "# %" PRIu64 ". %s\n", working->steps, words);
    if (working->on_screen)
        return;
    if (wanted.animation.wanted) {
        text_add(&working->lines, "# ");
        sudoku_write_line(grid, &working->lines);
        text_add(&working->lines, "\n");
    }
    text_write(&working->lines, stdout);
    text_cut(&working->lines, 0);
}

static void end_working(struct working *working, const struct sudoku *grid) {
    if (working->on_screen) {
        char words[64];
        snprintf(words, sizeof words, "Steps: %" PRIu64, working->steps);
        animation_step(&wanted.animation);
        draw(working, (struct sudoku_view){grid}, words);
        animation_end(&wanted.animation);
    }
    text_write(&working->lines, stdout);
    text_free(&working->lines);
    scene_free(&working->scene);
}

/* The marks as they stand before the step, with those that it will remove struck out. */
static void draw_step(struct working *working, const struct sudoku_candidates *marks,
                      const struct sudoku_step *step, const struct sudoku_explanation *why) {
    uint32_t struck[SUDOKU_CELLS_MAX] = {0};
    uint8_t highlights[SUDOKU_CELLS_MAX];
    struct sudoku grid = marks->grid;
    for (int cell = 0; cell < sudoku_cell_count(&grid); cell++)
        highlights[cell] = why->mentioned[cell] ? ROLE_BOARD : ROLE_NONE;
    for (int i = 0; i < step->removed_count; i++)
        struck[step->removed[i].cell] |= set_of(step->removed[i].digit);
    if (step->placed.digit) {
        grid.cells[step->placed.cell] = step->placed.digit;
        highlights[step->placed.cell] = ROLE_GOOD;
    }
    draw(working, (struct sudoku_view){&grid, NULL, marks->digits, struck, highlights},
         why->text.bytes);
}

static void reason_aloud(const struct sudoku *puzzle, struct sudoku_candidates *marks,
                         uint64_t techniques) {
    struct working working = begin_working(puzzle, RULES_SPEED);
    struct sudoku_explanation why = {0};
    for (struct sudoku_step step; sudoku_next_step(marks, techniques, &step, &why);) {
        if (working.on_screen && animation_step(&wanted.animation))
            draw_step(&working, marks, &step, &why);
        sudoku_take_step(marks, &step);
        tell(&working, &marks->grid, why.text.bytes);
    }
    text_free(&why.text);
    end_working(&working, &marks->grid);
}

bool sudoku_steps_rules(const struct sudoku *puzzle, struct sudoku *reached, struct error *error) {
    const int solutions = sudoku_solve_unique(puzzle, NULL, error);
    if (solutions == 0) {
        *reached = *puzzle;
        return false;
    }
    const uint64_t techniques =
        solutions == 1 ? wanted.techniques : sudoku_without_uniqueness(wanted.techniques);
    struct sudoku_candidates marks;
    sudoku_candidates_init(&marks, puzzle);
    if (sudoku_steps_shown())
        reason_aloud(puzzle, &marks, techniques);
    else
        for (struct sudoku_step step; sudoku_next_step(&marks, techniques, &step, NULL);)
            sudoku_take_step(&marks, &step);
    *reached = marks.grid;
    return marks.blanks == 0 || fail(error, "stuck with %d blanks: %s", marks.blanks,
                                     solutions > 1    ? error->cause
                                     : wanted.limited ? "none of the chosen techniques applies"
                                                      : "no technique applies");
}

static bool watch_move(void *context, const struct sudoku *grid, enum sudoku_action move, int cell,
                       int digit) {
    struct working *working = context;
    if (working->on_screen && !wanted.explain && wanted.animation.skipping) {
        working->steps++;
        return true;
    }
    char words[64];
    snprintf(words, sizeof words,
             move == SUDOKU_TRY ? "Try %c in %s." : "Back up: take %c out of %s.",
             sudoku_symbol(grid, digit), sudoku_cell_name(grid->side, cell).text);
    if (working->on_screen && animation_step(&wanted.animation)) {
        uint8_t highlights[SUDOKU_CELLS_MAX] = {0};
        highlights[cell] = move == SUDOKU_TRY ? ROLE_GOOD : ROLE_ALERT;
        draw(working, (struct sudoku_view){grid, .highlights = highlights}, words);
    }
    tell(working, grid, words);
    return !ferror(stdout);
}

uint64_t sudoku_steps_recurse(const struct sudoku *puzzle, uint64_t limit,
                              struct sudoku *solution) {
    if (!sudoku_steps_shown())
        return sudoku_backtrack(puzzle, limit, solution, NULL);
    struct working working = begin_working(puzzle, RECURSE_SPEED);
    struct sudoku found = *puzzle;
    const uint64_t count =
        sudoku_backtrack(puzzle, limit, &found, &(struct sudoku_listener){watch_move, &working});
    end_working(&working, &found);
    if (count && solution)
        *solution = found;
    return count;
}
