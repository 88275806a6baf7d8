#include "cmd/play/screen.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "cli/cli.h"
#include "core/puzzle_controls.h"
#include "core/record/text.h"
#include "report/history/history.h"
#include "term/play/play_session.h"
#include "term/widgets/dialog.h"

/* By descriptor, for stdout and stderr: the original, and the temporary file that replaces it. */
static struct {
    int original;
    FILE *spool;
} deferred[3];

static struct screen *active_screen;

static void defer_stream(int stream) {
    if (!isatty(stream) || !(deferred[stream].spool = tmpfile()))
        return;
    deferred[stream].original = fcntl(stream, F_DUPFD_CLOEXEC, 0);
    dup2(fileno(deferred[stream].spool), stream);
}

static void flush_deferred(int stream) {
    FILE *spool = deferred[stream].spool;
    char bytes[4096];
    if (!spool)
        return;
    dup2(deferred[stream].original, stream);
    close(deferred[stream].original);
    rewind(spool);
    for (size_t count;
         (count = fread(bytes, 1, sizeof bytes, spool)) && write(stream, bytes, count) > 0;)
        continue;
    fclose(spool);
    deferred[stream].spool = NULL;
}

static void draw_blank(void *context) {
    struct screen *screen = context;
    theme_frame(&screen->terminal, screen->game->title, "", NULL);
}

void screen_open(struct screen *screen) {
    struct error error;
    if (active_screen)
        return;
    fflush(stdout);
    if (!terminal_open(&screen->terminal, &error))
        cli_usage_error("%s; --plain plays line by line", error.cause);
    screen->terminal.backdrop = (struct backdrop){.draw = draw_blank, .context = screen};
    active_screen = screen;
    defer_stream(STDOUT_FILENO);
    defer_stream(STDERR_FILENO);
    atexit(screen_close);
}

void screen_close(void) {
    if (!active_screen)
        return;
    fflush(stdout);
    terminal_close(&active_screen->terminal);
    active_screen = NULL;
    flush_deferred(STDOUT_FILENO);
    flush_deferred(STDERR_FILENO);
}

/* A failure is reported only once, so that it does not interrupt every move. */
static void autosave(void *context, const struct record *record, double clock) {
    struct screen *screen = context;
    struct error error;
    screen->current.clock = (uint64_t)clock;
    if (saves_write(&screen->save, record, &screen->current, &error) || screen->save_failed)
        return;
    screen->save_failed = true;
    dialog_error(&screen->terminal, &error);
}

/* If saving fails, the record goes to stdout so that the game is not lost. */
static void save_for_later(struct screen *screen, const struct record *record) {
    struct error error;
    struct text text = {0};
    if (saves_write(&screen->save, record, &screen->current, &error)) {
        if (!screen->has_lobby || terminal_is_quitting())
            cli_note("the game is saved; '%s --resume' continues it", cli_name());
        return;
    }
    cli_error(&error);
    dialog_error(&screen->terminal, &error);
    if (screen->has_lobby)
        record_write(record, &text);
    text_write(&text, stdout);
    text_free(&text);
}

static void add_to_history(struct screen *screen, const struct record *record) {
    struct error error;
    if (history_add(record, &error)) {
        saves_remove(&screen->save);
        return;
    }
    cli_error(&error);
    dialog_error(&screen->terminal, &error);
    save_for_later(screen, record);
}

/* Names and colours follow the players when they swap sides. */
static void assign_sides(struct screen *screen, const struct referee *referee) {
    const int swapped = referee->match.factories[0] != screen->first;
    screen->current = screen->players;
    for (int i = 0; i < 2; i++) {
        screen->current.specs[i] = screen->players.specs[i ^ swapped];
        screen->current.palette.chosen[ROLE_PLAYER1 + i] =
            screen->players.palette.chosen[ROLE_PLAYER1 + (i ^ swapped)];
    }
}

enum ending screen_play(struct screen *screen, struct referee *referee, uint64_t move_limit) {
    const struct record *record = referee->record;
    screen_open(screen);
    assign_sides(screen, referee);
    struct play_session session = {
        .view = game_view_new(&screen->terminal, record, &screen->current.palette, screen->speed),
        .referee = referee,
        .move_limit = move_limit,
        .does_chores = screen->does_chores,
        .save = autosave,
        .context = screen};
    session.view.clock = (double)screen->players.clock;
    screen->players.clock = 0; /* only a resumed game starts with time on the clock */
    play_session_begin(&session);
    const enum controls_exit exit_reason = controls_run(&session);
    screen->current.clock = (uint64_t)session.view.clock;
    play_session_end(&session);
    screen->was_left = exit_reason != CONTROLS_GAME_OVER;
    if (screen->was_left)
        referee->cause.cause[0] = '\0'; /* interrupting a computer player is not an error */

    const bool is_kept = play_session_has_person(&session) && exit_reason != CONTROLS_DISCARD;
    if (is_kept && record->ending != END_UNFINISHED)
        add_to_history(screen, record);
    else if (is_kept && (screen->was_left || session.ending == END_HOST_FAILURE))
        save_for_later(screen, record);
    else
        saves_remove(&screen->save);
    text_free(&screen->save);
    if (session.ending == END_HOST_FAILURE)
        dialog_error(&screen->terminal, &referee->cause);
    return session.ending != END_NORMAL ? session.ending : record->ending;
}

static void draw_last_position(void *view) {
    game_view_draw(view, "", NULL, 0);
}

/* Discards keys for a moment, so that those meant for the game do not answer the game-over menu. */
static void pause_on(struct game_view *view) {
    const double until = machine_seconds() + MIN(1 / view->speed, 1);
    do {
        draw_last_position(view);
        terminal_wait(view->terminal, until - machine_seconds());
    } while (machine_seconds() < until && !terminal_is_quitting());
}

static void describe_end(const struct game_view *view, struct text *out) {
    const struct record *record = view->record;
    describe_outcome(record, out);
    text_add_char(out, '\n');
    game_view_add_clock(view, out);
    if (record->game->is_puzzle) {
        record->game->controls->describe(record->state, NO_MOVE, out);
    } else if (record->ending != END_NORMAL) {
        describe_scores(record, record->state, out);
        text_add_char(out, '\n');
    }
    text_add(out, text_string(&record->detail));
}

static enum next_action ask_next_action(struct screen *screen, struct game_view *view,
                                        bool has_next) {
    const struct record *record = view->record;
    enum { AGAIN, REPLAY, HISTORY, OTHER, QUIT };
    const char *choices[] = {"Play again", "Replay this game", "History", "Quit", NULL, NULL};
    if (has_next || screen->has_lobby) {
        choices[OTHER] = has_next ? "Next game" : "Main menu";
        choices[QUIT] = "Quit";
    }
    struct text text = {0};
    describe_end(view, &text);
    const struct dialog_menu menu = {
        .title = theme_symbol(&screen->terminal, "★ Game over ★", "* Game over *"),
        .text = text.bytes,
        .choices = choices,
        .panel = &view->panel,
        .board = &view->board,
        .ignores_held_keys = true};
    int choice;
    while ((choice = dialog_menu(&screen->terminal, &menu)) == REPLAY || choice == HISTORY) {
        if (choice == REPLAY)
            playback_run(&screen->terminal, record, &screen->current.palette, screen->speed);
        else
            screen_browse_history(&screen->terminal, record->game, screen->speed);
    }
    text_free(&text);
    if (choice == AGAIN || choice == QUIT)
        return choice == AGAIN ? ACTION_PLAY_AGAIN : ACTION_QUIT;
    return choice == OTHER && has_next ? ACTION_NEXT_GAME : ACTION_LOBBY;
}

enum next_action screen_end_game(struct screen *screen, const struct record *record,
                                 bool has_next) {
    if (screen->was_left)
        return screen->next_action = ACTION_LOBBY;
    if (record->ending == END_UNFINISHED)
        return ACTION_NEXT_GAME;
    struct game_view view =
        game_view_new(&screen->terminal, record, &screen->current.palette, screen->speed);
    const struct backdrop outer = screen->terminal.backdrop;
    view.clock = (double)screen->current.clock;
    view.has_clock = view.clock > 0;
    game_view_reload(&view);
    text_truncate(&view.log, 0);
    pause_on(&view);
    screen->terminal.backdrop = (struct backdrop){.draw = draw_last_position, .context = &view};
    screen->next_action = ask_next_action(screen, &view, has_next);
    screen->terminal.backdrop = outer;
    game_view_free(&view);
    return screen->next_action;
}
