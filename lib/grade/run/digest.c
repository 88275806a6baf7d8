#include "grade/run/digest.h"

#include <inttypes.h>

#include "base/memory.h"

void digest_add_game(struct text *digest, const struct record *record) {
    const uint64_t hash =
        hash_bytes(record->ending, record->moves, record->move_count * sizeof *record->moves);
    text_printf(digest, "%0*" PRIx32, DIGEST_DIGITS, (uint32_t)hash);
}

bool digests_agree(const char *first, const char *second) {
    while (*first && *first == *second)
        first++, second++;
    return !*first || !*second;
}

bool digest_is_evidence(const struct trial_outcome *outcome) {
    const struct record *record = &outcome->record;
    const struct game *game = record->game;
    if (record->ending != END_NORMAL)
        return false;
    int moves[game->max_moves];
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        if (walk.played > record->opening && game->turn(walk.before) == outcome->trial->side &&
            game->moves(walk.before, moves) > 1) {
            record_walk_end(&walk);
            return true;
        }
    }
    return false;
}

void digest_sample(char sample[DIGEST_SAMPLE_SIZE], const struct test *match,
                   const struct student_code *code) {
    const size_t games = MIN(match->trial_count, DIGEST_SAMPLE_GAMES);
    struct text digest = {0};
    enum grade_status status = GRADE_OK;
    for (size_t i = 0; i < games && status == GRADE_OK; i++) {
        struct trial_outcome outcome = {.test = match, .trial = &match->trials[i], .code = code};
        match->kind->run(&outcome);
        digest_add_game(&digest, &outcome.record);
        status = outcome.status;
        trial_outcome_free(&outcome);
    }
    snprintf(sample, DIGEST_SAMPLE_SIZE, "%s", text_string(&digest));
    text_free(&digest);
}
