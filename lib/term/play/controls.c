#include "term/play/controls.h"

#include <string.h>
#include <strings.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/parse.h"
#include "core/puzzle_controls.h"
#include "term/widgets/dialog.h"

struct controls {
    struct sitting *sitting;
    struct stage *stage;
    const struct game *game;
    char typed[ENTRY_MAX];
    bool in_mode, parted;
    enum parting parting;
};

static const char board_keys[] = "Arrows     choose among the legal moves, which are marked\n"
                                 "Enter      play the one chosen; Space or a click does too\n";
static const char common_keys[] = "Typing     type a move's name, and press Enter\n"
                                  "<  undo    take back your last move\n"
                                  "!  hint    see a good move; Enter then plays it\n"
                                  "+ -        make the computer's moves faster or slower\n"
                                  "PgUp PgDn  scroll a large board; Home and End go sideways\n"
                                  "Esc        the menu: save and leave, give up, and more\n"
                                  "Ctrl-C     save and quit\n"
                                  "The words undo, hint, save, quit and resign can be typed too.";

void controls_help(struct terminal *terminal, const struct game *game) {
    struct text text = {0};
    text_printf(&text, "%s\n\n%s%s", game->manual,
                game->is_puzzle ? game->controls->keys : board_keys, common_keys);
    dialog_tell(terminal, "How to play", text.bytes);
    text_free(&text);
}

static bool is_walked(const struct game *game) {
    return game->is_puzzle && game->controls->run_on;
}

static void draw_move_prompt(const struct controls *controls, struct area line) {
    const struct stage *stage = controls->stage;
    const struct game *game = controls->game;
    const struct spot *spot = game->is_puzzle || stage->frame ? NULL : board_cursor(&stage->board);
    struct text text = {0};
    const int used = theme_print(
        stage->terminal, (struct area){line.column, line.row, line.columns * 2 / 3}, theme.strong,
        "%s, your move: ", describe_player(stage->record, game->turn(stage->record->state)));
    line.column += used;
    line.columns -= used;
    if (controls->typed[0]) {
        entry_draw(stage->terminal, line, theme.accent, controls->typed);
    } else if (spot || stage->hinted) {
        game_add_move(game, stage->hinted ? controls->sitting->hint : spot->move, &text);
        theme_print(stage->terminal, line, theme.faint, "Enter plays %s", text.bytes);
    }
    text_free(&text);
}

static void draw_prompt(const struct controls *controls, struct area line) {
    const struct sitting *sitting = controls->sitting;
    const struct record *record = controls->stage->record;
    struct terminal *terminal = controls->stage->terminal;
    const int turn = record->game->turn(record->state);
    const char spinner = "|/-\\"[(uint64_t)(machine_seconds() * 8) % 4];
    if (sitting->paused)
        theme_print(terminal, line, theme.accent, "Paused: Space goes on");
    else if (sitting->on_autopilot)
        theme_print(terminal, line, theme.accent,
                    "The computer is playing for you: Space takes over");
    else if (sitting_seeks_hint(sitting))
        theme_print(terminal, line, theme.faint, "Looking for a hint %c", spinner);
    else if (sitting_awaits_move(sitting))
        draw_move_prompt(controls, line);
    else if (controls->typed[0])
        entry_draw(terminal, line, theme.accent, controls->typed);
    else if (sitting_awaits_roll(sitting) && !controls->stage->frame)
        theme_print(terminal, line, theme.strong, "Press Enter to roll the dice");
    else if (sitting->thinker.referee && turn != TURN_CHANCE)
        theme_print(terminal, line, theme.faint,
                    game_forced_pass(record->game, record->state) == NO_MOVE ? "%s is thinking %c"
                                                                             : "%s must pass",
                    describe_player(record, turn), spinner);
}

static void draw(void *context) {
    const struct controls *controls = context;
    const struct puzzle_controls *puzzle = controls->game->controls;
    const bool awaits = sitting_awaits_move(controls->sitting);
    char mode[32] = "";
    if (puzzle)
        snprintf(mode, sizeof mode, "%s: %s", puzzle->mode, controls->in_mode ? "ON " : "off");
    const struct shortcut playing[] = {puzzle ? (struct shortcut){PRESS_TAB, "Tab", mode}
                                              : (struct shortcut){PRESS_ENTER, "Enter", "play"},
                                       {'<', "<", "undo"},
                                       {'!', "!", "hint"},
                                       {'+', "+", ""},
                                       {'-', "-", "speed"},
                                       {'?', "?", "help"},
                                       {PRESS_ESCAPE, "Esc", "menu"},
                                       {0}};
    const struct shortcut watching[] = {{' ', "Space", "pause"},       {'+', "+", "faster"},
                                        {'-', "-", "slower"},          {'?', "?", "help"},
                                        {PRESS_ESCAPE, "Esc", "menu"}, {0}};
    const unsigned flags = !awaits || is_walked(controls->game) ? 0
                           : puzzle                             ? BOARD_CURSOR
                                                                : BOARD_CURSOR | BOARD_SPOTS;
    draw_prompt(controls,
                stage_draw(controls->stage, "",
                           sitting_has_person(controls->sitting) ? playing : watching, flags));
}

static void notify(struct controls *controls, const char *words) {
    controls->stage->stale |= controls->stage->hinted;
    controls->stage->hinted = false;
    text_cut(&controls->stage->notice, 0);
    text_add(&controls->stage->notice, words);
}

static void undo(struct controls *controls) {
    if (!sitting_undo(controls->sitting))
        notify(controls, "There is nothing to undo.");
}

static void hint(struct controls *controls) {
    if (controls->stage->hinted)
        dialog_tell(controls->stage->terminal, "Hint", text_string(&controls->stage->notice));
    else if (sitting_awaits_move(controls->sitting))
        sitting_ask_hint(controls->sitting);
}

static void help(struct controls *controls) {
    controls_help(controls->stage->terminal, controls->game);
}

static void save(struct controls *controls) {
    controls->parted = true;
    controls->parting = PARTING_SAVED;
}

static void resign(struct controls *controls) {
    if (sitting_has_person(controls->sitting) && !sitting_is_over(controls->sitting) &&
        controls->stage->record->ending == END_UNFINISHED &&
        dialog_confirm(controls->stage->terminal, "Giving up counts as a loss.", "Give up"))
        sitting_resign(controls->sitting);
}

static void drop(struct controls *controls) {
    controls->parted =
        !sitting_has_person(controls->sitting) ||
        dialog_confirm(controls->stage->terminal,
                       "The game will not be saved, or go into the history.", "Throw it away");
    controls->parting = PARTING_DROPPED;
}

static void autopilot(struct controls *controls) {
    struct fields *extra = &controls->sitting->referee->record->extra;
    if (!fields_get(extra, "helped"))
        fields_add(extra, "helped", "the computer played for a person");
    controls->sitting->on_autopilot = true;
}

static void open_menu(struct controls *controls) {
    static const char *const choices[] = {"Back to the game",
                                          "Save and leave",
                                          "Let the computer play for me",
                                          "Give up",
                                          "Throw this game away",
                                          "How to play",
                                          NULL};
    static void (*const actions[])(struct controls *) = {NULL, save, autopilot, resign, drop, help};
    static const char *const watching[] = {"Back to the game", "Stop watching", NULL};
    const bool plays = sitting_has_person(controls->sitting);
    const int choice = dialog_choose(controls->stage->terminal,
                                     &(struct menu){"Menu", NULL, plays ? choices : watching});
    if (choice > 0)
        (plays ? actions[choice] : drop)(controls);
}

/* A word may be cut short, once it is clear that it names no move. */
static bool obey_word(struct controls *controls, const char *word) {
    static const struct {
        const char *word;
        void (*action)(struct controls *);
    } commands[] = {{"undo", undo}, {"hint", hint}, {"help", help},
                    {"save", save}, {"quit", save}, {"resign", resign}};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strncasecmp(commands[i].word, word, strlen(word)) == 0) {
            commands[i].action(controls);
            return true;
        }
    return false;
}

static void try_move(struct controls *controls, int move, bool runs) {
    if (sitting_awaits_roll(controls->sitting))
        notify(controls, "Roll the dice first.");
    else if (!sitting_awaits_move(controls->sitting))
        notify(controls, "Wait for your turn.");
    else if (game_is_legal(controls->game, controls->stage->record->state, move))
        sitting_play(controls->sitting, move, runs && is_walked(controls->game));
}

static void submit(struct controls *controls) {
    char entry[ENTRY_MAX];
    struct error error;
    int move = NO_MOVE;
    const char *word = trim(memcpy(entry, controls->typed, ENTRY_MAX));
    controls->typed[0] = '\0';
    if (game_parse_move(controls->game, word) == NO_MOVE && obey_word(controls, word))
        return;
    if (sitting_awaits_move(controls->sitting) &&
        !game_read_move(controls->game, controls->stage->record->state, word, &move, &error))
        notify(controls, error.cause);
    else
        try_move(controls, move, false);
}

/* Enter, or a click, with nothing typed. */
static void confirm(struct controls *controls, const struct spot *spot) {
    struct sitting *sitting = controls->sitting;
    if (sitting_awaits_roll(sitting))
        sitting->rolling = true;
    else if (!sitting_has_person(sitting))
        sitting->paused = !sitting->paused;
    else if (sitting->on_autopilot)
        sitting->on_autopilot = false;
    else if (!sitting_awaits_move(sitting))
        controls->stage->due = 0; /* the computer need not dawdle */
    else if (controls->stage->hinted)
        try_move(controls, sitting->hint, false);
    else if (spot && !controls->game->is_puzzle)
        try_move(controls, spot->move, false);
}

static void click(struct controls *controls, struct event event) {
    const struct spot *spot = board_hit(&controls->stage->board, event.column, event.row);
    if (spot)
        notify(controls, "");
    board_point_at(&controls->stage->board, spot);
    if (spot && is_walked(controls->game))
        try_move(controls, spot->move, true);
    else
        confirm(controls, spot);
}

static bool is_arrow(int key) {
    return key >= PRESS_UP && key <= PRESS_RIGHT;
}

static bool press_puzzle(struct controls *controls, int key) {
    const struct record *record = controls->stage->record;
    const struct spot *spot = board_cursor(&controls->stage->board);
    struct press press = {key, spot ? spot->move : NO_MOVE,
                          record->move_count ? record->moves[record->move_count - 1] : NO_MOVE,
                          controls->in_mode};
    if (is_arrow(key) && is_walked(controls->game))
        press.key = (unsigned char)"nswe"[key - PRESS_UP];
    if (key == PRESS_BACKSPACE || key == PRESS_DELETE)
        press.key = '0';
    const int move = controls->game->controls->press(record->state, press);
    if (move != NO_MOVE)
        try_move(controls, move, controls->in_mode || key == ' ');
    return move != NO_MOVE;
}

static void type(struct controls *controls, int key) {
    struct board *board = &controls->stage->board;
    if (key == PRESS_ENTER)
        submit(controls);
    else if (key == PRESS_ESCAPE)
        controls->typed[0] = '\0';
    else if (entry_edit(controls->typed, key) && !controls->game->is_puzzle)
        board_point_at(board, board_find(board, game_parse_move(controls->game, controls->typed)));
}

static void obey_key(struct controls *controls, int key) {
    struct board *board = &controls->stage->board;
    if (key == PRESS_ENTER || key == ' ') {
        confirm(controls, board_cursor(board));
    } else if (is_arrow(key)) {
        notify(controls, "");
        board_step(board, key);
    } else if (key == PRESS_TAB) {
        controls->in_mode = !controls->in_mode;
    } else if (key == PRESS_ESCAPE) {
        open_menu(controls);
    } else if (key == '<' || key == '!' || key == '?') {
        (key == '<' ? undo : key == '!' ? hint : help)(controls);
    } else if (key == 'q' && !sitting_has_person(controls->sitting)) {
        drop(controls);
    } else if (!stage_change_speed(controls->stage, key)) {
        type(controls, key);
    }
}

static void obey(struct controls *controls, struct event event) {
    if (event.key == PRESS_QUIT)
        save(controls);
    if (event.key == PRESS_QUIT || event.key == PRESS_NOTHING ||
        board_scroll(&controls->stage->board, event))
        return;
    /* A key cuts the frames short. Enter then does no more, since what it would play was unseen. */
    const bool was_moving = controls->stage->frame && sitting_has_person(controls->sitting);
    if (was_moving)
        stage_skip_frames(controls->stage);
    if (event.key == PRESS_CLICK)
        click(controls, event);
    else if (controls->typed[0])
        type(controls, event.key);
    else if (was_moving && (event.key == PRESS_ENTER || event.key == ' ') &&
             !controls->sitting->on_autopilot)
        return;
    else if (!(controls->game->is_puzzle && sitting_awaits_move(controls->sitting) &&
               press_puzzle(controls, event.key)))
        obey_key(controls, event.key);
}

enum parting controls_run(struct sitting *sitting) {
    struct controls controls = {sitting, &sitting->stage, sitting->stage.record->game};
    struct terminal *terminal = sitting->stage.terminal;
    const struct backdrop outer = terminal->backdrop;
    terminal->backdrop = (struct backdrop){draw, &controls};
    while (!controls.parted && !sitting_is_over(sitting)) {
        const double patience = sitting_advance(sitting);
        draw(&controls);
        obey(&controls, terminal_wait(terminal, patience));
    }
    terminal->backdrop = outer;
    stage_skip_frames(&sitting->stage);
    return sitting_is_over(sitting) ? PARTING_OVER : controls.parting;
}
