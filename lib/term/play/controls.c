/* Keyboard and mouse input during a play session. */
#include "term/play/play_session.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/parse.h"
#include "core/puzzle_controls.h"
#include "term/widgets/dialog.h"

enum { TICK_SECONDS_MAX = 2 }; /* a longer tick of the clock means that the tool was suspended */

struct controls {
    struct play_session *session;
    struct game_view *view;
    const struct game *game;
    char typed[ENTRY_MAX];
    bool in_mode, exiting;
    size_t pause_at; /* while stepping, the number of moves at which to pause again; else 0 */
    enum controls_exit exit_reason;
};

static bool is_walking_puzzle(const struct game *game) {
    return game->controls && game->controls->run_on;
}

static void draw_move_prompt(const struct controls *controls, struct area line) {
    const struct game_view *view = controls->view;
    const struct game *game = controls->game;
    const struct spot *spot =
        game->is_puzzle || view->frame ? NULL : board_view_cursor(&view->board);
    struct text text = {0};
    const int used = theme_print(
        view->terminal, (struct area){line.column, line.row, line.columns * 2 / 3}, theme.strong,
        "%s, your move: ", describe_player(view->record, game->turn(view->record->state)));
    line.column += used;
    line.columns -= used;
    if (controls->typed[0]) {
        entry_draw(view->terminal, line, theme.accent, controls->typed);
    } else if (view->hinted) {
        theme_print(view->terminal, line, theme.faint, "Enter follows the hint");
    } else if (spot) {
        game_add_move(game, spot->move, &text);
        theme_print(view->terminal, line, theme.faint, "Enter plays %s", text.bytes);
    }
    text_free(&text);
}

static void draw_prompt(const struct controls *controls, struct area line) {
    const struct play_session *session = controls->session;
    const struct record *record = controls->view->record;
    struct terminal *terminal = controls->view->terminal;
    const int turn = record->game->turn(record->state);
    const char spinner = "|/-\\"[(uint64_t)(machine_seconds() * 8) % 4];
    if (session->paused)
        theme_print(terminal, line, theme.accent, "Paused: Space continues, Right steps");
    else if (session->on_autopilot)
        theme_print(terminal, line, theme.accent,
                    "The computer is playing for you: Space takes over");
    else if (play_session_seeks_hint(session) && play_session_awaits_move(session))
        theme_print(terminal, line, theme.faint, "Looking for a hint %c", spinner);
    else if (play_session_awaits_move(session))
        draw_move_prompt(controls, line);
    else if (controls->typed[0])
        entry_draw(terminal, line, theme.accent, controls->typed);
    else if (play_session_awaits_roll(session) && !controls->view->frame)
        theme_print(terminal, line, theme.strong, "Press Enter to %s",
                    game_chance_terms(record->game)->action);
    else if (game_view_key_action(controls->view))
        theme_print(terminal, line, theme.strong, "Press Enter to %s",
                    game_view_key_action(controls->view));
    else if (session->worker.referee == session->referee && turn != TURN_CHANCE)
        theme_print(terminal, line, theme.faint,
                    game_forced_pass(record->game, record->state) == NO_MOVE ? "%s is thinking %c"
                                                                             : "%s must pass",
                    describe_player(record, turn), spinner);
}

static void draw(void *context) {
    const struct controls *controls = context;
    const struct puzzle_controls *puzzle = controls->game->controls;
    char mode[32] = "";
    if (puzzle)
        snprintf(mode, sizeof mode, "%s: %s", puzzle->mode, controls->in_mode ? "ON " : "off");
    const struct shortcut playing[] = {puzzle ? (struct shortcut){PRESS_TAB, "Tab", mode}
                                              : (struct shortcut){PRESS_ENTER, "Enter", "play"},
                                       {'<', "<", "undo"},
                                       {'>', ">", "redo"},
                                       {'!', "!", "hint"},
                                       {'+', "+", ""},
                                       {'-', "-", "speed"},
                                       {'?', "?", "help"},
                                       {PRESS_ESCAPE, "Esc", "menu"},
                                       {0}};
    const struct shortcut turning[] = {{PRESS_ENTER, "Enter", "turn"}, {'+', "+", "faster"},
                                       {'-', "-", "slower"},           {'?', "?", "help"},
                                       {PRESS_ESCAPE, "Esc", "menu"},  {0}};
    const struct shortcut watching[] = {{' ', "Space", "pause"},
                                        {PRESS_RIGHT, "Right", "step"},
                                        {'+', "+", "faster"},
                                        {'-', "-", "slower"},
                                        {'?', "?", "help"},
                                        {PRESS_ESCAPE, "Esc", "menu"},
                                        {0}};
    const bool has_cursor =
        play_session_awaits_move(controls->session) && !is_walking_puzzle(controls->game);
    const unsigned flags = puzzle ? BOARD_VIEW_CURSOR : BOARD_VIEW_CURSOR | BOARD_VIEW_SPOTS;
    const struct shortcut *keys = play_session_skips_chores(controls->session) ? turning : playing;
    if (!play_session_has_person(controls->session))
        keys = watching;
    draw_prompt(controls, game_view_draw(controls->view, "", keys, has_cursor ? flags : 0));
}

static void undo(struct controls *controls) {
    if (!play_session_undo(controls->session))
        game_view_notify(controls->view, "There is nothing to undo.");
}

static void redo(struct controls *controls) {
    if (!play_session_redo(controls->session))
        game_view_notify(controls->view, "There is nothing to redo.");
}

static void hint(struct controls *controls) {
    if (controls->view->hinted)
        dialog_message(controls->view->terminal, "Hint", text_string(&controls->view->notice));
    else if (play_session_awaits_move(controls->session))
        play_session_ask_hint(controls->session);
    else if (play_session_skips_chores(controls->session))
        game_view_notify(controls->view, "There is nothing to choose.");
}

static void help(struct controls *controls) {
    controls_help(controls->view->terminal, controls->game);
}

static void save(struct controls *controls) {
    controls->exiting = true;
    controls->exit_reason = CONTROLS_SAVE;
}

static void resign(struct controls *controls) {
    if (!play_session_has_person(controls->session) || play_session_is_over(controls->session))
        return;
    if (controls->view->record->ending == END_UNFINISHED &&
        dialog_confirm(controls->view->terminal, "Giving up counts as a loss.", "Give up"))
        play_session_resign(controls->session);
}

static void discard(struct controls *controls) {
    controls->exiting =
        !play_session_has_person(controls->session) ||
        dialog_confirm(controls->view->terminal,
                       "The game will not be saved or added to the history.", "Throw it away");
    controls->exit_reason = CONTROLS_DISCARD;
}

static void autopilot(struct controls *controls) {
    struct fields *extra = &controls->session->referee->record->extra;
    if (!fields_get(extra, "helped"))
        fields_add(extra, "helped", "the computer played for a person");
    play_session_set_autopilot(controls->session, true);
}

static void open_menu(struct controls *controls) {
    static const char *const choices[] = {"Back to the game",
                                          "Save and leave",
                                          "Let the computer play for me",
                                          "Give up",
                                          "Throw this game away",
                                          "How to play",
                                          NULL};
    static void (*const actions[])(struct controls *) = {NULL,   save,    autopilot,
                                                         resign, discard, help};
    static const char *const watching[] = {"Back to the game", "Stop watching", NULL};
    const bool plays = play_session_has_person(controls->session);
    const int choice = dialog_choose(controls->view->terminal, "Menu", plays ? choices : watching);
    if (choice > 0 && plays)
        actions[choice](controls);
    else if (choice > 0)
        discard(controls);
}

/* Accepts any prefix of a command. The caller has checked that the word is not a move. */
static bool run_command(struct controls *controls, const char *word) {
    static const struct {
        const char *word;
        void (*action)(struct controls *);
    } commands[] = {{"undo", undo}, {"hint", hint},     {"help", help}, {"save", save},
                    {"quit", save}, {"resign", resign}, {"redo", redo}};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strncasecmp(commands[i].word, word, strlen(word)) == 0) {
            commands[i].action(controls);
            return true;
        }
    return false;
}

static void try_move(struct controls *controls, int move, bool runs) {
    const char *action = game_chance_terms(controls->game)->action;
    char advice[80]; /* for example, "Roll the dice first." */
    snprintf(advice, sizeof advice, "%c%s first.", toupper((unsigned char)*action), action + 1);
    if (play_session_awaits_roll(controls->session))
        game_view_notify(controls->view, advice);
    else if (play_session_skips_chores(controls->session))
        game_view_notify(controls->view, "There is nothing to choose.");
    else if (!play_session_awaits_move(controls->session))
        game_view_notify(controls->view, "Wait for your turn.");
    else if (game_is_legal(controls->game, controls->view->record->state, move))
        play_session_play(controls->session, move, runs && is_walking_puzzle(controls->game));
}

static void submit(struct controls *controls) {
    char entry[ENTRY_MAX];
    struct error error;
    int move = NO_MOVE;
    const char *word = trim(memcpy(entry, controls->typed, ENTRY_MAX));
    controls->typed[0] = '\0';
    if (game_parse_move(controls->game, word) == NO_MOVE && run_command(controls, word))
        return;
    if (play_session_awaits_move(controls->session) &&
        !game_read_move(controls->game, controls->view->record->state, word, &move, &error))
        game_view_notify(controls->view, error.cause);
    else
        try_move(controls, move, false);
}

static void toggle_pause(struct controls *controls) {
    controls->session->paused = !controls->session->paused;
    controls->pause_at = 0;
}

/* Lets a watched game go on by one more move. */
static void step(struct controls *controls) {
    controls->pause_at = MAX(controls->pause_at, controls->view->record->move_count) + 1;
    controls->session->paused = false;
}

/* As play_session_advance, but a step is neither delayed nor animated. */
static double advance(struct controls *controls) {
    struct game_view *view = controls->view;
    if (!controls->pause_at)
        return play_session_advance(controls->session);
    game_view_skip_frames(view);
    view->due = 0;
    const double timeout = play_session_advance(controls->session);
    game_view_skip_frames(view);
    if (view->record->move_count >= controls->pause_at)
        toggle_pause(controls);
    return timeout;
}

/* Handles Enter or a click when nothing has been typed. */
static void confirm(struct controls *controls, const struct spot *spot) {
    struct play_session *session = controls->session;
    if (play_session_awaits_roll(session))
        session->rolling = true;
    else if (!play_session_has_person(session))
        toggle_pause(controls);
    else if (session->on_autopilot)
        play_session_set_autopilot(session, false);
    else if (controls->game->chore && !play_session_awaits_move(session))
        session->key_pending = true;
    else if (!play_session_awaits_move(session))
        controls->view->due = 0; /* skip the pause before the computer's move */
    else if (controls->view->hinted)
        try_move(controls, session->hint, false);
    else if (spot && !controls->game->is_puzzle)
        try_move(controls, spot->move, false);
}

static void click(struct controls *controls, struct terminal_event event) {
    const struct spot *spot = board_view_hit_test(&controls->view->board, event.column, event.row);
    if (spot)
        game_view_notify(controls->view, "");
    board_view_select(&controls->view->board, spot);
    if (spot && is_walking_puzzle(controls->game))
        try_move(controls, spot->move, true);
    else
        confirm(controls, spot);
}

static bool is_arrow(int key) {
    return key >= PRESS_UP && key <= PRESS_RIGHT;
}

/* Returns whether the key made a move in a puzzle. */
static bool press_puzzle(struct controls *controls, int key) {
    if (!controls->game->is_puzzle || !play_session_awaits_move(controls->session))
        return false;
    const struct record *record = controls->view->record;
    const struct spot *spot = board_view_cursor(&controls->view->board);
    struct key_press press = {
        .key = key,
        .spot = spot ? spot->move : NO_MOVE,
        .last_move = record->move_count ? record->moves[record->move_count - 1] : NO_MOVE,
        .in_mode = controls->in_mode};
    if (is_arrow(key) && is_walking_puzzle(controls->game))
        press.key = (unsigned char)"nswe"[key - PRESS_UP];
    if (key == PRESS_BACKSPACE || key == PRESS_DELETE)
        press.key = '0';
    const int move = controls->game->controls->press(record->state, press);
    if (move != NO_MOVE)
        try_move(controls, move, controls->in_mode || key == ' ');
    return move != NO_MOVE;
}

static void type_key(struct controls *controls, int key) {
    struct board_view *board = &controls->view->board;
    if (key == PRESS_ENTER)
        submit(controls);
    else if (key == PRESS_ESCAPE)
        controls->typed[0] = '\0';
    else if (entry_edit(controls->typed, key) && !controls->game->is_puzzle)
        board_view_select(board,
                          board_view_find(board, game_parse_move(controls->game, controls->typed)));
}

static void handle_key(struct controls *controls, int key) {
    struct board_view *board = &controls->view->board;
    if (key == PRESS_ENTER || key == ' ') {
        confirm(controls, board_view_cursor(board));
    } else if (key == PRESS_RIGHT && !play_session_has_person(controls->session)) {
        step(controls);
    } else if (is_arrow(key)) {
        game_view_notify(controls->view, "");
        board_view_step(board, key);
    } else if (key == PRESS_TAB) {
        controls->in_mode = !controls->in_mode;
    } else if (key == PRESS_ESCAPE) {
        open_menu(controls);
    } else if (key == '<') {
        undo(controls);
    } else if (key == '>') {
        redo(controls);
    } else if (key == '!') {
        hint(controls);
    } else if (key == '?') {
        help(controls);
    } else if (key == 'q' && !play_session_has_person(controls->session)) {
        discard(controls);
    } else if (!game_view_change_speed(controls->view, key)) {
        type_key(controls, key);
    }
}

static void handle_event(struct controls *controls, struct terminal_event event) {
    if (event.key == PRESS_QUIT)
        save(controls);
    if (event.key == PRESS_QUIT || event.key == PRESS_NONE ||
        board_view_scroll(&controls->view->board, event))
        return;
    /* Any key skips the animation. Enter then does no more: its move has not been shown yet. */
    const bool was_animating = controls->view->frame && !game_view_key_action(controls->view) &&
                               play_session_has_person(controls->session);
    if (was_animating)
        game_view_hurry(controls->view);
    if (event.key == PRESS_CLICK)
        click(controls, event);
    else if (controls->typed[0])
        type_key(controls, event.key);
    else if (was_animating && (event.key == PRESS_ENTER || event.key == ' ') &&
             !controls->session->on_autopilot)
        return;
    else if (!press_puzzle(controls, event.key))
        handle_key(controls, event.key);
}

/* The clock runs only during this wait, so it stops in menus, and while the tool is suspended. */
static struct terminal_event wait_for_event(struct game_view *view, double timeout) {
    if (!view->has_clock)
        return terminal_wait(view->terminal, timeout);
    const double start = machine_seconds();
    const struct terminal_event event =
        terminal_wait(view->terminal, MIN(timeout, 1 - fmod(view->clock, 1)));
    view->clock += MIN(machine_seconds() - start, TICK_SECONDS_MAX);
    return event;
}

enum controls_exit controls_run(struct play_session *session) {
    struct controls controls = {
        .session = session, .view = &session->view, .game = session->view.record->game};
    struct terminal *terminal = session->view.terminal;
    const struct backdrop outer = terminal->backdrop;
    terminal->backdrop = (struct backdrop){.draw = draw, .context = &controls};
    while (!controls.exiting && !play_session_is_over(session)) {
        const double timeout = advance(&controls);
        draw(&controls);
        handle_event(&controls, wait_for_event(&session->view, timeout));
    }
    terminal->backdrop = outer;
    game_view_skip_frames(&session->view);
    return play_session_is_over(session) ? CONTROLS_GAME_OVER : controls.exit_reason;
}
