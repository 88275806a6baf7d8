#include "match/tournament.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/pool.h"
#include "core/referee.h"

/* The outermost loop is over openings, so an interrupted tournament is still fair. */
struct schedule {
    const struct tournament *tournament;
    tournament_callback *on_game_over;
    void *context;
    uint64_t opening;
    int home, away;
    bool swapped, failed;
    bool *has_played; /* for each player: whether an earlier fixture had that player */
    struct error *error;
};

struct fixture {
    struct match_setup match;
    struct record record;
    enum ending ending;
    struct error cause;

    /* When resuming: the game as the earlier run played it. */
    enum read_status stored_status;
    struct record stored;
    uint64_t stored_line;
    bool replay; /* play it again all the same, to notice a player that has been edited */
};

static uint64_t opening_count(const struct tournament *tournament) {
    return tournament->rounds * MAX(tournament->start_count, 1);
}

uint64_t tournament_games(const struct tournament *tournament) {
    const uint64_t count = tournament->count, challengers = tournament->challengers;
    const uint64_t pairs =
        challengers ? challengers * (count - challengers) : count * (count - 1) / 2;
    return opening_count(tournament) * pairs * 2;
}

static int first_opponent(const struct tournament *tournament, int home) {
    return MAX(home + 1, tournament->challengers);
}

static void advance(struct schedule *schedule) {
    const struct tournament *tournament = schedule->tournament;
    const int homes = tournament->challengers ? tournament->challengers : tournament->count - 1;
    schedule->swapped = !schedule->swapped;
    if (schedule->swapped || ++schedule->away < tournament->count)
        return;
    if (++schedule->home == homes) {
        schedule->home = 0;
        schedule->opening++;
    }
    schedule->away = first_opponent(tournament, schedule->home);
}

static void read_stored_game(struct schedule *schedule, struct fixture *fixture) {
    const struct tournament *tournament = schedule->tournament;
    fixture->stored_status = READ_END;
    if (tournament->journal)
        fixture->stored_status =
            journal_read(tournament->journal, tournament->game, &fixture->stored,
                         &fixture->stored_line, &fixture->cause);
    const bool has_newcomer =
        !schedule->has_played[schedule->home] || !schedule->has_played[schedule->away];
    fixture->replay = has_newcomer && tournament->seconds == 0; /* a timed game need not repeat */
    if (schedule->swapped)
        schedule->has_played[schedule->home] = schedule->has_played[schedule->away] = true;
}

static bool next_fixture(void *context, void *slot) {
    struct schedule *schedule = context;
    const struct tournament *tournament = schedule->tournament;
    struct fixture *fixture = slot;
    struct record *record = &fixture->record;
    if (schedule->opening == opening_count(tournament))
        return false;
    const uint64_t seed = rng_item_seed(tournament->seed, schedule->opening);
    if (tournament->start_count)
        record_copy(record, &tournament->starts[schedule->opening % tournament->start_count]);
    else
        record_begin(record, tournament->game, &tournament->rules, NULL, seed);
    record->has_seed = true;
    record->seed = seed;
    record->limits = tournament->limits;
    fixture->match = (struct match_setup){.seconds = tournament->seconds};
    fixture->match.factories[schedule->swapped] = tournament->factories[schedule->home];
    fixture->match.factories[!schedule->swapped] = tournament->factories[schedule->away];
    read_stored_game(schedule, fixture);
    advance(schedule);
    return true;
}

/* Names what keeps `stored` from being `record`, or a continuation of it; NULL if nothing does. */
static const char *find_difference(const struct record *record, const struct record *stored) {
    const struct game *game = record->game;
    for (int i = 0; i < 2; i++)
        if (strcmp(text_string(&record->players[i]), text_string(&stored->players[i])) != 0)
            return "other players";
    if (record->seed != stored->seed)
        return "another seed";
    if (memcmp(&record->limits, &stored->limits, sizeof record->limits) != 0)
        return "other limits";
    if (memcmp(&record->rules, &stored->rules, sizeof record->rules) != 0)
        return "other rules";
    if (record->opening != stored->opening ||
        game_hash(game, record->start) != game_hash(game, stored->start))
        return "another opening";
    for (size_t i = 0; i < record->move_count; i++)
        if (i == stored->move_count || record->moves[i] != stored->moves[i])
            return "other moves, so a player or an opening has changed";
    if (record->ending != END_UNFINISHED && record->ending != stored->ending)
        return "another ending, so a player has changed";
    return NULL;
}

static void adopt_stored_game(const struct journal *journal, struct fixture *fixture) {
    const char *difference = find_difference(&fixture->record, &fixture->stored);
    if (difference) {
        error_set(&fixture->cause,
                  "this game was played with %s: resume with the same command, "
                  "or remove the file to start again",
                  difference);
        error_locate(&fixture->cause, journal->path, fixture->stored_line);
        fixture->stored_status = READ_BAD;
        return;
    }
    record_copy(&fixture->record, &fixture->stored);
    error_set(&fixture->cause, "%s", text_string(&fixture->stored.detail));
}

static void play_fixture(void *context, void *slot) {
    const struct tournament *tournament = ((const struct schedule *)context)->tournament;
    struct fixture *fixture = slot;
    if (fixture->stored_status == READ_BAD)
        return;
    const bool is_stored = fixture->stored_status == READ_OK;
    struct referee referee;
    referee_begin(&referee, &fixture->record, &fixture->match);
    referee_play_opening(&referee, tournament->random_moves);
    fixture->ending = END_NORMAL;
    if (!is_stored || fixture->replay)
        fixture->ending = referee_run(&referee, NO_MOVE_LIMIT);
    fixture->cause = referee.cause;
    referee_end(&referee);
    if (is_stored && fixture->ending != END_HOST_FAILURE)
        adopt_stored_game(tournament->journal, fixture);
}

static bool report_fixture(void *context, void *slot) {
    struct schedule *schedule = context;
    struct journal *journal = schedule->tournament->journal;
    struct fixture *fixture = slot;
    schedule->failed = fixture->stored_status == READ_BAD || fixture->ending == END_HOST_FAILURE;
    if (!schedule->failed && journal && fixture->stored_status == READ_END)
        schedule->failed = !journal_append(journal, &fixture->record, &fixture->cause);
    if (schedule->failed)
        return fail(schedule->error, "%s", fixture->cause.cause);
    return schedule->on_game_over(schedule->context, &fixture->record, &fixture->cause);
}

static void release_fixture(void *slot) {
    struct fixture *fixture = slot;
    record_free(&fixture->record);
    record_free(&fixture->stored);
}

bool tournament_run(const struct tournament *tournament, tournament_callback *on_game_over,
                    void *context, struct error *error) {
    struct schedule schedule = {.tournament = tournament,
                                .on_game_over = on_game_over,
                                .context = context,
                                .away = first_opponent(tournament, 0),
                                .has_played = allocate(tournament->count, sizeof(bool)),
                                .error = error};
    const struct pipeline pipeline = {.job_size = sizeof(struct fixture),
                                      .context = &schedule,
                                      .produce = next_fixture,
                                      .work = play_fixture,
                                      .consume = report_fixture,
                                      .release = release_fixture};
    pool_run(&pipeline, (int)tournament->threads);
    free(schedule.has_played);
    return !schedule.failed;
}

void tournament_free(struct tournament *tournament) {
    for (int i = 0; i < tournament->count; i++)
        player_factory_free(tournament->factories[i]);
    for (size_t i = 0; i < tournament->start_count; i++)
        record_free(&tournament->starts[i]);
    free(tournament->factories);
    free(tournament->starts);
}
