#include "core/record/positions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "core/puzzle_controls.h"

enum { POSITION_BYTES_MAX = 1 << 16, TITLE_LINES_MAX = 3 };

static bool is_blank(const char *line) {
    return line[strspn(line, " \t,;\"")] == '\0'; /* a spreadsheet's empty row too */
}

static bool is_comment(const struct game *game, const char *line) {
    line = skip_space(line);
    return !game->is_puzzle &&
           (starts_comment(line) || strchr(";`", *line)); /* a maze starts with # */
}

/* Steps over blank lines and comments, to the first line that says something. */
static enum read_status next_line(const struct positions *positions, struct line *line,
                                  struct error *error) {
    enum read_status status;
    while ((status = reader_line(positions->reader, line, error)) == READ_OK &&
           (is_blank(line->text) || is_comment(positions->game, line->text)))
        continue;
    return status;
}

/* A spreadsheet splits a position at its commas, and may save the cells quoted, or parted by tabs
 * or semicolons. */
static void join_cells(char *line) {
    char *out = line;
    for (const char *at = line; *at; at++)
        if (*at != '"')
            *out++ = *at == ';' || *at == '\t' ? ',' : *at;
    *out = '\0';
}

/* A spreadsheet fills out each row to the length of the longest. */
static void drop_empty_cells(char *line) {
    for (size_t length = strlen(line); length > 0 && strchr(",;", line[length - 1]);)
        line[--length] = '\0';
}

/* Leaves the position alone, from a line of a -solve tool or a row of a spreadsheet. */
static const char *first_column(char *line) {
    const size_t quoted = *line == '"', cell = strspn(line + quoted, "0123456789");
    if (cell > 0 && line[quoted + cell] && strchr("\";\t", line[quoted + cell]) &&
        strchr(line, '/'))
        join_cells(line);
    drop_empty_cells(line);
    char *quote = *line == '"' ? strchr(line + 1, '"') : NULL, *tab = strchr(line, '\t');
    if (quote)
        *quote = '\0';
    else if (tab && tab > line && strchr(tab + 1, '\t'))
        *tab = '\0';
    return quote ? line + 1 : line;
}

static enum reading offer(struct positions *positions, const char *line, void *state,
                          struct error *error) {
    struct text *lines = &positions->lines;
    if (lines->length + strlen(line) > POSITION_BYTES_MAX) {
        error_set(error, "this is far longer than any position");
        return READING_BAD;
    }
    text_add(lines, lines->length ? "\n" : "");
    text_add(lines, line);
    const enum reading reading =
        positions->game->read(state, &positions->rules, text_string(lines), error);
    return reading == READING_UNRECOGNISED ? READING_BAD : reading;
}

/* A one-line position that is bad spoils only its line; a bad diagram, all up to a blank line.
 * A diagram may go on past a blank line, as an empty row of Dots is one. */
static enum read_status read_bare(struct positions *positions, struct line line, void *state,
                                  struct error *error) {
    struct reader *reader = positions->reader;
    struct error later;
    text_cut(&positions->lines, 0);
    if (positions->game->is_puzzle) {
        reader_unread(reader);
        return positions->game->read_entry(reader, &positions->rules, state, error);
    }
    enum reading reading = offer(positions, first_column(line.text), state, error);
    const bool is_diagram = reading == READING_MORE;
    uint64_t blamed = positions->line_number;
    enum read_status status = READ_OK;
    for (bool after_blank = false;
         reading == READING_MORE && (status = reader_line(reader, &line, &later)) == READ_OK;
         after_blank = is_blank(line.text)) {
        if (is_blank(line.text))
            continue;
        const enum reading next = offer(positions, line.text, state, &later);
        if (next == READING_BAD && after_blank) {
            reader_unread(reader);
            break;
        }
        reading = next;
        *error = later;
        blamed = reader_line_number(reader);
    }
    if (reading == READING_DONE)
        return READ_OK;
    if (status == READ_BAD)
        *error = later;
    else
        error_locate(error, reader_name(reader), blamed);
    while (is_diagram && (reading == READING_BAD || status == READ_BAD) &&
           reader_line(reader, &line, &later) == READ_OK && !is_blank(line.text))
        continue;
    return READ_BAD;
}

/* Words, rather than a spoiled position: it starts with two letters, and has none of the signs
 * that positions are made of. */
static bool looks_like_title(const char *text) {
    text = skip_space(text);
    return isalpha((unsigned char)text[0]) && isalpha((unsigned char)text[1]) &&
           strspn(text, "XOxo") < 2 && !strpbrk(text, "/|=\n");
}

static bool starts_record(const char *line) {
    line = skip_space(line);
    return fields_start_at(line) &&
           (!isupper((unsigned char)*line) || !strncasecmp(line, "game:", 5));
}

static enum read_status read_record(struct positions *positions, struct record *record,
                                    struct error *error) {
    reader_unread(positions->reader);
    const enum read_status status = fields_read(positions->reader, &positions->fields, error);
    if (status != READ_OK || record_from_fields(record, positions->game, &positions->fields, error))
        return status;
    error_locate(error, reader_name(positions->reader), positions->fields.line_number);
    return READ_BAD;
}

enum read_status positions_read(struct positions *positions, struct record *record,
                                struct error *error) {
    void *state = game_copy(positions->game, NULL);
    enum read_status status;
    struct error title;
    struct line line;
    int titles = 0;
    while ((status = next_line(positions, &line, error)) == READ_OK) {
        positions->line_number = reader_line_number(positions->reader);
        positions->from_record = starts_record(line.text);
        if (positions->from_record) {
            status = read_record(positions, record, error);
            break;
        }
        status = read_bare(positions, line, state, error);
        if (status == READ_OK) {
            record_begin(record, positions->game, &positions->rules, state, 0);
            record->has_seed = false;
        }
        if (status == READ_OK || positions->count > 0 || titles == TITLE_LINES_MAX ||
            !looks_like_title(text_string(&positions->lines)))
            break;
        if (titles++ == 0)
            title = *error;
    }
    if (status == READ_END && titles > 0) { /* with no position after it, that was no title */
        *error = title;
        status = READ_BAD;
    }
    positions->count += status != READ_END;
    free(state);
    return status;
}

void positions_free(struct positions *positions) {
    fields_free(&positions->fields);
    text_free(&positions->lines);
}

bool position_from_text(const struct game *game, const struct rules *rules, const char *text,
                        void *state, struct error *error) {
    struct positions positions = {game, *rules, reader_from_bytes("", text, strlen(text))};
    struct record record = {0};
    const enum read_status status = positions_read(&positions, &record, error);
    if (status == READ_OK)
        memcpy(state, record.state, game->state_size);
    else if (status == READ_END)
        error_set(error, "the position is empty");
    else /* the caller knows better where the text came from */
        error_set(error, "%s", error->cause + strspn(error->cause, ":0123456789") + 1);
    record_free(&record);
    reader_close(positions.reader);
    positions_free(&positions);
    return status == READ_OK;
}
