/* Reads text line by line, as people really save it: with a byte-order mark, in UTF-16, with CRLF
 * or CR line ends, with no-break spaces or with no final newline. It reads all users' files. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/text.h"

enum { READER_LINE_MAX = 16 << 20 }; /* bytes */

/* The result of every function that reads from a stream. After READ_BAD the error names the file
 * and line. The caller may then read on, and gets READ_END if the error was unrecoverable. */
enum read_status { READ_OK, READ_END, READ_BAD };

struct line {
    char *text; /* NUL-terminated, without its newline; valid and writable until the next read */
    size_t length;
};

struct reader;

/* "-" is stdin. Returns NULL on failure. No output may then replace the file: see base/guard.h. */
struct reader *reader_open(const char *path, struct error *error);
struct reader *reader_open_unguarded(const char *path, struct error *error);
struct reader *reader_from_bytes(const char *name, const void *bytes, size_t length);
void reader_close(struct reader *reader);

enum read_status reader_line(struct reader *reader, struct line *line, struct error *error);

/* Makes the next reader_line return the last line again, or the part of it from `rest` on. */
void reader_unread(struct reader *reader);
void reader_unread_from(struct reader *reader, const char *rest);

/* Puts whole lines back, to be read before any unread line. It may change `lines`. Lines that were
 * not read as such take the number of the last line. */
void reader_push_back(struct reader *reader, struct text *lines, bool were_read);

/* Appends all remaining lines, each with a newline. Refuses more than `limit` bytes. */
bool reader_rest(struct reader *reader, size_t limit, struct text *out, struct error *error);

/* reader_open, reader_rest and reader_close in one call. */
bool read_text_file(const char *path, size_t limit, struct text *out, struct error *error);

const char *reader_name(const struct reader *reader);
uint64_t reader_line_number(const struct reader *reader); /* of the last line read */

/* Prefixes the error with the file name and the last line number. Returns READ_BAD. */
enum read_status reader_locate_error(const struct reader *reader, struct error *error);

/* The same, for an error that ends the input: the next read gives READ_END. */
enum read_status reader_abandon(struct reader *reader, struct error *error);

void reader_limit_lines(struct reader *reader, size_t bytes); /* instead of READER_LINE_MAX */
void reader_keep_spaces(struct reader *reader); /* leaves decode_spaces to the caller */

/* Makes the reader call `stalled` before it waits for input, so that results can be flushed. */
void reader_on_stall(struct reader *reader, void (*stalled)(void));

/* Whether input, or the end of the file, is available within that many milliseconds. */
bool reader_ready(struct reader *reader, int milliseconds);

/* For binary formats and bulk fast paths. reader_peek exposes the unread bytes, without
 * decode_spaces, and waits for `wanted` of them unless the file ends. reader_skip consumes bytes
 * that hold `lines` lines. */
size_t reader_peek(struct reader *reader, size_t wanted, const char **bytes);
void reader_skip(struct reader *reader, size_t bytes, uint64_t lines);
