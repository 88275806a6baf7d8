#include "core/record/fields.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "base/title.h"

enum { RECORD_BYTES_MAX = 64 << 20, TITLE_WORD_MAX = 30 };

static size_t key_length(const char *line) {
    size_t length = isalpha((unsigned char)*line) || *line == '%';
    while (length && (isalnum((unsigned char)line[length]) || line[length] == '_'))
        length++;
    return line[length] == ':' ? length : 0;
}

static bool is_game_field(const char *line) {
    return (*line | ('a' - 'A')) == 'g' && strncasecmp(line, "game:", 5) == 0;
}

bool fields_start_at(const char *line) {
    line = skip_space(line);
    return is_game_field(line) || (key_length(line) && !isupper((unsigned char)*line));
}

/* Appends to the last value, before its terminating NUL. */
static void extend_value(struct fields *fields, const char *separator, const char *more) {
    text_truncate(&fields->bytes, fields->bytes.length - 1);
    text_add(&fields->bytes, separator);
    text_add_bytes(&fields->bytes, more, strlen(more) + 1);
}

/* In recutils a trailing backslash continues a line, and "+" starts a new line of the value. */
static bool parse_line(struct fields *fields, char *line, bool *continues) {
    const size_t length = strlen(line);
    const bool continued = *continues;
    *continues = length > 0 && line[length - 1] == '\\';
    if (*continues)
        line[length - 1] = '\0';
    else
        trim(line);
    const char *start = skip_space(line);
    const size_t key = key_length(start);
    if (continued) {
        extend_value(fields, "", line);
    } else if (*start == '+' && fields->bytes.length) {
        extend_value(fields, "\n", start + 1 + (start[1] == ' '));
    } else if (key) {
        text_add_bytes(&fields->bytes, start, key);
        text_repeat(&fields->bytes, '\0', 2);
        extend_value(fields, "", skip_space(start + key + 1));
    } else {
        *continues = false;
        return *start == '#';
    }
    return true;
}

static bool add_line(struct fields *fields, struct line line, bool *continues,
                     struct error *error) {
    if (fields->source.length + line.length > RECORD_BYTES_MAX)
        return fail(error, "the record is larger than the limit of %d bytes", RECORD_BYTES_MAX);
    text_add_bytes(&fields->source, line.text, line.length);
    text_add_char(&fields->source, '\n');
    if (!parse_line(fields, line.text, continues))
        return fail(error, "'%.40s' is not a line of a record, which is 'key: value'",
                    skip_space(line.text));
    return true;
}

/* Reads up to a blank line or, if a record was cut short, up to the next `game` field. After a bad
 * line it keeps reading to the same point, and reports the first error. */
static enum read_status read_block(struct reader *reader, struct fields *fields,
                                   struct error *error) {
    uint64_t bad_lines = 0, last_bad_line = 0;
    struct error later_error;
    struct line line;
    fields_clear(fields);
    for (bool continues = false;;) {
        struct error *line_error = bad_lines ? &later_error : error;
        enum read_status status = reader_line(reader, &line, line_error);
        const char *start = status == READ_OK ? skip_space(line.text) : "?";
        const bool begun = fields->bytes.length || bad_lines;
        if (status == READ_END || (begun && !*start))
            break;
        if (is_game_field(start) && (bad_lines || fields_get(fields, "game"))) {
            reader_unread(reader);
            break;
        }
        if (!begun)
            fields->line_number = reader_line_number(reader);
        if (*start && status == READ_OK && !add_line(fields, line, &continues, line_error))
            status = reader_locate_error(reader, line_error);
        if (status == READ_BAD) {
            bad_lines++;
            last_bad_line = reader_line_number(reader);
        }
    }
    if (bad_lines > 1)
        error_set(error, "%s (skipped up to line %" PRIu64 ")", error->cause, last_bad_line);
    if (bad_lines)
        return READ_BAD;
    return fields->bytes.length ? READ_OK : READ_END;
}

/* Positions have long runs without a space, or start as "AS,2C/TD" and "bankroll=100" do. */
static bool resembles_position(const char *line, const void *context) {
    (void)context;
    if (isalnum((unsigned char)*line) && strcspn(line, "/=") < strcspn(line, " \t\n"))
        return true;
    for (char word[TITLE_WORD_MAX + 2]; scan_word(&line, ",;_", word, sizeof word);)
        if (strlen(word) > TITLE_WORD_MAX && isascii(*word))
            return true;
    return false;
}

bool fields_is_title(const char *line) {
    return is_title_line(line, (struct title_rules){.is_data = resembles_position});
}

/* Whether a bad block is one title on the file's first line. It is skipped if a record follows. */
static bool is_title_block(const struct fields *fields) {
    const char *source = text_string(&fields->source);
    return fields->line_number == 1 && !fields->bytes.length && fields_is_title(source) &&
           strchr(source, '\n')[1] == '\0';
}

enum read_status fields_read(struct reader *reader, struct fields *fields, struct error *error) {
    reader_limit_lines(reader, RECORD_BYTES_MAX);
    enum read_status status = read_block(reader, fields, error);
    const bool has_title = status == READ_BAD && is_title_block(fields);
    if (has_title)
        status = read_block(reader, fields, error);
    while (status == READ_OK && fields->bytes.bytes[0] == '%') /* a recutils descriptor */
        status = read_block(reader, fields, error);
    return status == READ_END && has_title ? READ_BAD : status;
}

bool fields_next(const struct fields *fields, const char **key, const char **value) {
    *key = *key ? *value + strlen(*value) + 1 : text_string(&fields->bytes);
    if (*key >= text_string(&fields->bytes) + fields->bytes.length)
        return false;
    *value = *key + strlen(*key) + 1;
    return true;
}

const char *fields_get(const struct fields *fields, const char *wanted) {
    for (const char *key = NULL, *value = NULL; fields_next(fields, &key, &value);)
        if (strcasecmp(key, wanted) == 0)
            return value;
    return NULL;
}

const char *fields_text(const struct fields *fields, const char *wanted) {
    const char *value = fields_get(fields, wanted);
    return value ? value : "";
}

void fields_add(struct fields *fields, const char *key, const char *value) {
    text_add_bytes(&fields->bytes, key, strlen(key) + 1);
    text_add_printable(&fields->bytes, value, strlen(value), "\n");
    text_add_char(&fields->bytes, '\0');
}

void fields_remove(struct fields *fields, const char *unwanted) {
    struct fields kept = {0};
    for (const char *key = NULL, *value = NULL; fields_next(fields, &key, &value);)
        if (strcasecmp(key, unwanted) != 0)
            fields_add(&kept, key, value);
    text_free(&fields->bytes);
    fields->bytes = kept.bytes;
}

void fields_clear(struct fields *fields) {
    text_truncate(&fields->bytes, 0);
    text_truncate(&fields->source, 0);
}

void fields_add_line(struct text *out, const char *key, const char *value) {
    text_add(out, key);
    text_add_char(out, ':');
    for (;; value++) {
        const size_t length = strcspn(value, "\n");
        text_add_bytes(out, " ", length > 0);
        text_add_printable(out, value, length, "");
        if (length && value[length - 1] == '\\') /* which would continue the line */
            text_add_char(out, ' ');
        text_add_char(out, '\n');
        value += length;
        if (!*value)
            return;
        text_add_char(out, '+');
    }
}

void fields_free(struct fields *fields) {
    text_free(&fields->bytes);
    text_free(&fields->source);
}
