#include "core/record/positions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "base/title.h"
#include "core/record/text.h"

enum { POSITION_BYTES_MAX = 1 << 16, TITLE_LINES_MAX = 3 };

static bool is_blank(const char *line) {
    return line[strspn(line, " \t,;\"")] == '\0'; /* includes a spreadsheet's empty row */
}

/* A game that reads its own entries also decides what its comments are. */
static bool is_comment(const struct game *game, const char *line) {
    line = skip_space(line);
    return !game->read_entry && (starts_comment(line) || strchr(";`", *line));
}

/* Reads the next line that is neither blank nor a comment. */
static enum read_status next_line(const struct position_reader *positions, struct line *line,
                                  struct error *error) {
    enum read_status status;
    while ((status = reader_line(positions->reader, line, error)) == READ_OK)
        if (!is_blank(line->text) && !is_comment(positions->game, line->text))
            break;
    return status;
}

/* Finds the first column of a -solve tool's line or a spreadsheet's row, and returns its length.
 * Commas and single tabs may be part of a position, so this is not a CSV split. */
static size_t first_column(const char *line, const char **start) {
    const char *quote = *line == '"' ? strchr(line + 1, '"') : NULL;
    const char *tab = strchr(line, '\t');
    *start = quote ? line + 1 : line;
    if (quote)
        return quote - *start;
    if (tab && tab > line && strchr(tab + 1, '\t'))
        return tab - line;
    size_t length = strlen(line);
    while (length > 0 && strchr(",;", line[length - 1])) /* empty cells that pad the row */
        length--;
    return length;
}

/* Adds a line to the entry so far, and passes the whole entry to the game. */
static enum reading add_line(struct position_reader *positions, const char *line, size_t length,
                             void *state, struct error *error) {
    struct text *lines = &positions->lines;
    if (lines->length + length > POSITION_BYTES_MAX) {
        error_set(error, "this is far longer than any position");
        return READING_BAD;
    }
    text_add(lines, lines->length ? "\n" : "");
    text_add_bytes(lines, line, length);
    return positions->game->read(state, &positions->rules, text_string(lines), error);
}

/* Tries the line's first column. If the game does not recognise that, the position may be spread
 * over the columns, so it tries the whole line. */
static enum reading read_first_line(struct position_reader *positions, const char *line,
                                    void *state, struct error *error) {
    const char *column;
    const size_t length = first_column(line, &column);
    text_truncate(&positions->lines, 0);
    const enum reading reading = add_line(positions, column, length, state, error);
    if (reading != READING_UNRECOGNISED || length == strlen(line))
        return reading;
    text_truncate(&positions->lines, 0);
    return add_line(positions, line, strlen(line), state, error);
}

static void skip_to_blank_line(struct reader *reader) {
    struct error ignored;
    struct line line;
    while (reader_line(reader, &line, &ignored) == READ_OK && !is_blank(line.text))
        continue;
}

/* Reads the rest of a diagram; on entry, the error says what is missing. A diagram may continue
 * past a blank line, which may be an empty row. A bad diagram is skipped up to a blank line. */
static enum read_status read_diagram(struct position_reader *positions, void *state,
                                     struct error *error) {
    struct reader *reader = positions->reader;
    uint64_t last_used = positions->line_number;
    struct error next_error;
    struct line line;
    enum read_status status;
    for (bool after_blank = false; (status = reader_line(reader, &line, &next_error)) == READ_OK;
         after_blank = is_blank(line.text)) {
        if (is_blank(line.text))
            continue;
        const enum reading reading =
            add_line(positions, line.text, line.length, state, &next_error);
        if (reading == READING_DONE)
            return READ_OK;
        if (reading == READING_MORE) {
            *error = next_error;
            last_used = reader_line_number(reader);
        } else if (after_blank) { /* the diagram was cut short, and this starts the next entry */
            reader_unread(reader);
            break;
        } else {
            status = reader_locate_error(reader, &next_error);
            break;
        }
    }
    if (status == READ_BAD) {
        *error = next_error;
        skip_to_blank_line(reader);
    } else {
        error_locate(error, reader_name(reader), last_used);
    }
    return READ_BAD;
}

/* Reads a position that is not a record. Sets *is_title if it is a bad line that may be a title. */
static enum read_status read_position(struct position_reader *positions, const char *line,
                                      void *state, bool *is_title, struct error *error) {
    if (positions->game->read_entry) {
        reader_unread(positions->reader);
        return positions->game->read_entry(positions->reader, &positions->rules, state, error);
    }
    const enum reading reading = read_first_line(positions, line, state, error);
    if (reading == READING_DONE)
        return READ_OK;
    if (reading == READING_MORE)
        return read_diagram(positions, state, error);
    const char *start = line + strspn(line, " \t\"");
    if (reading == READING_UNRECOGNISED && isalpha((unsigned char)*start))
        *is_title = is_title_line(start, (struct title_rules){0});
    return reader_locate_error(positions->reader, error);
}

enum read_status positions_read_record(struct position_reader *positions, struct record *record,
                                       struct error *error) {
    const struct fields *fields = &positions->fields;
    const enum read_status status = fields_read(positions->reader, &positions->fields, error);
    if (status != READ_OK)
        return status;
    const char *name = fields_text(fields, "game");
    const struct game *game = positions->find_game ? positions->find_game(name) : positions->game;
    if (game && record_from_fields(record, game, fields, error))
        return READ_OK;
    if (!game && record_check_header(fields, error))
        error_set(error, "there is no game called '%.40s'", name);
    error_locate(error, reader_name(positions->reader), fields->line_number);
    return READ_BAD;
}

enum read_status positions_read(struct position_reader *positions, struct record *record,
                                struct error *error) {
    void *state = game_copy(positions->game, NULL);
    enum read_status status;
    struct error title_error;
    struct line line;
    int titles = 0;
    while ((status = next_line(positions, &line, error)) == READ_OK) {
        positions->line_number = reader_line_number(positions->reader);
        positions->from_record = fields_start_at(line.text);
        if (positions->from_record) {
            reader_unread(positions->reader);
            status = positions_read_record(positions, record, error);
            break;
        }
        bool is_title = false;
        status = read_position(positions, line.text, state, &is_title, error);
        if (status == READ_OK) {
            record_begin(record, positions->game, &positions->rules, state, 0);
            record->has_seed = false;
        }
        if (!is_title || positions->count > 0 || titles == TITLE_LINES_MAX)
            break;
        if (titles++ == 0)
            title_error = *error;
    }
    if (status == READ_END && titles > 0) { /* no position followed, so the line was not a title */
        *error = title_error;
        status = READ_BAD;
    }
    positions->count += status != READ_END;
    free(state);
    return status;
}

void positions_free(struct position_reader *positions) {
    fields_free(&positions->fields);
    text_free(&positions->lines);
}

bool position_from_text(const struct game *game, const struct rules *rules, const char *text,
                        void *state, struct error *error) {
    struct position_reader positions = {
        .game = game, .rules = *rules, .reader = reader_from_bytes("", text, strlen(text))};
    struct record record = {0};
    const enum read_status status = positions_read(&positions, &record, error);
    if (status == READ_OK)
        memcpy(state, record.state, game->state_size);
    else if (status == READ_END)
        error_set(error, "the position is empty");
    else /* drop the location: the caller knows where the text came from */
        error_set(error, "%s", error->cause + strspn(error->cause, ":0123456789") + 1);
    record_free(&record);
    reader_close(positions.reader);
    positions_free(&positions);
    return status == READ_OK;
}
