#include "core/record/fields.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"

enum { RECORD_BYTES_MAX = 64 << 20 };

static size_t key_length(const char *line) {
    size_t length = isalpha((unsigned char)*line) || *line == '%';
    while (length && (isalnum((unsigned char)line[length]) || line[length] == '_'))
        length++;
    return line[length] == ':' ? length : 0;
}

bool fields_start_at(const char *line) {
    line = skip_space(line);
    return strncasecmp(line, "game:", 5) == 0 || (key_length(line) && !isupper((uint8_t)*line));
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
    enum read_status status, result = READ_OK;
    struct error line_error;
    struct line line;
    for (bool continues = false; (status = reader_line(reader, &line, &line_error)) != READ_END;) {
        const char *start = status == READ_OK ? skip_space(line.text) : "?";
        const bool begun = fields->bytes.length || result == READ_BAD;
        if (begun && !*start)
            break;
        if (strncasecmp(start, "game:", 5) == 0 &&
            (result == READ_BAD || fields_get(fields, "game"))) {
            reader_unread(reader);
            break;
        }
        if (!begun)
            fields->line_number = reader_line_number(reader);
        if (!*start)
            continue;
        if (status == READ_OK && !add_line(fields, line, &continues, &line_error))
            status = reader_locate_error(reader, &line_error);
        if (status == READ_BAD && result == READ_OK) {
            *error = line_error;
            result = READ_BAD;
        }
    }
    return result == READ_OK && !fields->bytes.length ? READ_END : result;
}

/* Whether a bad block is only the first line of its file. It is skipped if a record follows. */
static bool is_lone_first_line(const struct fields *fields) {
    const char *source = text_string(&fields->source);
    return fields->line_number == 1 && !fields->bytes.length && *source &&
           strchr(source, '\n')[1] == '\0';
}

enum read_status fields_read(struct reader *reader, struct fields *fields, struct error *error) {
    reader_limit_lines(reader, RECORD_BYTES_MAX);
    for (bool after_title = false;; after_title = is_lone_first_line(fields)) {
        fields_clear(fields);
        const enum read_status status = read_block(reader, fields, error);
        if (status == READ_END && after_title)
            return READ_BAD;
        const bool is_descriptor = status == READ_OK && fields->bytes.bytes[0] == '%';
        if (!is_descriptor && !(status == READ_BAD && is_lone_first_line(fields)))
            return status;
    }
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
