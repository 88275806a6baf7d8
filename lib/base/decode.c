#include "base/decode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

#include "base/unicode.h"

enum encoding decode_detect(const char *bytes, size_t length) {
    if (length >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0)
        return ENCODING_UTF16_LE;
    if (length >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0)
        return ENCODING_UTF16_BE;
    if (length >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return ENCODING_UTF16_LE;
    if (length >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3])
        return ENCODING_UTF16_BE;
    return ENCODING_UTF8;
}

bool decode_bytes(enum encoding encoding, const char *bytes, size_t length, struct text *out,
                  size_t *used) {
    static const char *const names[] = {
        [ENCODING_UTF8] = "UTF-8",        [ENCODING_UTF16_LE] = "UTF-16LE",
        [ENCODING_UTF16_BE] = "UTF-16BE", [ENCODING_WINDOWS_1252] = "WINDOWS-1252",
        [ENCODING_CP437] = "CP437",
    };
    *used = 0;
    iconv_t converter = iconv_open("UTF-8", names[encoding]);
    if ((intptr_t)converter == -1)
        return false;
    size_t unread = length, room = 3 * length; /* no byte grows to more than three */
    char *from = (char *)bytes, *to = text_extend(out, room);
    const bool invalid =
        iconv(converter, &from, &unread, &to, &room) == (size_t)-1 && errno == EILSEQ;
    iconv_close(converter);
    text_truncate(out, out->length - room);
    *used = length - unread;
    return !invalid;
}

char *decode_string(const char *string, enum encoding fallback) {
    char *composed = (char *)utf8proc_NFC((const uint8_t *)string);
    if (composed)
        return composed;
    struct text decoded = {0};
    size_t used;
    decode_bytes(fallback, string, strlen(string), &decoded, &used);
    text_add(&decoded, string + used);
    return decoded.bytes;
}

size_t decode_spaces(char *line) {
    enum {
        NO_BREAK = 0xA0,
        ZERO_WIDTH = 0x200B,
        NARROW_NO_BREAK = 0x202F,
        BYTE_ORDER_MARK = 0xFEFF
    };
    /* Most lines have none, and searching is much faster than stepping. */
    if (!strchr(line, NO_BREAK) && !strstr(line, "\u200B") && !strstr(line, "\u202F") &&
        !strstr(line, "\uFEFF"))
        return strlen(line);
    char *out = line;
    for (const char *at = line; *at;) {
        const char *start = at;
        int32_t code = unicode_next(&at);
        /* Windows-1252's no-break space, unless it may be part of some other character. */
        if ((uint8_t)*start == NO_BREAK && (start == line || (uint8_t)start[-1] <= 0x7F))
            code = NO_BREAK;
        if (code == NO_BREAK || code == NARROW_NO_BREAK)
            *out++ = ' ';
        else if (code != BYTE_ORDER_MARK && code != ZERO_WIDTH)
            while (start < at)
                *out++ = *start++;
    }
    *out = '\0';
    return out - line;
}
