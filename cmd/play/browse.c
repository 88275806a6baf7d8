#include "cmd/play/browse.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/parse.h"
#include "report/history/history_index.h"
#include "term/play/playback.h"
#include "term/widgets/dialog.h"

enum { CELL_COUNT = 7, NUMBER_COLUMNS = 8, DATE_COLUMNS = 16, POINTS_COLUMNS = 6 };

static const double news_interval = 0.25; /* seconds */

struct browser {
    struct terminal *terminal;
    struct ledger ledger;
    char sought[ENTRY_MAX];
    size_t chosen, top; /* lines of the ledger */
    int page;           /* how many are shown */
    double news_due;    /* when to show how far a long reading has come; 0 between readings */
};

/* Cells are the number, the date, a name and its points twice, and the winner. */
static void draw_cells(struct terminal *terminal, struct area line, struct pen pen,
                       const char *const cells[CELL_COUNT]) {
    const int date = line.columns >= 70 ? DATE_COLUMNS : 0;
    const int name = (line.columns - NUMBER_COLUMNS - date - 2 * POINTS_COLUMNS - 11) / 3;
    const struct {
        int width, gap;
        bool is_number;
    } columns[CELL_COUNT] = {
        {NUMBER_COLUMNS, 1},       {date, 2}, {name, 1}, {POINTS_COLUMNS, 2, true}, {name, 1},
        {POINTS_COLUMNS, 2, true}, {name}};
    canvas_fill(&terminal->canvas, line, pen);
    for (int i = 0; i < CELL_COUNT; i++) {
        const int width = columns[i].width;
        const int indent =
            columns[i].is_number ? width - canvas_measure(&terminal->canvas, cells[i]) : 0;
        canvas_put(&terminal->canvas, line.column + indent, line.row, width - indent, pen,
                   cells[i]);
        line.column += width + columns[i].gap;
    }
}

static void draw_line(struct browser *browser, struct area area, size_t line) {
    const struct ledger *ledger = &browser->ledger;
    const struct record_result *outcome = &ledger->lines[line].outcome;
    const bool is_chosen = line == browser->chosen, is_puzzle = ledger->game->is_puzzle;
    char number[32], points[2][16];
    snprintf(number, sizeof number, "%s%5zu",
             is_chosen ? theme_symbol(browser->terminal, "▸", ">") : " ", line + 1);
    for (int i = 0; i < 2; i++)
        snprintf(points[i], sizeof points[i], "%d", outcome->scores[i]);
    const char *const cells[] = {number,
                                 ledger_text(ledger, line, LEDGER_DATE),
                                 ledger_text(ledger, line, LEDGER_PLAYER1),
                                 points[0],
                                 is_puzzle ? "" : ledger_text(ledger, line, LEDGER_PLAYER2),
                                 points[1],
                                 !is_puzzle             ? ledger_winner(ledger, line)
                                 : outcome->winner == 1 ? "solved"
                                                        : "not solved"};
    draw_cells(browser->terminal, area, is_chosen ? theme.chosen : theme.plain, cells);
    terminal_button(browser->terminal, area, PRESS_PICK, (int)(line - browser->top));
}

static void draw_steps(struct browser *browser, struct area line) {
    static const struct shortcut steps[] = {{PRESS_HOME, "Home", "first"},
                                            {PRESS_UP, "Up", "previous"},
                                            {PRESS_DOWN, "Down", "next"},
                                            {PRESS_END, "End", "last"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const int width = theme_print(browser->terminal, line, theme.bar, " %s: %s ", steps[i].name,
                                      steps[i].action);
        terminal_button(browser->terminal, (struct area){line.column, line.row, width, 1},
                        steps[i].key, -1);
        line.column += width + 1;
    }
    theme_print(browser->terminal, line, theme.strong, " Game %zu of %zu", browser->chosen + 1,
                browser->ledger.count);
}

static void draw(void *context) {
    static const struct shortcut shortcuts[] = {{PRESS_ENTER, "Enter", "replay"},
                                                {'f', "f", "find"},
                                                {'r', "r", "rename"},
                                                {'e', "e", "export"},
                                                {'d', "d", "delete"},
                                                {PRESS_ESCAPE, "Esc", "back"},
                                                {0}};
    static const char *const headings[][CELL_COUNT] = {
        {"   No.", "Date", "Player 1", "Points", "Player 2", "Points", "Winner"},
        {"   No.", "Date", "Player", "Score", "", "Par", "Result"}};
    struct browser *browser = context;
    const struct ledger *ledger = &browser->ledger;
    browser->news_due = 0;
    const struct area room =
        area_inset(theme_frame(browser->terminal, ledger->game->title, "History", shortcuts), 1, 0);
    const size_t page = browser->page = MAX(room.rows - 4, 1);
    browser->top =
        MIN(MAX(browser->top + page, browser->chosen + 1), MAX(ledger->count, page)) - page;
    browser->top = MIN(browser->top, browser->chosen);
    if (browser->sought[0])
        theme_print(browser->terminal, room, theme.accent,
                    "Games that match '%s'. Esc shows them all again.", browser->sought);
    else if (ledger->count && ledger->lines[browser->chosen].helped)
        theme_print(browser->terminal, room, theme.accent,
                    "The computer played some of game %zu for a person.", browser->chosen + 1);
    else if (ledger->damaged)
        theme_print(browser->terminal, room, theme.alert,
                    "Damaged records, kept but not listed: %zu", ledger->damaged);
    if (!ledger->count) {
        theme_centre(browser->terminal, area_row(room, room.rows / 2), theme.faint,
                     browser->sought[0] ? "No game matches." : "No games yet. Go and play one!");
        return;
    }
    draw_cells(browser->terminal, area_row(room, 1), theme.strong,
               headings[ledger->game->is_puzzle]);
    for (size_t i = 0; i < page && browser->top + i < ledger->count; i++)
        draw_line(browser, area_row(room, 2 + (int)i), browser->top + i);
    draw_steps(browser, area_row(room, room.rows - 2 + (room.rows > 4)));
}

static bool show_progress(void *context, uint64_t line_number) {
    static const struct shortcut shortcuts[] = {{PRESS_ESCAPE, "Esc", "stop"}, {0}};
    struct browser *browser = context;
    const double now = machine_seconds();
    char news[64];
    if (browser->news_due == 0) /* most readings are over too soon to need a word */
        browser->news_due = now + news_interval;
    if (now < browser->news_due)
        return true;
    browser->news_due = now + news_interval;
    const struct area room =
        theme_frame(browser->terminal, browser->ledger.game->title, "History", shortcuts);
    snprintf(news, sizeof news, "Reading the history: line %" PRIu64, line_number);
    theme_centre(browser->terminal, area_row(room, room.rows / 2), theme.strong, news);
    const int key = terminal_wait(browser->terminal, 0).key;
    return key != PRESS_ESCAPE && key != PRESS_QUIT;
}

static void reload(struct browser *browser) {
    struct error error;
    const bool loaded = ledger_load(&browser->ledger, browser->sought, &error);
    browser->chosen = MIN(browser->chosen, MAX(browser->ledger.count, 1) - 1);
    if (!loaded)
        dialog_tell(browser->terminal, "Sorry", error.cause);
}

static void find(struct browser *browser, bool asks) {
    char sought[ENTRY_MAX] = "";
    if (asks && !dialog_ask(browser->terminal, "Find games by a player's name or a date:", sought))
        return;
    snprintf(browser->sought, ENTRY_MAX, "%s", trim(sought));
    browser->chosen = SIZE_MAX;
    reload(browser);
}

static bool replay(struct browser *browser, double speed, struct error *error) {
    struct record record = {0};
    const bool found = ledger_record(&browser->ledger, browser->chosen, &record, error);
    if (found)
        playback_run(browser->terminal, &record, &(struct palette){0}, speed);
    record_free(&record);
    return found;
}

static bool rename_player(struct browser *browser, struct error *error) {
    static const char *const scopes[] = {"Only in this game", "In every game", NULL};
    const struct ledger *ledger = &browser->ledger;
    const char *const names[] = {ledger_text(ledger, browser->chosen, LEDGER_PLAYER1),
                                 ledger_text(ledger, browser->chosen, LEDGER_PLAYER2), NULL};
    char name[ENTRY_MAX] = "";
    const int player =
        ledger->game->seats == 1
            ? 0
            : dialog_choose(browser->terminal, &(struct menu){"Rename whom?", NULL, names});
    if (player == DIALOG_CANCELLED || !dialog_ask(browser->terminal, "The new name:", name) ||
        !*skip_space(name))
        return true;
    const int scope =
        dialog_choose(browser->terminal, &(struct menu){"Rename where?", NULL, scopes});
    if (scope == DIALOG_CANCELLED)
        return true;
    const bool good = ledger_rename(ledger, browser->chosen, LEDGER_PLAYER1 + player, trim(name),
                                    scope == 1, error);
    reload(browser);
    return good;
}

/* No shell has seen what is typed here, so "~/" is expanded. False if cancelled. */
static bool ask_path(struct terminal *terminal, char path[static PATH_MAX]) {
    char entry[ENTRY_MAX] = "";
    if (!dialog_ask(terminal,
                    "The file to write. End it with .html for replays, .csv or .json for a table, "
                    "or .rec for records:",
                    entry))
        return false;
    const char *name = trim(entry), *home = starts_with(name, "~/") ? getenv("HOME") : NULL;
    snprintf(path, PATH_MAX, "%s%s", home ? home : "", home ? name + 1 : name);
    return *path &&
           (access(path, F_OK) != 0 ||
            dialog_confirm(terminal, "There is already a file of that name.", "Replace it"));
}

static bool export_games(struct browser *browser, struct error *error) {
    static const char *const scopes[] = {"This game", "All that are listed", NULL};
    char path[PATH_MAX], whole_path[PATH_MAX];
    const int scope =
        dialog_choose(browser->terminal, &(struct menu){"Export what?", NULL, scopes});
    if (scope == DIALOG_CANCELLED || !ask_path(browser->terminal, path))
        return true;
    if (!ledger_export(&browser->ledger, scope ? 0 : browser->chosen,
                       scope ? browser->ledger.count : 1, path, error))
        return false;
    dialog_tell(browser->terminal, "Exported to", realpath(path, whole_path) ? whole_path : path);
    return true;
}

static bool delete_game(struct browser *browser, struct error *error) {
    char question[80];
    snprintf(question, sizeof question, "Game %zu will be gone for good.", browser->chosen + 1);
    if (!dialog_confirm(browser->terminal, question, "Yes, delete it"))
        return true;
    const bool good = ledger_delete(&browser->ledger, browser->chosen, error);
    reload(browser);
    return good;
}

static void step(struct browser *browser, struct event event) {
    const int key = event.key;
    const size_t last = browser->ledger.count - 1;
    const size_t stride = key == PRESS_HOME || key == PRESS_END            ? last
                          : key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN ? (size_t)browser->page
                                                                           : 1;
    if (key == PRESS_UP || key == PRESS_LEFT || key == PRESS_WHEEL_UP || key == PRESS_PAGE_UP ||
        key == PRESS_HOME)
        browser->chosen -= MIN(stride, browser->chosen);
    if (key == PRESS_DOWN || key == PRESS_RIGHT || key == PRESS_WHEEL_DOWN ||
        key == PRESS_PAGE_DOWN || key == PRESS_END)
        browser->chosen = MIN(browser->chosen + stride, last);
    if (key == PRESS_PICK)
        browser->chosen = browser->top + event.item;
}

static bool act_on_game(struct browser *browser, struct event event, double speed,
                        struct error *error) {
    step(browser, event);
    switch (event.key) {
    case PRESS_ENTER:
        return replay(browser, speed, error);
    case 'r':
        return rename_player(browser, error);
    case 'e':
        return export_games(browser, error);
    case 'd':
    case PRESS_DELETE:
        return delete_game(browser, error);
    default:
        return true;
    }
}

void browse_history(struct terminal *terminal, const struct game *game, double replay_speed) {
    struct browser browser = {terminal, {game, show_progress, &browser}};
    const struct backdrop outer = terminal->backdrop;
    struct error error;
    terminal->backdrop = (struct backdrop){draw, &browser};
    find(&browser, false);
    if (browser.ledger.damaged)
        dialog_tell(terminal, "A damaged record is kept, but not listed",
                    browser.ledger.damage.cause);
    for (;;) {
        draw(&browser);
        const struct event event = terminal_wait(terminal, UNTIL_A_KEY);
        if (event.key == PRESS_QUIT || event.key == 'q' ||
            (event.key == PRESS_ESCAPE && !browser.sought[0]))
            break;
        if (event.key == 'f' || event.key == '/' || event.key == PRESS_ESCAPE)
            find(&browser, event.key != PRESS_ESCAPE);
        else if (browser.ledger.count && !act_on_game(&browser, event, replay_speed, &error))
            dialog_tell(terminal, "Sorry", error.cause);
    }
    terminal->backdrop = outer;
    ledger_free(&browser.ledger);
}
