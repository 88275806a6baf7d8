#include "cmd/play/screen.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "cli/cli.h"
#include "cmd/play/browse.h"
#include "core/puzzle_controls.h"
#include "report/history/history.h"
#include "term/play/controls.h"
#include "term/play/playback.h"
#include "term/widgets/dialog.h"

/* For stdout and stderr: where they led, and the file that stands in while the screen is open. */
static struct {
    int original;
    FILE *spool;
} held[3];

static struct screen *open_screen;

static void hold(int stream) {
    if (!isatty(stream) || !(held[stream].spool = tmpfile()))
        return;
    held[stream].original = fcntl(stream, F_DUPFD_CLOEXEC, 0);
    dup2(fileno(held[stream].spool), stream);
}

static void release(int stream) {
    FILE *spool = held[stream].spool;
    char bytes[4096];
    if (!spool)
        return;
    dup2(held[stream].original, stream);
    close(held[stream].original);
    rewind(spool);
    for (size_t count;
         (count = fread(bytes, 1, sizeof bytes, spool)) && write(stream, bytes, count) > 0;)
        continue;
    fclose(spool);
    held[stream].spool = NULL;
}

static void close_at_exit(void) {
    if (open_screen)
        screen_close(open_screen);
}

static void draw_blank(void *context) {
    struct screen *screen = context;
    theme_frame(&screen->terminal, screen->game->title, "", &(struct shortcut){0});
}

void screen_open(struct screen *screen) {
    struct error error;
    if (screen->is_open)
        return;
    fflush(stdout);
    if (!terminal_open(&screen->terminal, &error))
        cli_usage_error("%s; --plain plays line by line", error.cause);
    screen->terminal.backdrop = (struct backdrop){draw_blank, screen};
    screen->is_open = true;
    open_screen = screen;
    hold(STDOUT_FILENO);
    hold(STDERR_FILENO);
    atexit(close_at_exit);
}

void screen_close(struct screen *screen) {
    if (!screen->is_open)
        return;
    screen->is_open = false;
    open_screen = NULL;
    fflush(stdout);
    terminal_close(&screen->terminal);
    release(STDOUT_FILENO);
    release(STDERR_FILENO);
}

void screen_tell(struct screen *screen, const struct error *error) {
    dialog_tell(&screen->terminal, "Sorry", error->cause);
}

/* While play goes on, a failure is told only once. */
static void save_in_play(void *context, const struct record *record) {
    struct screen *screen = context;
    struct error error;
    if (save_write(&screen->save, record, &screen->seated, &error) || screen->save_failed)
        return;
    screen->save_failed = true;
    screen_tell(screen, &error);
}

/* A game that can be kept nowhere else is written out, so that it is not lost. */
static void save_for_later(struct screen *screen, const struct record *record) {
    struct error error;
    struct text text = {0};
    if (save_write(&screen->save, record, &screen->seated, &error)) {
        if (!screen->has_lobby || terminal_is_quitting())
            cli_note("the game is saved; '%s --resume' takes it up again", cli_name());
        return;
    }
    cli_error(&error);
    screen_tell(screen, &error);
    if (screen->has_lobby)
        record_write(record, &text);
    text_write(&text, stdout);
    text_free(&text);
}

static void add_to_history(struct screen *screen, const struct record *record) {
    struct error error;
    if (history_add(record, &error)) {
        save_remove(&screen->save);
        return;
    }
    cli_error(&error);
    screen_tell(screen, &error);
    save_for_later(screen, record);
}

/* Names and colours follow the contestants when they change sides. */
static void take_seats(struct screen *screen, const struct referee *referee) {
    const int swapped = referee->match.factories[0] != screen->first;
    screen->seated = screen->seating;
    for (int i = 0; i < 2; i++) {
        screen->seated.players[i] = screen->seating.players[i ^ swapped];
        screen->seated.palette.chosen[ROLE_PLAYER1 + i] =
            screen->seating.palette.chosen[ROLE_PLAYER1 + (i ^ swapped)];
    }
}

enum ending screen_play(struct screen *screen, struct referee *referee, uint64_t move_limit) {
    const struct record *record = referee->record;
    screen_open(screen);
    take_seats(screen, referee);
    struct sitting sitting = {{&screen->terminal, record, screen->seated.palette, screen->speed},
                              referee,
                              move_limit,
                              save_in_play,
                              screen};
    sitting_begin(&sitting);
    const enum parting parting = controls_run(&sitting);
    sitting_end(&sitting);
    stage_free(&sitting.stage);
    screen->was_left = parting != PARTING_OVER;
    if (screen->was_left)
        referee->cause.cause[0] = '\0'; /* of a program that was interrupted */

    const bool is_kept = sitting_has_person(&sitting) && parting != PARTING_DROPPED;
    if (is_kept && record->ending != END_UNFINISHED)
        add_to_history(screen, record);
    else if (is_kept && (screen->was_left || sitting.ending == END_HOST_FAILURE))
        save_for_later(screen, record);
    else
        save_remove(&screen->save);
    text_free(&screen->save);
    if (sitting.ending == END_HOST_FAILURE)
        screen_tell(screen, &referee->cause);
    return sitting.ending != END_NORMAL ? sitting.ending : record->ending;
}

static void draw_last_position(void *stage) {
    stage_draw(stage, "", &(struct shortcut){0}, 0);
}

/* Keys that were meant for the game must not answer the end box. */
static void dwell_on(struct stage *stage) {
    const double until = machine_seconds() + MIN(1 / stage->speed, 1);
    while (machine_seconds() < until && !terminal_is_quitting()) {
        draw_last_position(stage);
        terminal_wait(stage->terminal, until - machine_seconds());
    }
}

static void describe_end(const struct record *record, struct text *out) {
    describe_outcome(record, out);
    text_add_char(out, '\n');
    if (record->game->is_puzzle) {
        record->game->controls->describe(record->state, NO_MOVE, out);
    } else if (record->ending != END_NORMAL) {
        describe_scores(record, record->state, out);
        text_add_char(out, '\n');
    }
    text_add(out, text_string(&record->detail));
}

static enum wish ask_wish(struct screen *screen, const struct record *record, bool has_next) {
    enum { AGAIN, REPLAY, HISTORY, OTHER, QUIT };
    const bool has_other = has_next || screen->has_lobby;
    const char *const choices[] = {"Play again",
                                   "Replay this game",
                                   "History",
                                   !has_other ? "Quit"
                                   : has_next ? "Next game"
                                              : "Main menu",
                                   has_other ? "Quit" : NULL,
                                   NULL};
    struct text words = {0};
    describe_end(record, &words);
    const struct menu menu = {theme_symbol(&screen->terminal, "★ Game over ★", "* Game over *"),
                              words.bytes, choices, MENU_ASIDE};
    int choice;
    while ((choice = dialog_choose(&screen->terminal, &menu)) == REPLAY || choice == HISTORY) {
        if (choice == REPLAY)
            playback_run(&screen->terminal, record, &screen->seated.palette, screen->speed);
        else
            browse_history(&screen->terminal, record->game, screen->speed);
    }
    text_free(&words);
    if (choice == AGAIN || choice == QUIT)
        return choice == AGAIN ? WISH_AGAIN : WISH_QUIT;
    return choice == OTHER && has_next ? WISH_NEXT : WISH_LOBBY;
}

enum wish screen_conclude(struct screen *screen, const struct record *record, bool has_next) {
    if (screen->was_left)
        return screen->wish = WISH_LOBBY;
    if (record->ending == END_UNFINISHED)
        return WISH_NEXT;
    struct stage stage = {&screen->terminal, record, screen->seated.palette, screen->speed};
    const struct backdrop outer = screen->terminal.backdrop;
    stage_jump(&stage);
    text_cut(&stage.log, 0);
    dwell_on(&stage);
    screen->terminal.backdrop = (struct backdrop){draw_last_position, &stage};
    screen->wish = ask_wish(screen, record, has_next);
    screen->terminal.backdrop = outer;
    stage_free(&stage);
    return screen->wish;
}
