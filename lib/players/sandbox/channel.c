#include "players/sandbox/channel.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "players/bindings/meter.h"

enum { CAUSE_SHOWN = 400, LEVELS_SEARCHED = 40, CALLERS_SHOWN = 5 };

struct protocol_reply channel_reply;

static struct protocol_stream stream = {.socket = CHANNEL_SOCKET};
static struct {
    size_t length, sent;
    char bytes[PLAYER_LOG_MAX];
} printed;

struct protocol_message channel_receive(void) {
    struct protocol_message message;
    if (!protocol_receive(&stream, SIZE_MAX, NULL, &message))
        _exit(0);
    return message;
}

void channel_send(enum message_kind kind, const void *bytes, size_t length) {
    if (!protocol_send(CHANNEL_SOCKET, kind, bytes, length, NULL, 0))
        _exit(0);
}

void channel_log(const char *bytes, size_t length) {
    length = MIN(length, PLAYER_LOG_MAX - printed.length);
    memcpy(printed.bytes + printed.length, bytes, length);
    printed.length += length;
}

void channel_finish(enum ending ending, const void *result, size_t length) {
    if (printed.sent < printed.length)
        channel_send(MESSAGE_LOG, printed.bytes + printed.sent, printed.length - printed.sent);
    printed.sent = printed.length;
    if (meter.trail)
        channel_send(MESSAGE_TRAIL, meter.trail,
                     MIN(meter.calls, meter.trail_capacity) * sizeof *meter.trail);
    channel_reply.ending = ending;
    const bool sent = protocol_send(CHANNEL_SOCKET, MESSAGE_REPLY, &channel_reply,
                                    sizeof channel_reply, result, length);
    if (!sent || ending != END_NORMAL)
        _exit(0);
}

/* Advances *level to the next stack frame whose function is in one of the script's files. */
static bool next_script_frame(lua_State *lua, int *level, lua_Debug *frame) {
    while (lua && *level < LEVELS_SEARCHED && lua_getstack(lua, (*level)++, frame))
        if (lua_getinfo(lua, "Sl", frame) && frame->currentline > 0 && frame->source[0] == '=')
            return true;
    return false;
}

static bool has_location(const char *cause) {
    const char *colon = cause + strcspn(cause, ":\n");
    const bool is_module = colon - cause > 4 && starts_with(colon - 4, ".lua:");
    return starts_with(cause, MAIN_FILE_ALIAS ":") || (is_module && isdigit((uint8_t)colon[1]));
}

void channel_fail_with(lua_State *lua, enum ending ending, const char *cause, size_t length) {
    struct text text = {0};
    lua_Debug frame;
    int level = 0;
    const bool has_frame = next_script_frame(lua, &level, &frame);
    if (ending != END_HOST_FAILURE && !has_location(cause)) {
        if (has_frame)
            text_printf(&text, "%s:%d: ", frame.short_src, frame.currentline);
        else
            text_add(&text, MAIN_FILE_ALIAS ": ");
    }
    const size_t start = text.length;
    text_add_printable(&text, cause, MIN(length, CAUSE_SHOWN), "\n");
    if (length > CAUSE_SHOWN || text.length - start > CAUSE_SHOWN) {
        text_truncate(&text, start + unicode_cut(text.bytes + start, CAUSE_SHOWN));
        text_add(&text, "...");
    }
    for (int shown = 0, line = 0;
         shown < CALLERS_SHOWN && next_script_frame(lua, &level, &frame);) {
        if (frame.currentline != line) {
            text_printf(&text, "\n  called from %s:%d", frame.short_src, frame.currentline);
            shown++;
        }
        line = frame.currentline;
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
