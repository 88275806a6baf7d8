#include "games/recognise.h"

#include "core/record/positions.h"
#include "games/catalog.h"

enum { SAMPLE_BYTES = 1 << 17, ENTRIES_TRIED = 8 };

struct sample {
    const char *bytes;
    size_t length;
};

static bool holds_records(struct sample sample) {
    struct reader *reader = reader_from_bytes("", sample.bytes, sample.length);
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

/* The number of bad positions before the first good one. It is ENTRIES_TRIED if none is good, and
 * -1 if the sample has no positions at all. */
static int count_misses(const struct game *game, struct sample sample) {
    struct position_reader positions = {.game = game,
                                        .rules = rules_default(game->settings),
                                        .reader =
                                            reader_from_bytes("", sample.bytes, sample.length)};
    struct record record = {0};
    struct error error;
    enum read_status status = READ_BAD;
    int misses = 0;
    while (misses < ENTRIES_TRIED &&
           (status = positions_read(&positions, &record, &error)) == READ_BAD)
        misses++;
    record_free(&record);
    reader_close(positions.reader);
    positions_free(&positions);
    if (status == READ_OK)
        return misses;
    return misses ? ENTRIES_TRIED : -1;
}

struct guess {
    const struct game *game, *tied;
    int misses;
    bool has_content;
};

static struct guess guess_among(const struct game *const *games, struct sample sample) {
    struct guess guess = {.misses = ENTRIES_TRIED};
    for (; *games; games++) {
        const int misses = count_misses(*games, sample);
        guess.has_content |= misses >= 0;
        if (misses >= 0 && misses < guess.misses)
            guess = (struct guess){.game = *games, .misses = misses, .has_content = true};
        else if (guess.game && misses == guess.misses)
            guess.tied = *games;
    }
    return guess;
}

/* The puzzles' readers accept many formats, so they are tried last. */
static struct guess guess_game(struct sample sample) {
    const struct guess guess = guess_among(catalog_games, sample);
    const struct guess puzzle = guess.misses ? guess_among(catalog_puzzles, sample) : guess;
    return puzzle.misses < guess.misses || !guess.has_content ? puzzle : guess;
}

/* Waits for more input only while the sample matches no game, so a slow pipe is not held up. */
bool recognise_game(struct reader *reader, const struct game **game, struct error *error) {
    struct sample sample = {0};
    struct guess guess = {0};
    *game = NULL;
    for (size_t wanted = 1; !guess.game && wanted <= SAMPLE_BYTES; wanted = sample.length + 1) {
        sample.length = reader_peek(reader, wanted, &sample.bytes);
        if (sample.length < wanted)
            break;
        if (holds_records(sample))
            return true;
        guess = guess_game(sample);
    }
    if (guess.game && guess.tied)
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
