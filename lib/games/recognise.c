#include "games/recognise.h"

#include "core/record/positions.h"
#include "games/catalog.h"

enum { SAMPLE_BYTES = 1 << 17, TRIES = 8 };

struct sample {
    const char *bytes;
    size_t length;
};

static bool holds_records(struct sample sample) {
    struct reader *reader = reader_from_bytes("", sample.bytes, sample.length);
    struct fields fields = {0};
    struct error error;
    bool found = false;
    for (int i = 0; !found && i < TRIES && fields_read(reader, &fields, &error) != READ_END; i++)
        found = fields_get(&fields, "game");
    fields_free(&fields);
    reader_close(reader);
    return found;
}

/* How many bad positions come before a good one: TRIES if none does, and -1 if there is nothing. */
static int count_misses(const struct game *game, struct sample sample) {
    struct positions positions = {game, rules_default(game->settings),
                                  reader_from_bytes("", sample.bytes, sample.length)};
    struct record record = {0};
    struct error error;
    enum read_status status = READ_BAD;
    int misses = 0;
    while (misses < TRIES && (status = positions_read(&positions, &record, &error)) == READ_BAD)
        misses++;
    record_free(&record);
    reader_close(positions.reader);
    positions_free(&positions);
    return status == READ_OK ? misses : misses ? TRIES : -1;
}

struct guess {
    const struct game *game, *rival;
    int misses;
    bool says_something;
};

static struct guess guess_among(const struct game *const *games, struct sample sample) {
    struct guess guess = {.misses = TRIES};
    for (; *games; games++) {
        const int misses = count_misses(*games, sample);
        guess.says_something |= misses >= 0;
        if (misses >= 0 && misses < guess.misses)
            guess = (struct guess){*games, NULL, misses, true};
        else if (guess.game && misses == guess.misses)
            guess.rival = *games;
    }
    return guess;
}

/* The puzzles' readers take many spellings, so they are asked last. */
static struct guess guess_game(struct sample sample) {
    const struct guess guess = guess_among(catalog_games, sample);
    const struct guess puzzle = guess.misses ? guess_among(catalog_puzzles, sample) : guess;
    return puzzle.misses < guess.misses || !guess.says_something ? puzzle : guess;
}

/* It waits for more only while what has come tells nothing, so a slow pipe is not held up. */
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
    if (guess.game && guess.rival)
        return fail(error, "%s: this could be %s or %s: say which with --game", reader_name(reader),
                    guess.game->name, guess.rival->name);
    *game = guess.game;
    return guess.game || !guess.says_something ||
           fail(error,
                "%s: this is no record, nor a position of any game: to see why, name the game with "
                "--game",
                reader_name(reader));
}
