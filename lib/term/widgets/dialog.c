#include "term/widgets/dialog.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "term/widgets/logo.h"

enum { MENU_COLUMNS_MIN = 24, TEXT_COLUMNS = 70, ENTRY_COLUMNS = 50 };

static const struct shortcut menu_keys[] = {{PRESS_DOWN, "Arrows", "choose"},
                                            {PRESS_ENTER, "Enter", "go"},
                                            {PRESS_ESCAPE, "Esc", "back"},
                                            {0}};
static const struct shortcut input_keys[] = {
    {PRESS_ENTER, "Enter", "done"}, {PRESS_ESCAPE, "Esc", "cancel"}, {0}};
static const struct shortcut message_keys[] = {
    {PRESS_DOWN, "Arrows", "scroll"}, {PRESS_ENTER, "Enter", "close"}, {0}};

/* Draws the screen beneath, with the dialog's shortcuts. Returns the area that a dialog may use. */
static struct area draw_backdrop(struct terminal *terminal, const struct shortcut *shortcuts) {
    terminal->backdrop.draw(terminal->backdrop.context);
    terminal->button_count = 0;
    theme_shortcuts(terminal, shortcuts);
    return area_inset((struct area){0, 0, terminal->canvas.columns, terminal->canvas.rows}, 2, 2);
}

static struct area centred(struct area room, int columns, int rows) {
    columns = MIN(columns, room.columns);
    rows = MIN(rows, room.rows);
    return (struct area){room.column + (room.columns - columns) / 2,
                         room.row + (room.rows - rows) / 2, columns, rows};
}

static void draw_box(struct terminal *terminal, struct area inside, const char *title) {
    const struct area edge = area_inset(inside, -2, -1);
    canvas_fill(&terminal->canvas, edge, theme.plain);
    canvas_border(&terminal->canvas, edge, (struct pen){.foreground = theme.strong.foreground},
                  true);
    if (*title)
        theme_print(terminal, area_row(inside, -1), theme.accent, " %s ", title);
}

static void draw_menu(struct terminal *terminal, const struct dialog_menu *menu, int count,
                      int selected) {
    struct area room = draw_backdrop(terminal, menu_keys);
    if (menu->board)
        board_view_draw_arrows(menu->board, terminal);
    const char *text = menu->text ? menu->text : "";
    int widest = 0;
    for (int i = 0; i < count; i++)
        widest = MAX(widest, canvas_measure(&terminal->canvas, menu->choices[i]));
    int columns = MIN(canvas_measure(&terminal->canvas, text), ENTRY_COLUMNS);
    columns = MAX(MAX(columns, MENU_COLUMNS_MIN), widest + 4);
    const struct area inside = menu->panel ? area_inset(*menu->panel, 2, 1) : room;
    const bool in_panel = menu->panel && inside.columns >= widest + 2 && inside.rows >= count;
    if (in_panel) {
        canvas_fill(&terminal->canvas, *menu->panel, theme.plain);
        room = inside;
    }
    columns = in_panel ? room.columns : MIN(columns, room.columns);
    const int lines = theme_count_lines(terminal, columns, text);
    const int text_rows = lines ? MAX(MIN(lines + 1, room.rows - count), 0) : 0;
    struct area box = centred(room, columns, text_rows + count);
    if (in_panel)
        box.row = room.row;
    if (menu->place == MENU_LOW)
        box.row += MIN(LOGO_ROWS - 1, (room.rows - box.rows) / 2);
    draw_box(terminal, box, menu->title);
    theme_wrap(terminal, (struct area){box.column, box.row, box.columns, text_rows}, theme.strong,
               0, text);
    const int shown = box.rows - text_rows, first = MAX(selected - shown + 1, 0);
    for (int i = first; i < count && i < first + shown; i++) {
        const struct area line = area_row(box, text_rows + i - first);
        const struct pen pen = i == selected ? theme.selected : theme.plain;
        canvas_fill(&terminal->canvas, line, pen);
        theme_print(terminal, line, pen, columns > widest + 2 ? " %s %s" : "%s %s",
                    i == selected ? theme_symbol(terminal, "▸", ">") : " ", menu->choices[i]);
        terminal_add_button(terminal, line, PRESS_SELECT, i);
    }
}

int key_direction(int key) {
    if (key == PRESS_UP || key == PRESS_LEFT || key == PRESS_BACK_TAB || key == PRESS_WHEEL_UP)
        return -1;
    return key == PRESS_DOWN || key == PRESS_RIGHT || key == PRESS_TAB || key == PRESS_WHEEL_DOWN;
}

int dialog_menu(struct terminal *terminal, const struct dialog_menu *menu) {
    int count = 1, selected = 0;
    while (menu->choices[count])
        count++;
    for (;;) {
        draw_menu(terminal, menu, count, selected);
        const struct terminal_event event = terminal_wait(terminal, WAIT_FOR_KEY);
        if (event.key == PRESS_ESCAPE || event.key == PRESS_QUIT)
            return DIALOG_CANCELLED;
        if (menu->board && board_view_scroll(menu->board, event))
            continue;
        if (event.key == PRESS_SELECT)
            return event.item;
        const bool is_ignored = menu->ignores_held_keys && event.repeats;
        if ((event.key == PRESS_ENTER || event.key == ' ') && !is_ignored)
            return selected;
        for (int i = 0; i < count; i++)
            if (event.key >= 'a' && event.key == tolower((unsigned char)menu->choices[i][0]))
                return i;
        selected = (selected + count + key_direction(event.key)) % count;
    }
}

int dialog_choose(struct terminal *terminal, const char *title, const char *const *choices) {
    return dialog_menu(terminal, &(struct dialog_menu){.title = title, .choices = choices});
}

bool dialog_confirm(struct terminal *terminal, const char *question, const char *action) {
    const char *const choices[] = {"Keep it", action, NULL};
    const struct dialog_menu menu = {
        .title = "Are you sure?", .text = question, .choices = choices};
    return dialog_menu(terminal, &menu) == 1;
}

bool entry_edit(char entry[static ENTRY_MAX], int key) {
    const size_t length = strlen(entry);
    if (key == PRESS_BACKSPACE) {
        entry[unicode_previous(entry, length)] = '\0';
    } else if (key == CONTROL('U')) {
        entry[0] = '\0';
    } else if (key < ' ') {
        return false;
    } else if (length + MB_LEN_MAX < ENTRY_MAX) {
        const int added = wctomb(entry + length, key);
        entry[length + MAX(added, 0)] = '\0';
    }
    return true;
}

void entry_draw(struct terminal *terminal, struct area area, struct pen pen, const char *entry) {
    while (*entry && canvas_measure(&terminal->canvas, entry) >= area.columns)
        entry += unicode_char_length(entry);
    theme_print(terminal, area, pen, "%s_", entry);
}

bool dialog_input(struct terminal *terminal, const char *question, char entry[static ENTRY_MAX]) {
    for (;;) {
        const struct area box = centred(draw_backdrop(terminal, input_keys), ENTRY_COLUMNS, 4);
        draw_box(terminal, box, "");
        theme_wrap(terminal, box, theme.strong, 0, question);
        canvas_fill(&terminal->canvas, area_row(box, box.rows - 1), theme.selected);
        entry_draw(terminal, area_row(box, box.rows - 1), theme.selected, entry);
        const int key = terminal_wait(terminal, WAIT_FOR_KEY).key;
        if (key == PRESS_ENTER || key == PRESS_ESCAPE || key == PRESS_QUIT)
            return key == PRESS_ENTER;
        entry_edit(entry, key);
    }
}

void dialog_message(struct terminal *terminal, const char *title, const char *text) {
    for (int skipped = 0;;) {
        const struct area room = draw_backdrop(terminal, message_keys);
        const int columns = MIN(TEXT_COLUMNS, room.columns);
        const int lines = theme_count_lines(terminal, columns, text);
        const struct area box = centred(room, columns, lines);
        skipped = MAX(MIN(skipped, lines - box.rows), 0);
        draw_box(terminal, box, title);
        theme_wrap(terminal, box, theme.plain, skipped, text);
        if (skipped + box.rows < lines) {
            theme_centre(terminal, area_row(box, box.rows), theme.accent,
                         theme_symbol(terminal, " ▾ more ", " v more "));
            terminal_add_button(terminal, area_row(box, box.rows), PRESS_PAGE_DOWN, -1);
        }
        const int key = terminal_wait(terminal, WAIT_FOR_KEY).key;
        if (key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN)
            skipped += key == PRESS_PAGE_UP ? -box.rows : box.rows;
        else if (key != PRESS_NONE && !key_direction(key))
            return;
        skipped += key_direction(key);
    }
}

void dialog_error(struct terminal *terminal, const struct error *error) {
    dialog_message(terminal, "Error", error->cause);
}