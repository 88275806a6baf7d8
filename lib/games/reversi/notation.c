/* Whole games in other programs' notations: PGN, as WTHOR's exports and Edax write it, and GGF, as
 * the Generic Game Server, NBoard and Edax do. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/decode.h"
#include "base/memory.h"
#include "base/parse.h"
#include "games/reversi/reversi.h"

enum { VALUE_BYTES_MAX = 1 << 16, DATE_LENGTH = 10 };

static const char *const passes[] = {"pass", "pa", "ps", "--", NULL};

/* A game that is being read. After an error, reading goes on to find the game's end. */
struct import {
    struct position_reader *positions;
    struct record *record;
    struct error *error;
    uint64_t at_fault, last_used; /* line numbers; `at_fault` is 0 while there is no error */
    bool has_start, has_moves, is_ended;
};

static struct import import_begin(struct position_reader *positions, struct record *record,
                                  struct error *error) {
    record_begin(record, &reversi_game, &positions->rules, NULL, 0);
    record->has_seed = false;
    return (struct import){.positions = positions, .record = record, .error = error};
}

/* Keeps the first error. */
static void import_fail(struct import *import, const struct error *cause) {
    if (import->at_fault)
        return;
    *import->error = *cause;
    import->at_fault =
        MAX(reader_line_number(import->positions->reader), import->positions->line_number);
}

/* Returns false at the end of the input. */
static bool import_line(struct import *import, struct line *line) {
    struct error cause;
    enum read_status status;
    while ((status = reader_line(import->positions->reader, line, &cause)) == READ_BAD)
        import_fail(import, &(struct error){"the line is not plain text"});
    return status == READ_OK;
}

static enum read_status import_end(const struct import *import) {
    if (!import->at_fault)
        return READ_OK;
    return positions_refuse(import->positions, import->at_fault, import->last_used, import->error);
}

/* `mover` is 0 if the notation does not say who moves. Some programs end a game with passes. */
static bool play_move(struct record *record, const char *name, int mover, struct error *error) {
    const bool is_pass = find_word(name, passes) >= 0;
    if (is_pass && record->ending == END_NORMAL)
        return true;
    const int pass = is_pass ? NO_MOVE : game_forced_pass(record->game, record->state);
    if (pass != NO_MOVE)
        record_play(record, pass);
    const int turn = record->game->turn(record->state);
    if (mover && turn == opponent_of(mover))
        return fail(error, "move %zu: '%.40s' is played out of turn", record->move_count + 1, name);
    if (!record_play_name(record, is_pass ? "pass" : name, error))
        return fail(error, "move %zu: %s", record->move_count + 1, error->cause);
    return true;
}

/* Turns "2003.12.15_13:24" into "2003-12-15", and "1977.??.??" into "1977". */
static void shorten_date(char *date) {
    if (strspn(date, "0123456789") != 4)
        return;
    size_t length = strspn(date, "0123456789.-");
    length = MIN(length, DATE_LENGTH);
    while (!isdigit((unsigned char)date[length - 1]))
        length--;
    date[length] = '\0';
    for (char *dot; (dot = strchr(date, '.'));)
        *dot = '-';
}

/* Keeps the players, the event, the date and the stated result, under either notation's names. The
 * result is not checked: programs differ on empty squares, and on whose score comes first. */
static void add_property(struct record *record, const char *name, const char *raw_value) {
    static const char *const names[] = {"Black", "PB", "White",  "PW", "Event", "PC",
                                        "Date",  "DT", "Result", "RE", NULL};
    static const char *const keys[] = {NULL, NULL, "event", "date", "result"};
    const int found = find_word(name, names), index = found / 2;
    char *copy = decode_string(raw_value, ENCODING_WINDOWS_1252), *value = trim(copy);
    const bool is_known = found >= 0 && value[strspn(value, "?*.")] != '\0';
    if (is_known && keys[index] && strcmp(keys[index], "date") == 0)
        shorten_date(value);
    if (is_known && !keys[index] && !record->players[index].length)
        text_add_printable(&record->players[index], value, strlen(value), "");
    else if (is_known && keys[index] && !fields_get(&record->extra, keys[index]))
        fields_add(&record->extra, keys[index], value);
    free(copy);
}

/* Changes the first position, and keeps the properties that came before it. */
static bool set_start(struct import *import, const char *position, struct error *error) {
    struct record *record = import->record;
    if (import->has_moves)
        return fail(error, "the first position comes after a move");
    if (reversi_game.read(record->start, &record->rules, position, error) != READING_DONE)
        return false;
    record_rewind(record, 0);
    import->has_start = true;
    return true;
}

/* PGN: lines of [Name "value"], and then numbered moves, up to a result. */

static const char *tag_value(const char *line) {
    if (!scan_phrase(&line, "[") || !isalpha((unsigned char)*line))
        return NULL;
    line += strcspn(line, " \t\"]");
    return scan_phrase(&line, "\"") ? line : NULL;
}

static bool fits_pgn(const struct game *game, const char *line) {
    (void)game;
    return tag_value(line) != NULL;
}

static bool apply_tag(struct import *import, const char *name, const char *value,
                      struct error *error) {
    add_property(import->record, name, value);
    if (strcasecmp(name, "FEN") != 0 || set_start(import, value, error))
        return true;
    return fail(error, "programs disagree on the colours in a FEN tag: give the first position as "
                       "64 of X, O and -, and the side to move");
}

/* Reads the tags at the start of a line, and returns the rest of it. */
static const char *read_tags(struct import *import, const char *at) {
    struct text value = {0};
    struct error cause;
    for (const char *start; (start = tag_value(at));) {
        char name[32];
        scan_word(&at, "[\"", name, sizeof name);
        fields_add(&import->positions->fields, name, "");
        text_truncate(&value, 0);
        for (at = start; *at && !(*at == '"' && *skip_space(at + 1) == ']'); at++) {
            at += *at == '\\' && at[1];
            text_add_char(&value, *at);
        }
        if (!scan_phrase(&at, "\"") || !scan_phrase(&at, "]"))
            import_fail(import, &(struct error){"a PGN tag must end with \"]"});
        else if (!apply_tag(import, name, text_string(&value), &cause))
            import_fail(import, &cause);
    }
    text_free(&value);
    return at;
}

/* Steps past "*", "1-0", "1/2-1/2" or "34-30". */
static bool scan_result(const char **cursor) {
    const char *at = *cursor;
    uint64_t score;
    if (scan_phrase(cursor, "*") || scan_phrase(cursor, "1/2-1/2"))
        return true;
    if (!scan_number(&at, UINT8_MAX, &score) || *at++ != '-' ||
        !scan_number(&at, UINT8_MAX, &score))
        return false;
    *cursor = at;
    return true;
}

/* Reads a move, and returns the text after it. Moves may be run together, as in "f5d6". */
static const char *read_pgn_move(struct import *import, const char *at) {
    const bool is_square = isalpha((unsigned char)at[0]) && isdigit((unsigned char)at[1]);
    const size_t length =
        is_square ? 1 + strspn(at + 1, "0123456789") : 1 + strcspn(at + 1, " \t{(");
    char name[MOVE_NAME_MAX];
    struct error cause;
    snprintf(name, sizeof name, "%.*s", (int)length, at);
    if (!import->at_fault && !play_move(import->record, name, 0, &cause))
        import_fail(import, &cause);
    import->has_moves = true;
    return at + length + (is_square && at[length] == '-' && at[length + 1] != '-');
}

/* What the reader is inside: a {comment}, or some depth of (variations). Both are skipped. */
struct pgn_nesting {
    bool in_comment;
    int variations;
};

/* Returns what is left of the line after the result. */
static const char *read_movetext(struct import *import, const char *at,
                                 struct pgn_nesting *inside) {
    while (*(at = skip_space(at)) && !import->is_ended) {
        const size_t digits = strspn(at + (*at == '$'), "0123456789");
        if (inside->in_comment || *at == '{') {
            inside->in_comment = *at++ != '}';
        } else if (*at == ';') {
            at += strlen(at);
        } else if (inside->variations || *at == '(') {
            inside->variations += (*at == '(') - (*at == ')');
            at++;
        } else if (scan_result(&at)) {
            import->is_ended = true;
        } else if (strchr("$.,!?", *at) || (digits && strchr(". ", at[digits]))) {
            at += digits + !isdigit((unsigned char)*at); /* a move number or an annotation */
        } else {
            at = read_pgn_move(import, at);
        }
    }
    return at;
}

/* Whether a line belongs to the next entry, when the game has not ended with a result. */
static bool follows_pgn(const struct import *import, const char *line, bool after_blank) {
    char name[32];
    uint64_t number;
    if (!tag_value(line)) {
        const bool resumes = scan_number(&line, UINT8_MAX, &number) && number > 1;
        return scan_phrase(&line, "game:") || scan_phrase(&line, "(;") ||
               (import->has_moves && after_blank && !resumes);
    }
    scan_word(&line, "[\"", name, sizeof name);
    const bool is_repeated = fields_get(&import->positions->fields, name);
    return import->has_moves || (is_repeated && (after_blank || strcasecmp(name, "Date") != 0));
}

static enum read_status read_pgn(struct position_reader *positions, struct record *record,
                                 struct error *error) {
    struct import import = import_begin(positions, record, error);
    struct pgn_nesting inside = {0};
    struct line line;
    fields_clear(&positions->fields); /* the names of the tags so far */
    while (!import.is_ended && import_line(&import, &line)) {
        const uint64_t number = reader_line_number(positions->reader);
        const bool is_nested = inside.in_comment || inside.variations;
        if (!*skip_space(line.text))
            continue;
        if (follows_pgn(&import, line.text, number > import.last_used + 1) &&
            (!is_nested || tag_value(line.text))) {
            reader_unread(positions->reader);
            break;
        }
        import.last_used = number;
        const char *rest = read_movetext(&import, read_tags(&import, line.text), &inside);
        if (*rest && *rest != '{')
            reader_unread_from(positions->reader, rest);
    }
    if (inside.in_comment || inside.variations)
        import_fail(&import, &(struct error){"a comment or a variation is never closed"});
    return import_end(&import);
}

/* GGF: (;NAME[value]NAME[value]...;), where B and W are moves. A server's archive puts the number
 * of games in a match before them, on the same line. */

static bool fits_ggf(const struct game *game, const char *line) {
    (void)game;
    line += strspn(line, " \t0123456789");
    return starts_with(line, "(;");
}

/* The value is the length of a side, the rows, and the side to move. */
static bool read_ggf_board(struct import *import, const char *value, struct error *error) {
    struct text position = {0};
    for (value += strspn(value, " 0123456789"); *(value = skip_space(value)); value++) {
        text_add(&position, *skip_space(value + 1) ? "" : " ");
        text_add_char(&position, *value);
    }
    const bool ok = set_start(import, text_string(&position), error);
    text_free(&position);
    return ok || fail(error, "BO: %s", error->cause);
}

/* The value is the length of a side, with a letter for each variant. It matters only without BO. */
static bool read_ggf_type(struct import *import, const char *value, struct error *error) {
    if (strpbrk(value, "aA"))
        return fail(error, "TY[%.40s] is anti-Reversi, in which the fewest discs win", value);
    const char *digits = value + strcspn(value, "0123456789");
    uint64_t side;
    if (import->has_start || import->has_moves || !scan_number(&digits, REVERSI_SIDE, &side) ||
        !reversi_is_side((int)side))
        return true;
    *(struct reversi *)import->record->start = reversi_opening((int)side);
    record_rewind(import->record, 0);
    return true;
}

static bool apply_ggf(struct import *import, const char *name, const char *value,
                      struct error *error) {
    static const char *const games[] = {"Othello", "Reversi", NULL};
    static const char *const sides[] = {"B", "W", NULL};
    const int mover = 1 + find_word(name, sides);
    if (mover) {
        char move[MOVE_NAME_MAX];
        scan_word(&value, "/", move, sizeof move); /* an evaluation and a time may follow */
        import->has_moves = true;
        return play_move(import->record, move, mover, error);
    }
    if (strcasecmp(name, "GM") == 0 && find_word(value, games) < 0)
        return fail(error, "this is GM[%.40s], and only GGF's GM[Othello] can be read", value);
    if (strcasecmp(name, "TY") == 0)
        return read_ggf_type(import, value, error);
    if (strcasecmp(name, "BO") == 0)
        return read_ggf_board(import, value, error);
    add_property(import->record, name, value);
    return true;
}

struct ggf_property {
    char name[4];
    struct text value;
    bool is_open; /* its value may go on over several lines */
};

/* Returns where it stopped: at the end of the line or of the game, or at something else. */
static const char *read_properties(struct import *import, const char *at,
                                   struct ggf_property *property) {
    struct error cause;
    while (*at) {
        if (!property->is_open) {
            int used = 0;
            at += strspn(at, " \t;");
            if (sscanf(at, "%3[A-Za-z][%n", property->name, &used) != 1 || !used)
                break;
            at += used;
            property->is_open = true;
            text_truncate(&property->value, 0);
        }
        const size_t length = strcspn(at, "]");
        if (property->value.length + length > VALUE_BYTES_MAX)
            break;
        text_add_bytes(&property->value, at, length);
        at += length;
        if (!scan_phrase(&at, "]"))
            break;
        property->is_open = false;
        const char *value = text_string(&property->value);
        if (!import->at_fault && !apply_ggf(import, property->name, value, &cause))
            import_fail(import, &cause);
    }
    return at;
}

static enum read_status read_ggf(struct position_reader *positions, struct record *record,
                                 struct error *error) {
    struct import import = import_begin(positions, record, error);
    struct ggf_property property = {0};
    struct line line;
    for (bool is_first = true; import_line(&import, &line); is_first = false) {
        const char *start = is_first ? strchr(line.text, ';') : line.text;
        const char *rest = start;
        if (is_first || !fits_ggf(record->game, start))
            rest = read_properties(&import, start, &property);
        import.is_ended = *rest == ')';
        if (rest > start || is_first || import.is_ended)
            import.last_used = reader_line_number(positions->reader);
        if (!*rest)
            continue;
        if (rest[import.is_ended])
            reader_unread_from(positions->reader, rest + import.is_ended);
        break;
    }
    if (!import.is_ended)
        import_fail(&import, &(struct error){"a GGF game must be NAME[value] pairs, up to ;)"});
    text_free(&property.value);
    return import_end(&import);
}

const struct entry_format reversi_notations[] = {
    {.fits = fits_pgn, .read = read_pgn, .has_moves = true},
    {.fits = fits_ggf, .read = read_ggf, .has_moves = true},
    {0},
};
