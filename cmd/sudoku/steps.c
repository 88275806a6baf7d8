#include "cmd/sudoku/steps.h"

#include <inttypes.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

enum { LOGIC_SPEED = 1, BACKTRACK_SPEED = 20, CAPTION_ROWS = 3, KEY_ROWS = 2 };

/* The steps of one puzzle. Off a terminal a frame is a comment line, so the output can be piped. */
struct step_log {
    struct animation *animation;
    bool explain, on_screen;
    struct sudoku puzzle;
    uint64_t steps;
    struct scene scene;
    struct text lines; /* buffered while the animation has the screen */
};

static struct step_log begin_log(struct step_display *display, const struct sudoku *puzzle,
                                 double default_speed) {
    struct animation *animation = &display->animation;
    if (animation->wanted) {
        animation->speed = animation->speed ? animation->speed : default_speed;
        animation_begin(animation);
    }
    return (struct step_log){.animation = animation,
                             .explain = display->explain,
                             .on_screen = animation->wanted && animation->on_terminal,
                             .puzzle = *puzzle};
}

/* The grid shrinks to make room for a long caption. */
static void draw_frame(struct step_log *log, struct sudoku_view view, const char *caption) {
    struct winsize size = {0};
    struct text frame = {0}, wrapped = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    view.givens = &log->puzzle;
    view.columns = size.ws_col ? size.ws_col : 80;
    const int lines = unicode_wrap(&wrapped, caption, view.columns - 1, 0);
    view.rows = (size.ws_row ? size.ws_row : 24) - KEY_ROWS - MAX(lines, CAPTION_ROWS);
    sudoku_scene(&view, &log->scene);
    render_text(&log->scene, &log->animation->style, &frame);
    text_add(&frame, text_string(&wrapped));
    animation_show_text(log->animation, frame.bytes, NULL);
    text_free(&frame);
    text_free(&wrapped);
}

/* Counts a step and writes it. With --animate off a terminal, the resulting grid follows it. */
static void log_step(struct step_log *log, const struct sudoku *grid, const char *description) {
    log->steps++;
    if (log->explain || !log->on_screen)
        text_printf(&log->lines, "# %" PRIu64 ". %s\n", log->steps, description);
    if (log->on_screen)
        return;
    if (log->animation->wanted) {
        text_add(&log->lines, "# ");
        sudoku_write_line(grid, &log->lines);
        text_add(&log->lines, "\n");
    }
    text_write(&log->lines, stdout);
    text_truncate(&log->lines, 0);
}

static void end_log(struct step_log *log, const struct sudoku *grid) {
    if (log->on_screen) {
        char caption[64];
        snprintf(caption, sizeof caption, "Steps: %" PRIu64, log->steps);
        animation_step(log->animation);
        draw_frame(log, (struct sudoku_view){.grid = grid}, caption);
        animation_end(log->animation);
    }
    text_write(&log->lines, stdout);
    text_free(&log->lines);
    scene_free(&log->scene);
}

/* Draws the candidates before the step, and highlights those that it eliminates. */
static void draw_step(struct step_log *log, const struct sudoku_candidates *candidates,
                      const struct sudoku_step *step, const struct sudoku_explanation *why) {
    uint32_t struck[SUDOKU_CELLS_MAX] = {0};
    uint8_t highlights[SUDOKU_CELLS_MAX];
    struct sudoku grid = candidates->grid;
    for (int cell = 0; cell < sudoku_cell_count(&grid); cell++)
        highlights[cell] = why->mentioned[cell] ? ROLE_BOARD : ROLE_NONE;
    for (int i = 0; i < step->removed_count; i++)
        struck[step->removed[i].cell] |= set_of(step->removed[i].digit);
    if (step->placed.digit) {
        grid.cells[step->placed.cell] = step->placed.digit;
        highlights[step->placed.cell] = ROLE_GOOD;
    }
    const struct sudoku_view view = {
        .grid = &grid, .marks = candidates->digits, .struck = struck, .highlights = highlights};
    draw_frame(log, view, why->text.bytes);
}

void show_logic_steps(struct step_display *display, struct sudoku_candidates *candidates,
                      uint64_t techniques) {
    struct step_log log = begin_log(display, &candidates->grid, LOGIC_SPEED);
    struct sudoku_explanation why = {0};
    for (struct sudoku_step step; sudoku_next_step(candidates, techniques, &step, &why);) {
        if (log.on_screen && animation_step(log.animation))
            draw_step(&log, candidates, &step, &why);
        sudoku_take_step(candidates, &step);
        log_step(&log, &candidates->grid, why.text.bytes);
    }
    text_free(&why.text);
    end_log(&log, &candidates->grid);
}

static bool show_action(void *context, const struct sudoku *grid, enum sudoku_action action,
                        int cell, int digit) {
    struct step_log *log = context;
    if (log->on_screen && !log->explain && log->animation->skipping) {
        log->steps++;
        return true;
    }
    char caption[64];
    snprintf(caption, sizeof caption,
             action == SUDOKU_TRY ? "Try %c in %s." : "Back up: take %c out of %s.",
             sudoku_symbol(grid, digit), sudoku_cell_name(grid->side, cell).text);
    if (log->on_screen && animation_step(log->animation)) {
        uint8_t highlights[SUDOKU_CELLS_MAX] = {0};
        highlights[cell] = action == SUDOKU_TRY ? ROLE_GOOD : ROLE_ALERT;
        draw_frame(log, (struct sudoku_view){.grid = grid, .highlights = highlights}, caption);
    }
    log_step(log, grid, caption);
    return !ferror(stdout);
}

uint64_t show_backtracking(struct step_display *display, const struct sudoku *puzzle,
                           uint64_t limit, struct sudoku *solution) {
    struct step_log log = begin_log(display, puzzle, BACKTRACK_SPEED);
    const struct sudoku_listener listener = {.notify = show_action, .context = &log};
    *solution = *puzzle;
    const uint64_t count = sudoku_backtrack(puzzle, limit, solution, &listener);
    end_log(&log, solution);
    return count;
}
