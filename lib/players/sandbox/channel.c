#include "players/sandbox/channel.h"

#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"

enum { CAUSE_SHOWN = 400, LEVELS_SEARCHED = 40, CALLERS_SHOWN = 5 };

struct outcome channel_outcome;

static struct wire wire = {CHANNEL_SOCKET};
static struct {
    size_t length, sent;
    char bytes[LOG_MAX];
} printed;

struct message channel_receive(void) {
    struct message message;
    if (!wire_receive(&wire, SIZE_MAX, NULL, &message))
        _exit(0);
    return message;
}

void channel_send(enum message_kind kind, const void *bytes, size_t length) {
    if (!wire_send(CHANNEL_SOCKET, kind, bytes, length, NULL, 0))
        _exit(0);
}

void channel_check(void) {
    if (sendmsg(CHANNEL_SOCKET, &(struct msghdr){0}, MSG_NOSIGNAL) < 0)
        _exit(0);
}

void channel_log(const char *bytes, size_t length) {
    length = MIN(length, LOG_MAX - printed.length);
    memcpy(printed.bytes + printed.length, bytes, length);
    printed.length += length;
}

void channel_finish(enum ending ending, const void *result, size_t length) {
    if (printed.sent < printed.length)
        channel_send(MESSAGE_LOG, printed.bytes + printed.sent, printed.length - printed.sent);
    printed.sent = printed.length;
    channel_outcome.ending = ending;
    if (!wire_send(CHANNEL_SOCKET, MESSAGE_OUTCOME, &channel_outcome, sizeof channel_outcome,
                   result, length) ||
        ending != END_NORMAL)
        _exit(0);
}

/* Steps *level out to the next function that is written in one of the script's files. */
static bool next_place(lua_State *lua, int *level, lua_Debug *place) {
    while (lua && *level < LEVELS_SEARCHED && lua_getstack(lua, (*level)++, place))
        if (lua_getinfo(lua, "Sl", place) && place->currentline > 0 && place->source[0] == '=')
            return true;
    return false;
}

static bool names_its_place(const char *cause) {
    const char *colon = cause + strcspn(cause, ":\n");
    const bool is_module = colon - cause > 4 && starts_with(colon - 4, ".lua:");
    return starts_with(cause, MAIN_FILE_ALIAS ":") || (is_module && isdigit((uint8_t)colon[1]));
}

void channel_fail_with(lua_State *lua, enum ending ending, const char *cause, size_t length) {
    struct text text = {0};
    lua_Debug place;
    int level = 0;
    const bool placed = next_place(lua, &level, &place);
    if (ending != END_HOST_FAILURE && !names_its_place(cause)) {
        if (placed)
            text_printf(&text, "%s:%d: ", place.short_src, place.currentline);
        else
            text_add(&text, MAIN_FILE_ALIAS ": ");
    }
    const size_t start = text.length;
    text_add_printable(&text, cause, MIN(length, CAUSE_SHOWN), "\n");
    if (length > CAUSE_SHOWN || text.length - start > CAUSE_SHOWN) {
        size_t cut = MIN(text.length, start + CAUSE_SHOWN);
        while ((text.bytes[cut] & 0xC0) == 0x80)
            cut--;
        text_cut(&text, cut);
        text_add(&text, "...");
    }
    for (int shown = 0, line = 0; shown < CALLERS_SHOWN && next_place(lua, &level, &place);) {
        if (place.currentline != line) {
            text_printf(&text, "\n  called from %s:%d", place.short_src, place.currentline);
            shown++;
        }
        line = place.currentline;
    }
    channel_finish(ending, text.bytes, text.length);
    _exit(0);
}

void channel_fail(lua_State *lua, enum ending ending, const char *format, ...) {
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.cause, sizeof error.cause, format, arguments);
    va_end(arguments);
    channel_fail_with(lua, ending, error.cause, strlen(error.cause));
}
