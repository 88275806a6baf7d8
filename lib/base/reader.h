/* Reads text a line at a time, as people really save it: with a byte-order mark, in UTF-16, with
 * CRLF or CR line ends, non-breaking spaces or no last newline. All users' files come through here.
 */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/text.h"

enum { READER_LINE_MAX = 16 << 20 }; /* bytes */

/* What every reader of a stream returns. After READ_BAD the error names the file and line, and the
 * caller may ask again: it gets what follows, or READ_END if the file is beyond saving. */
enum read_status { READ_OK, READ_END, READ_BAD };

struct line {
    char *text; /* ended by a NUL, without its newline; the caller's until the next call */
    size_t length;
};

struct reader;

/* "-" is stdin. NULL on failure. */
struct reader *reader_open(const char *path, struct error *error);
struct reader *reader_from_bytes(const char *name, const void *bytes, size_t length);
void reader_close(struct reader *reader);

enum read_status reader_line(struct reader *reader, struct line *line, struct error *error);

/* The next reader_line gives the last line again. */
void reader_unread(struct reader *reader);

/* Adds all the lines that are left, each with a newline. Refuses more than `limit` bytes. */
bool reader_rest(struct reader *reader, size_t limit, struct text *out, struct error *error);

/* reader_open, reader_rest and reader_close in one. */
bool read_text_file(const char *path, size_t limit, struct text *out, struct error *error);

const char *reader_name(const struct reader *reader);
uint64_t reader_line_number(const struct reader *reader); /* of the last line read */

/* Adds the file and the last line read to the error. Returns READ_BAD. */
enum read_status reader_locate_error(const struct reader *reader, struct error *error);

void reader_limit_lines(struct reader *reader, size_t bytes); /* in place of READER_LINE_MAX */

/* Has the reader call `stalled` before it waits for input, so that results can be flushed. */
void reader_on_stall(struct reader *reader, void (*stalled)(void));

/* Whether a line, or the end, is there to read, or comes within that many milliseconds. */
bool reader_ready(struct reader *reader, int milliseconds);

/* For binary formats and bulk fast paths: the bytes not yet read, before any cleaning. Waits for
 * `wanted` of them unless the file ends. reader_skip then steps over bytes that hold `lines` lines.
 */
size_t reader_peek(struct reader *reader, size_t wanted, const char **bytes);
void reader_skip(struct reader *reader, size_t bytes, uint64_t lines);
