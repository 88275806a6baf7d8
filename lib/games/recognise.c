#include "games/recognise.h"

#include <string.h>

#include "core/scene.h"
#include "games/catalog.h"

enum { BLOCK_BYTES = 1 << 16, SAMPLE_BYTES_MAX = 4 << 20, ENTRIES_TRIED = 8 };

/* A guess at the game of the bytes that come next. */
struct guess {
    const char *bytes;
    size_t length;
    const struct game *game, *tied;
    int misses;        /* the number of bad entries before the game's first good one */
    uint64_t end_line; /* of that good entry */
    bool has_content;  /* whether any game finds an entry, good or bad */
};

static bool starts_with_record(const struct guess *guess) {
    struct reader *reader = reader_from_bytes("", guess->bytes, guess->length);
    struct fields fields = {0};
    struct error error;
    fields_read(reader, &fields, &error);
    const bool found = fields_get(&fields, "game");
    fields_free(&fields);
    reader_close(reader);
    return found;
}

/* Negative if the game fits better than the guess so far. The puzzles' readers accept many formats,
 * so they lose a tie. One puzzle may look like comments to another, so the earlier entry wins. */
static int compare_fit(const struct guess *guess, const struct game *game, int misses,
                       uint64_t end_line) {
    if (!guess->game)
        return -1;
    if (misses != guess->misses)
        return misses - guess->misses;
    if (game->is_puzzle != guess->game->is_puzzle)
        return game->is_puzzle ? 1 : -1;
    if (!game->is_puzzle)
        return 0;
    return (end_line > guess->end_line) - (end_line < guess->end_line);
}

static void try_game(struct guess *guess, const struct game *game, int entries) {
    struct puzzle_sheet undrawn = {0};
    struct position_reader positions = {
        .game = game, .rules = rules_default(game->settings), .sheet = &undrawn};
    struct record record = {0};
    struct error error;
    enum read_status status;
    int misses = 0;
    positions.reader = reader_from_bytes("", guess->bytes, guess->length);
    while ((status = positions_read(&positions, &record, &error)) == READ_BAD)
        if (++misses == entries)
            break;
    guess->has_content |= positions.count > 0;
    const uint64_t end_line = reader_line_number(positions.reader);
    const int order = status == READ_OK ? compare_fit(guess, game, misses, end_line) : 1;
    if (order < 0) {
        guess->game = game;
        guess->misses = misses;
        guess->end_line = end_line;
    }
    if (order <= 0)
        guess->tied = order == 0 ? game : NULL;
    record_free(&record);
    reader_close(positions.reader);
    positions_free(&positions);
}

/* Stays with the current puzzle, unless the next entry is plainly another. A reader may skip a
 * whole puzzle of another kind as comments or borders, but no reader skips cells. */
static void guess_puzzle(struct guess *guess, const struct game *current) {
    try_game(guess, current, 1);
    if (guess->game && strspn(guess->bytes + strspn(guess->bytes, " \r\n"), "0123456789.") > 0)
        return;
    for (const struct game *const *puzzle = catalog_puzzles; *puzzle; puzzle++)
        if (*puzzle != current)
            try_game(guess, *puzzle, 1);
    guess->tied = NULL;
}

static void guess_any(struct guess *guess) {
    for (const struct game *const *game = catalog_games; *game; game++)
        try_game(guess, *game, ENTRIES_TRIED);
    for (const struct game *const *puzzle = catalog_puzzles; *puzzle; puzzle++)
        try_game(guess, *puzzle, ENTRIES_TRIED);
}

/* Whether a puzzle's reader would look past the end of the sample, at lines not yet seen. */
static bool reads_past_sample(const struct guess *guess) {
    struct text longer = {0};
    text_add_bytes(&longer, guess->bytes, guess->length);
    text_add(&longer, "#\n");
    struct guess again = {.bytes = longer.bytes, .length = longer.length};
    try_game(&again, guess->game, guess->misses + 1);
    text_free(&longer);
    return again.end_line != guess->end_line;
}

/* Consumes no input, and waits for more only while the next entry is in doubt, so that a slow pipe
 * is not held up. The guess has no game if a record comes next, or nothing does. */
static struct guess guess_game(struct reader *reader, const struct game *current) {
    struct guess guess = {0};
    for (size_t wanted = 1; wanted <= SAMPLE_BYTES_MAX;) {
        const size_t length = reader_peek(reader, wanted, &guess.bytes);
        if (length == guess.length)
            break;
        guess = (struct guess){.bytes = guess.bytes, .length = length};
        if (starts_with_record(&guess))
            return (struct guess){0};
        if (current)
            guess_puzzle(&guess, current);
        else
            guess_any(&guess);
        const bool is_short = length < BLOCK_BYTES;
        if (guess.game && !(is_short && guess.game->is_puzzle && reads_past_sample(&guess)))
            break;
        if (current && !is_short)
            break;
        wanted = is_short ? length + 1 : 2 * length;
    }
    return guess;
}

enum read_status recognise_and_read(struct position_reader *positions, struct record *record,
                                    struct error *error) {
    const struct game *current = positions->game;
    positions->find_game = catalog_game;
    if (current && !current->is_puzzle)
        return positions_read(positions, record, error);
    const struct guess guess = guess_game(positions->reader, current);
    if (guess.game && !guess.tied) {
        positions->game = guess.game;
        positions->rules = rules_default(guess.game->settings);
    }
    if (positions->game)
        return positions_read(positions, record, error);
    if (!guess.has_content)
        return positions_read_record(positions, record, error);
    if (guess.game && guess.tied)
        error_set(error, "this could be %s or %s: say which with --game", guess.game->name,
                  guess.tied->name);
    else
        error_set(error, "this is neither a record nor a position of any game: to see why, name "
                         "the game with --game");
    return reader_abandon(positions->reader, error);
}
