#include "players/log.h"

#include "base/memory.h"

void player_log_add(struct player_log *log, const char *bytes, size_t length, struct text *out) {
    const size_t limit = player_log_limit(log->kilobytes);
    if (log->offered > limit)
        return;
    text_add_bytes(out, bytes, MIN(length, limit - log->offered));
    log->offered += length;
    if (log->offered <= limit)
        return;
    if (!out->length || out->bytes[out->length - 1] != '\n')
        text_add_char(out, '\n');
    text_printf(out, "[the rest is cut: printing is limited to %zu KB%s]\n", limit >> 10,
                log->kilobytes ? "; --print-limit raises that" : "");
}
