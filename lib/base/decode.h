/* Converts users' bytes to UTF-8. These are all the encodings that the tools read. */
#pragma once

#include "base/text.h"

enum encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LE,
    ENCODING_UTF16_BE,
    ENCODING_WINDOWS_1252, /* what Excel and Word save in Western Europe and the Americas */
    ENCODING_CP437,        /* file names in old zip archives */
};

/* UTF-16 if a file starts with its byte-order mark, or with two characters whose high bytes are
 * zero. Otherwise UTF-8. */
enum encoding decode_detect(const char *bytes, size_t length);

/* Appends the bytes to `out` as UTF-8, and sets *used to the number converted. An incomplete last
 * character is left for the next call. Returns false on stopping at an invalid sequence. */
bool decode_bytes(enum encoding encoding, const char *bytes, size_t length, struct text *out,
                  size_t *used);

/* A new string: this one in Unicode's composed form (NFC) if it is valid UTF-8, or else converted
 * from `fallback`. Bytes from the first invalid one onwards are copied unchanged. */
char *decode_string(const char *string, enum encoding fallback);

/* Removes byte-order marks and zero-width spaces, and turns no-break spaces into plain ones, in
 * place. Every other byte is kept, so Lua strings keep their encoding. Returns the new length. */
size_t decode_spaces(char *line);
