#include "games/sudoku/format/json_list.h"

#include <stdio.h>
#include <string.h>

#include "base/parse.h"

/* Adds a line such as `12,`, `"5",`, `"",` or `null`, if there is room. */
static bool add_cell(struct sudoku_json_list *list, const char *line) {
    static const char punctuation[] = "\"', \t";
    const char *cell = line + strspn(line, punctuation);
    size_t length = strcspn(cell, punctuation);
    if (!*skip_space(line) || cell[length + strspn(cell + length, punctuation)])
        return false;
    if (length == 0 || starts_with(cell, "null")) {
        cell = ".";
        length = 1;
    }
    const size_t room = sizeof list->cells - list->length;
    if (length > 2 || strchr("[]{}", *cell) || length + sizeof " " > room)
        return false;
    list->length += snprintf(list->cells + list->length, room, "%.*s ", (int)length, cell);
    return true;
}

const char *sudoku_json_list_join(struct sudoku_json_list *list, const char *line,
                                  uint64_t line_number) {
    if (list->is_open && add_cell(list, line))
        return NULL;
    if (list->length && *skip_space(line) == ']')
        list->closing_line = line_number;
    const char *bracket = strrchr(line, '[');
    list->is_open = bracket && !*skip_space(bracket + 1);
    list->length = 0;
    return list->closing_line == line_number ? list->cells : line;
}
