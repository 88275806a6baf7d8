#include "players/sandbox/traceback.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "players/bindings/game_api.h"
#include "players/sandbox/channel.h"

enum { LEVELS_SEARCHED = 40, MOVES_SHOWN = 40 };

bool traceback_next_frame(lua_State *lua, int *level, lua_Debug *frame) {
    while (lua && *level < LEVELS_SEARCHED && lua_getstack(lua, (*level)++, frame))
        if (lua_getinfo(lua, "Sl", frame) && frame->currentline > 0 && frame->source[0] == '=')
            return true;
    return false;
}

struct protocol_line traceback_line(lua_State *lua, lua_Debug *frame) {
    struct protocol_line line = {.number = frame->currentline, .function_line = frame->linedefined};
    lua_getinfo(lua, "n", frame);
    snprintf(line.file, sizeof line.file, "%s", frame->short_src);
    snprintf(line.called_as, sizeof line.called_as, "%s", frame->name ? frame->name : "");
    return line;
}

/* A recursive call is listed once, however deep it goes. */
static void send_lines(lua_State *lua) {
    struct protocol_line lines[TRACEBACK_LINES_MAX];
    size_t count = 0;
    lua_Debug frame;
    for (int level = 0; count < COUNT_OF(lines) && traceback_next_frame(lua, &level, &frame);) {
        lines[count] = traceback_line(lua, &frame);
        count += count < 2 || memcmp(&lines[count], &lines[count - 1], sizeof *lines) != 0;
    }
    channel_send(MESSAGE_TRACEBACK, lines, count * sizeof *lines);
}

/* Pops a value, and keeps it if it is a game that has gone at least as far as *furthest. */
static void consider(lua_State *lua, const struct object_class *class,
                     const struct game_object **furthest) {
    const struct game_object *object = object_test(lua, -1, class);
    if (object && (!*furthest || object->trail_length >= (*furthest)->trail_length))
        *furthest = object;
    lua_pop(lua, 1);
}

/* The game among a function's variables, or else among those that it captures; NULL if none. */
static const struct game_object *game_of_frame(lua_State *lua, lua_Debug *frame,
                                               const struct object_class *class) {
    const struct game_object *found = NULL;
    const char *name;
    for (int i = 1; (name = lua_getlocal(lua, frame, i)); i++) {
        if (strcmp(name, "(temporary)") == 0) /* it may be left from an earlier statement */
            lua_pop(lua, 1);
        else
            consider(lua, class, &found);
    }
    if (found)
        return found;
    lua_getinfo(lua, "f", frame);
    for (int i = 1; lua_getupvalue(lua, -1, i); i++)
        consider(lua, class, &found);
    lua_pop(lua, 1);
    return found;
}

/* The game of the innermost function that has one. */
static const struct game_object *find_game(lua_State *lua, const struct object_class *class) {
    const struct game_object *found = NULL;
    lua_Debug frame;
    for (int level = 0; !found && level < LEVELS_SEARCHED && lua_getstack(lua, level, &frame);
         level++)
        found = game_of_frame(lua, &frame, class);
    return found;
}

static void send_search(const struct game_object *object) {
    const struct game *game = object->header.class->game;
    const size_t count = object->trail_length, first = count - MIN(count, MOVES_SHOWN);
    struct text text = {0};
    if (first)
        text_printf(&text, " (%zu earlier moves)", first);
    for (size_t i = first; i < count; i++) {
        text_add_char(&text, ' ');
        game_add_move(game, game_object_move(object, i), &text);
    }
    text_add_char(&text, '\n');
    game->write(object->header.subject, POSITION_VISIBLE, &text);
    text_add(&text, "in one line: ");
    game->write(object->header.subject, POSITION_LINE, &text);
    channel_send(MESSAGE_SEARCH, text.bytes, text.length);
    text_free(&text);
}

void traceback_send(lua_State *lua, const struct object_class *game_class) {
    send_lines(lua);
    const struct game_object *object = game_class ? find_game(lua, game_class) : NULL;
    if (object && object->trail_length)
        send_search(object);
}
