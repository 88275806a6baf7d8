#include "players/sandbox/channel.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "players/bindings/meter.h"
#include "players/log.h"
#include "players/sandbox/inspector.h"
#include "players/sandbox/traceback.h"

enum { CAUSE_SHOWN = 400 };

struct protocol_reply channel_reply;

static struct protocol_stream stream = {.socket = CHANNEL_SOCKET};
static const struct object_class *searched_class;

/* It never moves, so that a signal handler may send it. */
static struct outbox {
    char *bytes;
    size_t capacity, length, sent;
} printed, noted;

void channel_open(const struct limits *limits, const struct object_class *game_class) {
    /* One byte more than the limit tells the host that the rest was cut. */
    printed.capacity = noted.capacity = player_log_limit(limits->print_kilobytes) + 1;
    printed.bytes = check_allocation(malloc(printed.capacity));
    noted.bytes = check_allocation(malloc(noted.capacity));
    searched_class = game_class;
}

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

static void outbox_add(struct outbox *outbox, const char *bytes, size_t length) {
    length = MIN(length, outbox->capacity - outbox->length);
    memcpy(outbox->bytes + outbox->length, bytes, length);
    outbox->length += length;
}

static void outbox_send(struct outbox *outbox, enum message_kind kind) {
    if (outbox->sent < outbox->length)
        channel_send(kind, outbox->bytes + outbox->sent, outbox->length - outbox->sent);
    outbox->sent = outbox->length;
}

void channel_log(const char *bytes, size_t length) {
    outbox_add(&printed, bytes, length);
}

void channel_note(const char *bytes, size_t length) {
    outbox_add(&noted, bytes, length);
    outbox_add(&noted, "\n", 1);
}

void channel_finish(enum ending ending, const void *result, size_t length) {
    outbox_send(&printed, MESSAGE_LOG);
    outbox_send(&noted, MESSAGE_NOTES);
    inspector_send_profile(channel_reply.steps);
    if (meter.trail)
        channel_send(MESSAGE_TRAIL, meter.trail,
                     MIN(meter.calls, meter.trail_capacity) * sizeof *meter.trail);
    channel_reply.ending = ending;
    const bool sent = protocol_send(CHANNEL_SOCKET, MESSAGE_REPLY, &channel_reply,
                                    sizeof channel_reply, result, length);
    if (!sent || ending != END_NORMAL)
        _exit(0);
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
    const bool has_frame = traceback_next_frame(lua, &level, &frame);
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
    if (lua)
        traceback_send(lua, searched_class);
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
