#include "core/record/positions.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/csv.h"
#include "base/parse.h"
#include "core/record/text.h"

enum { POSITION_BYTES_MAX = 1 << 16, TITLE_LINES_MAX = 3 };

static bool is_blank(const char *line) {
    return line[strspn(line, " \t,;\"")] == '\0'; /* includes a spreadsheet's empty row */
}

/* A game that reads its own entries also decides what its comments and empty rows are. */
static bool is_filler(const struct game *game, const char *line) {
    line = skip_space(line);
    if (game->read_entry)
        return *line == '\0';
    return is_blank(line) || starts_comment(line) || strchr(";`", *line);
}

enum read_status positions_refuse(const struct position_reader *positions, uint64_t at_fault,
                                  uint64_t last_used, struct error *error) {
    if (last_used > at_fault)
        error_set(error, "%s (skipped up to line %" PRIu64 ")", error->cause, last_used);
    error_locate(error, reader_name(positions->reader), at_fault);
    return READ_BAD;
}

/* Adds a line to the entry so far, and passes the whole entry to the game. */
static enum reading add_line(struct position_reader *positions, const char *line, size_t length,
                             struct error *error) {
    struct text *lines = &positions->lines;
    if (lines->length + length > POSITION_BYTES_MAX) {
        error_set(error, "this is far longer than any position");
        return READING_BAD;
    }
    text_add_bytes(lines, "\n", lines->length > 0);
    text_add_bytes(lines, line, length);
    return positions->game->read(positions->state, &positions->rules, text_string(lines), error);
}

/* Tries the first column of a -solve tool's line or a spreadsheet's row. Commas and single tabs may
 * be part of a position, so only a quoted column is split as CSV. If the game does not recognise
 * the column, the position may be spread over several, so this tries the whole line. */
static enum reading read_first_line(struct position_reader *positions, struct line line,
                                    struct error *error) {
    const char *quote = *line.text == '"' ? strchr(line.text + 1, '"') : NULL;
    const char *tab = strchr(line.text, '\t'), *column = line.text;
    struct csv_row row = {0};
    size_t length = line.length;
    if (quote) {
        csv_split(&row, line.text, quote[1] == ';' || quote[1] == '\t' ? quote[1] : ',');
        column = csv_field(&row, 0);
        length = strlen(column);
    } else if (tab && tab > column && strchr(tab + 1, '\t')) {
        length = tab - column;
    } else {
        while (length > 0 && strchr(",;", column[length - 1])) /* empty cells that pad the row */
            length--;
    }
    text_truncate(&positions->lines, 0);
    const enum reading reading = add_line(positions, column, length, error);
    csv_row_free(&row);
    if (reading != READING_UNRECOGNISED || length == line.length)
        return reading;
    text_truncate(&positions->lines, 0);
    return add_line(positions, line.text, line.length, error);
}

/* Whether a line that is met inside a diagram is certainly the start of another entry: a record,
 * one of the game's notations, or a position exactly as the game writes it. */
static bool interrupts_diagram(const struct position_reader *positions, const char *line) {
    const struct game *game = positions->game;
    struct text written = {0};
    struct error ignored;
    if (starts_with(line, "game:"))
        return true;
    for (const struct entry_format *format = game->notations; format && format->fits; format++)
        if (format->fits(game, line))
            return true;
    if (*line == ' ' ||
        game->read(positions->state, &positions->rules, line, &ignored) != READING_DONE)
        return false;
    game->write(positions->state, POSITION_LINE, &written);
    const bool is_position = starts_with(line, written.bytes);
    text_free(&written);
    return is_position;
}

/* Reads the rest of a diagram; on entry, the error says what is missing. A diagram may continue
 * past a blank line, which may be an empty row. A bad diagram ends at a blank line. */
static enum read_status read_diagram(struct position_reader *positions, struct error *error) {
    uint64_t at_fault = positions->line_number, last_used = at_fault;
    size_t last_length = positions->lines.length;
    enum reading reading = READING_MORE;
    struct error next_error;
    struct line line;
    enum read_status status;
    while ((status = reader_line(positions->reader, &line, &next_error)) == READ_OK) {
        const uint64_t number = reader_line_number(positions->reader);
        if (is_blank(line.text) && reading == READING_MORE)
            continue;
        const bool is_another_row = reading == READING_MORE && line.length == last_length;
        if (is_blank(line.text) || (!is_another_row && interrupts_diagram(positions, line.text)))
            break;
        last_length = line.length;
        if (reading == READING_MORE) {
            reading = add_line(positions, line.text, line.length, &next_error);
            if (reading == READING_DONE)
                return READ_OK;
            if (reading != READING_MORE && number > last_used + 1)
                break; /* the diagram was cut short, and this line starts the next entry */
            *error = next_error;
            at_fault = number;
        }
        last_used = number;
    }
    if (status == READ_OK)
        reader_unread(positions->reader);
    if (status != READ_BAD)
        return positions_refuse(positions, at_fault, last_used, error);
    *error = next_error;
    return READ_BAD;
}

static void begin_record(const struct position_reader *positions, struct record *record) {
    record_begin(record, positions->game, &positions->rules, positions->state, 0);
    record->has_seed = false;
}

/* A title starts with a word, and has none of the game's syntax. */
static bool is_title(const char *line, enum reading reading) {
    const char *start = line + strspn(line, " \t\"");
    return reading == READING_UNRECOGNISED &&
           (isalpha((unsigned char)*start) || !isascii(*start)) && fields_is_title(start);
}

static enum read_status read_position(struct position_reader *positions, struct record *record,
                                      struct error *error) {
    struct line line;
    reader_line(positions->reader, &line, error);
    const enum reading reading = read_first_line(positions, line, error);
    if (reading != READING_DONE && reading != READING_MORE) {
        positions->met_title = !positions->count && is_title(line.text, reading);
        return reader_locate_error(positions->reader, error);
    }
    if (reading == READING_MORE && read_diagram(positions, error) != READ_OK)
        return READ_BAD;
    begin_record(positions, record);
    return READ_OK;
}

static enum read_status read_puzzle(struct position_reader *positions, struct record *record,
                                    struct error *error) {
    const struct game *game = positions->game;
    if (positions->sheet && game->read_sheet)
        return game->read_sheet(positions->reader, positions->sheet, error);
    const enum read_status status =
        game->read_entry(positions->reader, &positions->rules, positions->state, error);
    if (status == READ_OK)
        begin_record(positions, record);
    return status;
}

enum read_status positions_read_record(struct position_reader *positions, struct record *record,
                                       struct error *error) {
    const struct fields *fields = &positions->fields;
    positions->from_record = true;
    const enum read_status status = fields_read(positions->reader, &positions->fields, error);
    if (status != READ_OK)
        return status;
    positions->line_number = fields->line_number;
    const char *name = fields_text(fields, "game");
    const struct game *game = positions->find_game ? positions->find_game(name) : positions->game;
    if (game && record_from_fields(record, game, fields, error))
        return READ_OK;
    if (!game && record_check_header(fields, error))
        error_set(error, "there is no game called '%.40s'", name);
    error_locate(error, reader_name(positions->reader), fields->line_number);
    return READ_BAD;
}

static bool fits_record(const struct game *game, const char *line) {
    (void)game;
    return fields_start_at(line);
}

/* A line of -f tsv or -f json, which might otherwise pass for a title or for its first position. */
static bool fits_result(const struct game *game, const char *line) {
    if (*line == '{')
        return starts_with(line, "{\"game\": ");
    return *line == *game->name && starts_with(line, game->name) &&
           line[strlen(game->name)] == '\t';
}

static enum read_status refuse_result(struct position_reader *positions, struct record *record,
                                      struct error *error) {
    (void)record;
    reader_line(positions->reader, &(struct line){0}, error);
    error_set(error, "a result in TSV or JSON cannot be read back: write it with -f record");
    return reader_locate_error(positions->reader, error);
}

static bool fits_puzzle(const struct game *game, const char *line) {
    (void)line;
    return game->read_entry != NULL;
}

/* The game's notations are asked first, and then these. The last takes whatever is left. */
static const struct entry_format formats[] = {
    {.fits = fits_record, .read = positions_read_record, .has_moves = true},
    {.fits = fits_result, .read = refuse_result},
    {.fits = fits_puzzle, .read = read_puzzle},
    {.read = read_position},
};

static const struct entry_format *choose_format(const struct game *game, const char *line) {
    const struct entry_format *format;
    for (format = game->notations; format && format->fits; format++)
        if (format->fits(game, line))
            return format;
    for (format = formats; format->fits && !format->fits(game, line);)
        format++;
    return format;
}

static enum read_status read_entry(struct position_reader *positions, struct record *record,
                                   struct error *error) {
    struct line line;
    positions->met_title = false;
    do {
        const enum read_status status = reader_line(positions->reader, &line, error);
        if (status != READ_OK)
            return status;
    } while (is_filler(positions->game, line.text));
    const struct entry_format *format = choose_format(positions->game, line.text);
    positions->line_number = reader_line_number(positions->reader);
    positions->from_record = format->has_moves;
    reader_unread(positions->reader);
    return format->read(positions, record, error);
}

enum read_status positions_read(struct position_reader *positions, struct record *record,
                                struct error *error) {
    positions->state = game_copy(positions->game, NULL);
    enum read_status status = read_entry(positions, record, error);
    for (int titles = 0; positions->met_title && titles < TITLE_LINES_MAX; titles++) {
        struct error next_error;
        status = read_entry(positions, record, &next_error);
        if (status == READ_BAD && (!positions->met_title || titles + 1 == TITLE_LINES_MAX))
            *error = next_error;
        if (status == READ_END) /* no entry follows, so the first line was not a title */
            status = READ_BAD;
    }
    positions->count += status != READ_END;
    free(positions->state);
    return status;
}

void positions_free(struct position_reader *positions) {
    fields_free(&positions->fields);
    text_free(&positions->lines);
}

bool positions_read_text(const struct game *game, const struct rules *rules, const char *text,
                         struct record *record, struct error *error) {
    struct position_reader positions = {
        .game = game, .rules = *rules, .reader = reader_from_bytes("", text, strlen(text))};
    const enum read_status status = positions_read(&positions, record, error);
    if (status == READ_END)
        error_set(error, "the position is empty");
    else if (status != READ_OK) /* drop the location: the caller knows where the text came from */
        error_set(error, "%s", error->cause + strspn(error->cause, ":0123456789") + 1);
    reader_close(positions.reader);
    positions_free(&positions);
    return status == READ_OK;
}

bool position_from_text(const struct game *game, const struct rules *rules, const char *text,
                        void *state, struct error *error) {
    struct record record = {0};
    const bool is_read = positions_read_text(game, rules, text, &record, error);
    if (is_read)
        memcpy(state, record.state, game->state_size);
    record_free(&record);
    return is_read;
}
