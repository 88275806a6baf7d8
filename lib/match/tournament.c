#include "match/tournament.h"

#include <stdlib.h>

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
    struct error *error;
};

struct fixture {
    struct match_setup match;
    struct record record;
    enum ending ending;
    struct error cause;
};

static uint64_t opening_count(const struct tournament *tournament) {
    return tournament->rounds * MAX(tournament->start_count, 1);
}

uint64_t tournament_games(const struct tournament *tournament) {
    const uint64_t others = tournament->count - 1;
    return opening_count(tournament) * others * (tournament->gauntlet ? 2 : tournament->count);
}

static void advance(struct schedule *schedule) {
    const int count = schedule->tournament->count;
    schedule->swapped = !schedule->swapped;
    if (schedule->swapped || ++schedule->away < count)
        return;
    if (schedule->tournament->gauntlet || ++schedule->home == count - 1) {
        schedule->home = 0;
        schedule->opening++;
    }
    schedule->away = schedule->home + 1;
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
    advance(schedule);
    return true;
}

static void play_fixture(void *context, void *slot) {
    struct fixture *fixture = slot;
    struct referee referee;
    referee_begin(&referee, &fixture->record, &fixture->match);
    referee_play_opening(&referee, ((const struct schedule *)context)->tournament->random_moves);
    fixture->ending = referee_run(&referee, NO_MOVE_LIMIT);
    fixture->cause = referee.cause;
    referee_end(&referee);
}

static bool report_fixture(void *context, void *slot) {
    struct schedule *schedule = context;
    const struct fixture *fixture = slot;
    schedule->failed = fixture->ending == END_HOST_FAILURE;
    if (schedule->failed)
        return fail(schedule->error, "%s", fixture->cause.cause);
    return schedule->on_game_over(schedule->context, &fixture->record, &fixture->cause);
}

static void release_fixture(void *slot) {
    record_free(&((struct fixture *)slot)->record);
}

bool tournament_run(const struct tournament *tournament, tournament_callback *on_game_over,
                    void *context, struct error *error) {
    struct schedule schedule = {.tournament = tournament,
                                .on_game_over = on_game_over,
                                .context = context,
                                .away = 1,
                                .error = error};
    const struct pipeline pipeline = {.job_size = sizeof(struct fixture),
                                      .context = &schedule,
                                      .produce = next_fixture,
                                      .work = play_fixture,
                                      .consume = report_fixture,
                                      .release = release_fixture};
    pool_run(&pipeline, (int)tournament->threads);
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
