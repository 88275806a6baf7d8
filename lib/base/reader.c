#include "base/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/decode.h"
#include "base/guard.h"
#include "base/memory.h"

enum { BLOCK_BYTES = 1 << 16 };

struct reader {
    char *name;
    int descriptor;     /* -1 when all the bytes were given at the start */
    struct text buffer; /* UTF-8; the bytes from `next` on are not yet read */
    size_t next;
    struct text undecoded; /* the start of a UTF-16 character that spans two blocks */
    enum encoding encoding;
    bool encoding_known, ended, after_cr, unread, keeps_spaces;
    const char *failure; /* why the input ended early, until that is reported */
    struct line last;
    uint64_t line_number;
    uint64_t uncounted; /* how many of the next lines were pushed back without being read */
    size_t line_limit;
    void (*stalled)(void);
};

static struct reader *reader_new(const char *name, int descriptor) {
    struct reader *reader = allocate(1, sizeof *reader);
    reader->name = duplicate_string(name);
    reader->descriptor = descriptor;
    reader->line_limit = READER_LINE_MAX;
    text_extend(&reader->buffer, 0);
    return reader;
}

/* Converts the end of the buffer, from offset `from`, to UTF-8. */
static void decode(struct reader *reader, size_t from) {
    struct text *raw = &reader->undecoded, *buffer = &reader->buffer;
    text_add_bytes(raw, buffer->bytes + from, buffer->length - from);
    text_truncate(buffer, from);
    size_t used;
    if (!decode_bytes(reader->encoding, text_string(raw), raw->length, buffer, &used)) {
        reader->failure = "the file starts as UTF-16 but is not valid UTF-16: save it as UTF-8";
        reader->ended = true;
    }
    text_drop(raw, used);
}

static void detect_encoding(struct reader *reader) {
    const struct text *buffer = &reader->buffer;
    if (buffer->length == 1 && (uint8_t)buffer->bytes[0] >= 0xFE && !reader->ended)
        return; /* perhaps half of a byte-order mark */
    reader->encoding_known = true;
    reader->encoding = decode_detect(buffer->bytes, buffer->length);
    if (reader->encoding != ENCODING_UTF8)
        decode(reader, 0);
}

static bool wait_for_input(const struct reader *reader, int milliseconds) {
    struct pollfd input = {.fd = reader->descriptor, .events = POLLIN};
    return poll(&input, 1, milliseconds) != 0;
}

/* Discards the bytes already consumed, and reads one more block. */
static void fill_buffer(struct reader *reader) {
    struct text *buffer = &reader->buffer;
    text_drop(buffer, reader->next);
    const size_t kept = buffer->length;
    reader->next = 0;
    if (reader->stalled && !wait_for_input(reader, 0))
        reader->stalled();

    char *room = text_extend(buffer, BLOCK_BYTES);
    ssize_t count;
    while ((count = read(reader->descriptor, room, BLOCK_BYTES)) < 0 &&
           (errno == EINTR || errno == EAGAIN))
        wait_for_input(reader, -1);
    if (count < 0)
        reader->failure = strerror(errno);
    reader->ended = count <= 0;
    text_truncate(buffer, kept + MAX(count, 0));
    if (reader->encoding != ENCODING_UTF8)
        decode(reader, kept);
    else if (!reader->encoding_known)
        detect_encoding(reader);
}

struct reader *reader_open(const char *path, struct error *error) {
    return guard_input(path, error) ? reader_open_unguarded(path, error) : NULL;
}

struct reader *reader_open_unguarded(const char *path, struct error *error) {
    if (strcmp(path, "-") == 0)
        return reader_new("stdin", STDIN_FILENO);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    if (fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(descriptor);
        error_set(error, "%s: this is a folder, not a file", path);
        return NULL;
    }
    return reader_new(path, descriptor);
}

struct reader *reader_from_bytes(const char *name, const void *bytes, size_t length) {
    struct reader *reader = reader_new(name, -1);
    text_add_bytes(&reader->buffer, bytes, length);
    reader->ended = true;
    detect_encoding(reader);
    return reader;
}

void reader_close(struct reader *reader) {
    if (!reader)
        return;
    if (reader->descriptor > STDIN_FILENO)
        close(reader->descriptor);
    text_free(&reader->buffer);
    text_free(&reader->undecoded);
    free(reader->name);
    free(reader);
}

/* The newline of a CRLF may come in a later block than its carriage return. */
static void skip_lf_after_cr(struct reader *reader) {
    if (reader->after_cr && reader->next < reader->buffer.length) {
        reader->next += reader->buffer.bytes[reader->next] == '\n';
        reader->after_cr = false;
    }
}

/* The buffered length of the next line, whose first `length` bytes have already been scanned. */
static size_t measure_line(struct reader *reader, size_t length) {
    skip_lf_after_cr(reader);
    const char *start = reader->buffer.bytes + reader->next;
    const size_t left = reader->buffer.length - reader->next;
    while ((length += strcspn(start + length, "\r\n")) < left && start[length] == '\0')
        length++;
    return length;
}

static bool has_whole_line(const struct reader *reader, size_t length) {
    return reader->ended || reader->next + length < reader->buffer.length;
}

/* Whether the line is all ASCII and free of NULs, as nearly every line is. Tests eight bytes
 * at a time: subtracting 1 from a NUL sets its high bit. */
static bool is_plain_ascii(const struct line *line) {
    uint64_t flags = 0, word;
    size_t at = 0;
    for (; at + sizeof word <= line->length; at += sizeof word) {
        memcpy(&word, line->text + at, sizeof word);
        flags |= word | (word - 0x0101010101010101);
    }
    for (; at < line->length; at++)
        flags |= (uint8_t)line->text[at] | (uint8_t)(line->text[at] - 1);
    return !(flags & 0x8080808080808080);
}

/* A crash can leave NULs in a text file, but not the other control bytes of a binary file. */
static bool looks_binary(const struct reader *reader) {
    const char *at = reader->buffer.bytes + reader->next;
    const size_t length = MIN(reader->buffer.length - reader->next, 4096);
    if (!memchr(at, '\0', length))
        return false;
    for (size_t i = 0; i < length; i++)
        if (at[i] > 0 && at[i] < '\t')
            return true;
    return !memchr(at, '\n', length);
}

enum read_status reader_abandon(struct reader *reader, struct error *error) {
    reader->ended = true;
    reader->unread = false;
    reader->failure = NULL;
    reader->next = reader->buffer.length;
    return reader_locate_error(reader, error);
}

enum read_status reader_line(struct reader *reader, struct line *line, struct error *error) {
    if (reader->unread) {
        reader->unread = false;
        reader->line_number++;
        *line = reader->last;
        return READ_OK;
    }
    size_t length = measure_line(reader, 0);
    while (!has_whole_line(reader, length) && length <= reader->line_limit) {
        fill_buffer(reader);
        length = measure_line(reader, length);
    }
    if (reader->line_number == 0 && looks_binary(reader)) {
        error_set(error, "this is a binary file, not plain text");
        return reader_abandon(reader, error);
    }
    if (reader->next == reader->buffer.length) {
        if (!reader->failure)
            return READ_END;
        error_set(error, "%s", reader->failure);
        return reader_abandon(reader, error);
    }
    if (reader->uncounted)
        reader->uncounted--;
    else
        reader->line_number++;
    if (length > reader->line_limit) {
        error_set(error, "the line is longer than the limit of %zu bytes", reader->line_limit);
        return reader_abandon(reader, error);
    }

    *line = (struct line){.text = reader->buffer.bytes + reader->next, .length = length};
    reader->after_cr = line->text[length] == '\r';
    reader->next = MIN(reader->next + length + 1, reader->buffer.length);
    if (length && line->text[length - 1] == '\x1A') /* DOS ends a file with Ctrl-Z */
        line->length--;
    line->text[line->length] = '\0';
    if (!is_plain_ascii(line)) {
        if (strlen(line->text) < line->length) {
            error_set(error, "the line holds NUL bytes, so it is not plain text");
            return reader_locate_error(reader, error);
        }
        if (!reader->keeps_spaces)
            line->length = decode_spaces(line->text);
    }
    reader->last = *line;
    return READ_OK;
}

void reader_unread(struct reader *reader) {
    reader->unread = true;
    reader->line_number--;
}

void reader_unread_from(struct reader *reader, const char *rest) {
    const size_t used = rest - reader->last.text;
    reader->last.text += used;
    reader->last.length -= used;
    reader_unread(reader);
}

bool reader_rest(struct reader *reader, size_t limit, struct text *out, struct error *error) {
    const size_t start = out->length;
    struct line line;
    enum read_status status;
    while ((status = reader_line(reader, &line, error)) == READ_OK) {
        if (out->length - start + line.length > limit)
            return fail(error, "%s: the file is larger than the limit of %zu bytes", reader->name,
                        limit);
        text_add_bytes(out, line.text, line.length);
        text_add_char(out, '\n');
    }
    return status == READ_END;
}

bool read_text_file(const char *path, size_t limit, struct text *out, struct error *error) {
    struct reader *reader = reader_open(path, error);
    const bool ok = reader && reader_rest(reader, limit, out, error);
    reader_close(reader);
    if (!ok)
        text_free(out);
    return ok;
}

const char *reader_name(const struct reader *reader) {
    return reader->name;
}

uint64_t reader_line_number(const struct reader *reader) {
    return reader->line_number;
}

enum read_status reader_locate_error(const struct reader *reader, struct error *error) {
    error_locate(error, reader->name, reader->line_number);
    return READ_BAD;
}

void reader_keep_spaces(struct reader *reader) {
    reader->keeps_spaces = true;
}

void reader_limit_lines(struct reader *reader, size_t bytes) {
    reader->line_limit = bytes;
}

void reader_on_stall(struct reader *reader, void (*stalled)(void)) {
    reader->stalled = stalled;
}

bool reader_ready(struct reader *reader, int milliseconds) {
    return reader->unread || has_whole_line(reader, measure_line(reader, 0)) ||
           wait_for_input(reader, milliseconds);
}

/* Puts an unread line back before the bytes that follow it. It may have become shorter. */
static void restore_line(struct reader *reader) {
    char *end = reader->buffer.bytes + reader->next;
    const size_t length = strlen(reader->last.text);
    if (reader->last.text + length < end)
        *--end = reader->after_cr ? '\r' : '\n';
    memmove(end - length, reader->last.text, length);
    reader->next = end - length - reader->buffer.bytes;
    reader->unread = reader->after_cr = false;
}

void reader_push_back(struct reader *reader, struct text *lines, bool were_read) {
    uint64_t count = 0;
    for (size_t i = 0; i < lines->length; i++)
        count += lines->bytes[i] == '\n';
    if (were_read)
        reader->line_number -= count;
    else
        reader->uncounted += count;
    if (reader->unread)
        restore_line(reader);
    skip_lf_after_cr(reader);
    if (reader->after_cr && lines->length) /* the newline of a CRLF may be still to come */
        lines->bytes[lines->length - 1] = '\r';
    reader->after_cr &= lines->length == 0;
    if (lines->length > reader->next) { /* there is no room before the unread bytes */
        const size_t left = reader->buffer.length - reader->next;
        text_extend(&reader->buffer, lines->length - reader->next);
        memmove(reader->buffer.bytes + lines->length, reader->buffer.bytes + reader->next, left);
        reader->next = lines->length;
    }
    reader->next -= lines->length;
    memcpy(reader->buffer.bytes + reader->next, text_string(lines), lines->length);
}

size_t reader_peek(struct reader *reader, size_t wanted, const char **bytes) {
    if (reader->unread)
        restore_line(reader);
    skip_lf_after_cr(reader);
    while (!reader->ended && reader->buffer.length - reader->next < wanted) {
        fill_buffer(reader);
        skip_lf_after_cr(reader);
    }
    *bytes = reader->buffer.bytes + reader->next;
    return reader->buffer.length - reader->next;
}

void reader_skip(struct reader *reader, size_t bytes, uint64_t lines) {
    reader->next += bytes;
    reader->line_number += lines;
}
