#include "games/recognise.h"

#include "core/record/positions.h"
#include "games/catalog.h"

enum { SAMPLE_BYTES = 1 << 17, ENTRIES_TRIED = 8 };

/* A guess at the game of the first bytes of a file. */
struct guess {
    const char *bytes;
    size_t length;
    const struct game *game, *tied;
    int misses;       /* the number of bad entries before the game's first good one */
    bool has_content; /* whether any game finds an entry, good or bad */
};

static bool holds_records(const struct guess *guess) {
    struct reader *reader = reader_from_bytes("", guess->bytes, guess->length);
    struct fields fields = {0};
    struct error error;
    bool found = false;
    for (int i = 0; !found && i < ENTRIES_TRIED; i++) {
        if (fields_read(reader, &fields, &error) == READ_END)
            break;
        found = fields_get(&fields, "game");
    }
    fields_free(&fields);
    reader_close(reader);
    return found;
}

static void try_game(struct guess *guess, const struct game *game) {
    struct position_reader positions = {.game = game, .rules = rules_default(game->settings)};
    struct record record = {0};
    struct error error;
    enum read_status status;
    int misses = 0;
    positions.reader = reader_from_bytes("", guess->bytes, guess->length);
    while ((status = positions_read(&positions, &record, &error)) == READ_BAD)
        if (++misses == ENTRIES_TRIED)
            break;
    guess->has_content |= positions.count > 0;
    if (status == READ_OK && (!guess->game || misses < guess->misses)) {
        guess->game = game;
        guess->tied = NULL;
        guess->misses = misses;
    } else if (status == READ_OK && misses == guess->misses &&
               game->is_puzzle == guess->game->is_puzzle) {
        guess->tied = game; /* the puzzles' readers accept many formats, so they lose a tie */
    }
    record_free(&record);
    reader_close(positions.reader);
    positions_free(&positions);
}

/* Waits for more input only while the sample matches no game, so a slow pipe is not held up. */
bool recognise_game(struct reader *reader, const struct game **game, struct error *error) {
    struct guess guess = {0};
    *game = NULL;
    for (size_t wanted = 1; !guess.game && wanted <= SAMPLE_BYTES; wanted = guess.length + 1) {
        guess.length = reader_peek(reader, wanted, &guess.bytes);
        if (guess.length < wanted)
            break;
        if (holds_records(&guess))
            return true;
        for (const struct game *const *each = catalog_games; *each; each++)
            try_game(&guess, *each);
        for (const struct game *const *each = catalog_puzzles; *each; each++)
            try_game(&guess, *each);
    }
    if (guess.tied)
        return fail(error, "%s: this could be %s or %s: say which with --game", reader_name(reader),
                    guess.game->name, guess.tied->name);
    if (!guess.game && guess.has_content)
        return fail(error,
                    "%s: this is neither a record nor a position of any game: to see why, name "
                    "the game with --game",
                    reader_name(reader));
    *game = guess.game;
    return true;
}
