/* The history screen: lists records, and finds, replays, renames, exports or deletes them. */
#include "cmd/play/screen.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/parse.h"
#include "report/history/history_index.h"
#include "term/play/game_view.h"
#include "term/widgets/dialog.h"
#include "term/widgets/logo.h"

enum { CELL_COUNT = 7, NUMBER_COLUMNS = 8, DATE_COLUMNS = 16, POINTS_COLUMNS = 6 };
enum { LIST_ROWS_MIN = 14 }; /* with its headings and buttons; the logo gives way to it */

static const double progress_interval = 0.25; /* seconds */

struct browser {
    struct terminal *terminal;
    struct history_index history;
    char query[ENTRY_MAX];
    size_t selected, top; /* indexes of entries */
    int page_rows;        /* how many entries fit on the screen */
    double replay_speed;
    double progress_due; /* when to show progress next; 0 when not reading */
};

/* The cells are the number, the date, each player's name and points, and the winner. */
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
        const int spare = MAX(width - canvas_measure(&terminal->canvas, cells[i]), 0);
        const int indent = columns[i].is_number ? spare : 0;
        theme_print(terminal, (struct area){line.column + indent, line.row, width - indent, 1}, pen,
                    "%s", cells[i]);
        line.column += width + columns[i].gap;
    }
}

static void draw_line(struct browser *browser, struct area area, size_t entry) {
    const struct history_index *history = &browser->history;
    const struct record_result *result = &history->entries[entry].result;
    const bool is_selected = entry == browser->selected, is_puzzle = history->game->is_puzzle;
    char number[32], date[DATE_COLUMNS + 1], points[2][16];
    snprintf(number, sizeof number, "%s%5zu",
             is_selected ? theme_symbol(browser->terminal, "▸", ">") : " ", entry + 1);
    for (int i = 0; i < 2; i++)
        snprintf(points[i], sizeof points[i], "%d", result->scores[i]);
    const char *solved = result->winner == 1 ? "solved" : "not solved";
    const struct history_row row = history_index_row(history, entry);
    snprintf(date, sizeof date, "%s", row.date); /* without the seconds */
    const char *const cells[] = {number,
                                 date,
                                 row.players[0],
                                 points[0],
                                 row.players[1],
                                 points[1],
                                 is_puzzle ? solved : row.winner};
    draw_cells(browser->terminal, area, is_selected ? theme.selected : theme.plain, cells);
    terminal_add_button(browser->terminal, area, PRESS_SELECT, (int)(entry - browser->top));
}

static void draw_navigation(struct browser *browser, struct area line) {
    static const struct shortcut keys[] = {{PRESS_HOME, "Home", "first"},
                                           {PRESS_UP, "Up", "previous"},
                                           {PRESS_DOWN, "Down", "next"},
                                           {PRESS_END, "End", "last"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const int width = theme_print(browser->terminal, line, theme.bar, " %s: %s ", keys[i].name,
                                      keys[i].action);
        terminal_add_button(browser->terminal, (struct area){line.column, line.row, width, 1},
                            keys[i].key, -1);
        line.column += width + 1;
    }
    theme_print(browser->terminal, line, theme.strong, " Game %zu of %zu", browser->selected + 1,
                browser->history.count);
}

/* Returns the room that is left under it. */
static struct area draw_logo(struct browser *browser, struct area room) {
    const int rows = LOGO_ROWS + 1;
    if (room.rows < rows + LIST_ROWS_MIN)
        return room;
    logo_draw(browser->terminal, (struct area){room.column, room.row + 1, room.columns, LOGO_ROWS},
              browser->history.game);
    room.row += rows;
    room.rows -= rows;
    return room;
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
    const struct history_index *history = &browser->history;
    browser->progress_due = 0;
    const struct area whole =
        theme_frame(browser->terminal, history->game->title, "History", shortcuts);
    const struct area room = area_inset(draw_logo(browser, whole), 1, 0);
    const size_t page_rows = browser->page_rows = MAX(room.rows - 4, 1);
    browser->top =
        MIN(MAX(browser->top + page_rows, browser->selected + 1), MAX(history->count, page_rows)) -
        page_rows;
    browser->top = MIN(browser->top, browser->selected);
    if (browser->query[0])
        theme_print(browser->terminal, room, theme.accent,
                    "Games that match '%s'. Esc shows them all again.", browser->query);
    else if (history->count && history->entries[browser->selected].helped)
        theme_print(browser->terminal, room, theme.accent,
                    "The computer played some of game %zu for a person.", browser->selected + 1);
    else if (history->damaged)
        theme_print(browser->terminal, room, theme.alert,
                    "Damaged records, kept but not listed: %zu", history->damaged);
    if (!history->count) {
        theme_centre(browser->terminal, area_row(room, room.rows / 2), theme.faint,
                     browser->query[0] ? "No game matches." : "No games yet. Go and play one!");
        return;
    }
    draw_cells(browser->terminal, area_row(room, 1), theme.strong,
               headings[history->game->is_puzzle]);
    for (size_t i = 0; i < page_rows && browser->top + i < history->count; i++)
        draw_line(browser, area_row(room, 2 + (int)i), browser->top + i);
    draw_navigation(browser, area_row(room, room.rows - 2 + (room.rows > 4)));
}

static bool show_progress(void *context, uint64_t line_number) {
    static const struct shortcut shortcuts[] = {{PRESS_ESCAPE, "Esc", "stop"}, {0}};
    struct browser *browser = context;
    const double now = machine_seconds();
    char message[64];
    if (browser->progress_due == 0) /* most reads finish too soon to need a progress message */
        browser->progress_due = now + progress_interval;
    if (now < browser->progress_due)
        return true;
    browser->progress_due = now + progress_interval;
    const struct area room =
        theme_frame(browser->terminal, browser->history.game->title, "History", shortcuts);
    snprintf(message, sizeof message, "Reading the history: line %" PRIu64, line_number);
    theme_centre(browser->terminal, area_row(room, room.rows / 2), theme.strong, message);
    const int key = terminal_wait(browser->terminal, 0).key;
    return key != PRESS_ESCAPE && key != PRESS_QUIT;
}

static void reload(struct browser *browser) {
    struct error error;
    const bool loaded = history_index_load(&browser->history, browser->query, &error);
    browser->selected = MIN(browser->selected, MAX(browser->history.count, 1) - 1);
    if (!loaded)
        dialog_error(browser->terminal, &error);
}

static void find(struct browser *browser, bool asks) {
    char query[ENTRY_MAX] = "";
    if (asks && !dialog_input(browser->terminal, "Find games by a player's name or a date:", query))
        return;
    snprintf(browser->query, ENTRY_MAX, "%s", trim(query));
    browser->selected = SIZE_MAX;
    reload(browser);
}

static void replay(struct browser *browser) {
    struct record record = {0};
    struct error error;
    if (history_index_record(&browser->history, browser->selected, &record, &error))
        playback_run(browser->terminal, &record, &(struct palette){0}, browser->replay_speed);
    else
        dialog_error(browser->terminal, &error);
    record_free(&record);
}

static void apply(struct browser *browser, struct history_change change) {
    struct error error;
    change.entry = browser->selected;
    if (!history_index_change(&browser->history, change, &error))
        dialog_error(browser->terminal, &error);
    reload(browser);
}

static void rename_player(struct browser *browser) {
    static const char *const scopes[] = {"Only in this game", "In every game", NULL};
    struct terminal *terminal = browser->terminal;
    const struct history_row row = history_index_row(&browser->history, browser->selected);
    const char *const names[] = {row.players[0], row.players[1], NULL};
    char name[ENTRY_MAX] = "";
    const int side =
        browser->history.game->seats == 1 ? 0 : dialog_choose(terminal, "Rename whom?", names);
    if (side == DIALOG_CANCELLED || !dialog_input(terminal, "The new name:", name) || !*trim(name))
        return;
    const int scope = dialog_choose(terminal, "Rename where?", scopes);
    if (scope != DIALOG_CANCELLED)
        apply(browser, (struct history_change){
                           .name = trim(name), .player = side + 1, .everywhere = scope == 1});
}

/* Returns false if cancelled. No shell sees this input, so "~/" is expanded here. */
static bool ask_path(struct terminal *terminal, char path[static PATH_MAX]) {
    char entry[ENTRY_MAX] = "";
    const char *question = "The file to write. End it with .html for replays, .csv or .json for a "
                           "table, or .rec for records:";
    if (!dialog_input(terminal, question, entry))
        return false;
    const char *name = trim(entry), *home = starts_with(name, "~/") ? getenv("HOME") : NULL;
    snprintf(path, PATH_MAX, "%s%s", home ? home : "", home ? name + 1 : name);
    if (access(path, F_OK) == 0)
        return dialog_confirm(terminal, "A file with that name already exists.", "Replace it");
    return *path;
}

static void export_games(struct browser *browser) {
    static const char *const scopes[] = {"This game", "All that are listed", NULL};
    struct terminal *terminal = browser->terminal;
    char path[PATH_MAX], absolute[PATH_MAX];
    struct error error;
    const int scope = dialog_choose(terminal, "Export what?", scopes);
    if (scope == DIALOG_CANCELLED || !ask_path(terminal, path))
        return;
    const size_t first = scope ? 0 : browser->selected, count = scope ? browser->history.count : 1;
    if (history_index_export(&browser->history, first, count, path, &error))
        dialog_message(terminal, "Exported to", realpath(path, absolute) ? absolute : path);
    else
        dialog_error(terminal, &error);
}

static void delete_game(struct browser *browser) {
    char text[80];
    snprintf(text, sizeof text, "Game %zu will be deleted permanently.", browser->selected + 1);
    if (dialog_confirm(browser->terminal, text, "Yes, delete it"))
        apply(browser, (struct history_change){.name = NULL});
}

/* Handles the keys that need a selected game. */
static void handle_event(struct browser *browser, struct terminal_event event) {
    const int key = event.key;
    const size_t last = browser->history.count - 1;
    size_t stride = key == PRESS_HOME || key == PRESS_END ? last : 1;
    if (key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN)
        stride = browser->page_rows;
    if (key_direction(key) < 0 || key == PRESS_PAGE_UP || key == PRESS_HOME)
        browser->selected -= MIN(stride, browser->selected);
    if (key_direction(key) > 0 || key == PRESS_PAGE_DOWN || key == PRESS_END)
        browser->selected = MIN(browser->selected + stride, last);
    if (key == PRESS_SELECT)
        browser->selected = browser->top + event.item;
    else if (key == PRESS_ENTER)
        replay(browser);
    else if (key == 'r')
        rename_player(browser);
    else if (key == 'e')
        export_games(browser);
    else if (key == 'd' || key == PRESS_DELETE)
        delete_game(browser);
}

void screen_browse_history(struct terminal *terminal, const struct game *game,
                           double replay_speed) {
    struct browser browser = {
        .terminal = terminal,
        .replay_speed = replay_speed,
        .history = {.game = game, .progress = show_progress, .progress_context = &browser}};
    const struct backdrop outer = terminal->backdrop;
    terminal->backdrop = (struct backdrop){.draw = draw, .context = &browser};
    find(&browser, false);
    if (browser.history.damaged)
        dialog_message(terminal, "A damaged record is kept, but not listed",
                       browser.history.first_error.cause);
    for (;;) {
        draw(&browser);
        const struct terminal_event event = terminal_wait(terminal, WAIT_FOR_KEY);
        if (event.key == PRESS_QUIT || event.key == 'q' ||
            (event.key == PRESS_ESCAPE && !browser.query[0]))
            break;
        if (event.key == 'f' || event.key == '/' || event.key == PRESS_ESCAPE)
            find(&browser, event.key != PRESS_ESCAPE);
        else if (browser.history.count)
            handle_event(&browser, event);
    }
    terminal->backdrop = outer;
    history_index_free(&browser.history);
}
