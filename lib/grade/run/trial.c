#include "grade/run/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/referee.h"
#include "grade/rubric/rubric_fields.h"

enum { VALUE_SHOWN_MAX = 300 };
#define TOLERANCE 1e-9 /* sums of fractions differ with the order that they were added in */

static enum grade_status status_of(enum ending ending) {
    switch (ending) {
    case END_ILLEGAL:
        return GRADE_ILLEGAL;
    case END_ERROR:
        return GRADE_ERROR;
    case END_TIMEOUT:
        return GRADE_TIMEOUT;
    case END_MEMORY:
        return GRADE_MEMORY;
    case END_HOST_FAILURE:
        return GRADE_UNGRADED;
    default:
        return GRADE_OK;
    }
}

/* A position carries its own shape, so that is no rule of a game that starts from one. */
static struct rules rules_of(const struct game *game, const struct test *test,
                             const struct trial *trial) {
    struct rules rules = test->rules;
    for (int i = 0; trial->start && game->settings && game->settings[i].name; i++)
        if (game->settings[i].shapes_board)
            rules.value[i] = game->settings[i].default_value;
    return rules;
}

/* Plays a game, or `limit` moves of it, with the student on that side. */
static void play(const struct game *game, const struct test *test, const struct trial *trial,
                 struct match_setup match, int side, uint64_t limit,
                 struct trial_outcome *outcome) {
    struct record *record = &outcome->record;
    struct referee referee;
    outcome->played = true;
    match.logs[side - 1] = &outcome->log;
    const struct rules rules = rules_of(game, test, trial);
    record_begin(record, game, &rules, trial->start, trial->seed);
    record->limits = test->limits;
    referee_begin(&referee, record, &match);
    if (trial->opening)
        referee_open(&referee, trial->opening);
    const enum ending ending = referee_run(&referee, limit);
    const struct player *player = referee.players[side - 1];
    if (player) {
        outcome->steps = player->steps;
        outcome->most_steps = player->most_steps;
        outcome->hit_clock = player->hit_clock;
    }
    outcome->status = status_of(ending);
    if (ending_is_fault(ending) && record->winner == side) {
        outcome->status = GRADE_UNGRADED;
        error_set(&outcome->cause, "the opponent %s failed: %s", test->opponent->name,
                  referee.cause.cause);
    } else if (outcome->status != GRADE_OK) {
        outcome->cause = referee.cause;
    }
    referee_end(&referee);
}

static void run_match(const struct game *game, const struct test *test, const struct trial *trial,
                      const struct entrant *entrant, struct trial_outcome *outcome) {
    struct match_setup match = {{test->opponent, test->opponent}};
    match.factories[trial->side - 1] = entrant->factory;
    play(game, test, trial, match, trial->side, NO_MOVE_LIMIT, outcome);
    const int winner = outcome->record.winner;
    if (outcome->status == GRADE_OK)
        outcome->credit = test->goal == GOAL_FINISH || winner == trial->side ? CREDIT_FULL
                          : winner == 0                                      ? CREDIT_HALF
                                                                             : CREDIT_NONE;
}

static void run_position(const struct game *game, const struct test *test,
                         const struct trial *trial, const struct entrant *entrant,
                         struct trial_outcome *outcome) {
    play(game, test, trial, (struct match_setup){{entrant->factory, entrant->factory}},
         game->turn(trial->start), 1, outcome);
    if (outcome->status != GRADE_OK)
        return;
    const int move = outcome->record.move_count ? outcome->record.moves[0] : NO_MOVE;
    struct text account = {0};
    text_add(&account, move == NO_MOVE ? "resigned" : "played ");
    if (move != NO_MOVE)
        game_add_move(game, move, &account);
    for (size_t i = 0; i < trial->accepted_count; i++) {
        text_add(&account, i == 0 ? ", not " : i + 1 < trial->accepted_count ? ", " : " or ");
        game_add_move(game, trial->accepted[i], &account);
        if (trial->accepted[i] == move)
            outcome->credit = CREDIT_FULL;
    }
    if (outcome->credit != CREDIT_FULL)
        error_set(&outcome->cause, "%s", account.bytes);
    text_free(&account);
}

static bool check_calls(const struct trial *trial, const char *method,
                        struct trial_outcome *outcome) {
    const bool too_few = outcome->calls < trial->fewest_calls;
    outcome->counted = true;
    return (!too_few && outcome->calls <= trial->most_calls) ||
           fail(&outcome->cause,
                "the answer is right, but took %" PRIu64 " calls of %s, where %s %" PRIu64 " %s",
                outcome->calls, method, too_few ? "at least" : "at most",
                too_few ? trial->fewest_calls : trial->most_calls,
                too_few ? "are needed" : "are allowed");
}

static const char *counted_method(const struct task *task) {
    for (const struct query *query = task ? task->queries : NULL; query && query->name; query++)
        if (query->flags & QUERY_COUNTED)
            return query->name;
    return "game:play";
}

static void note_run(const struct run *run, enum ending ending, struct trial_outcome *outcome) {
    outcome->status = ending == END_ILLEGAL ? GRADE_WRONG : status_of(ending);
    outcome->steps = outcome->most_steps = run->steps;
    outcome->hit_clock = run->hit_clock;
}

static void run_question(const struct task *task, const struct test *test,
                         const struct trial *trial, const struct entrant *entrant,
                         struct trial_outcome *outcome) {
    struct run run = {entrant->script, test->limits, trial->seed, &outcome->log};
    struct answer answer = {0};
    const void *question = trial->question.bytes;
    note_run(&run, run_task(&run, task, &trial->question, &answer, &outcome->cause), outcome);
    outcome->calls = answer.calls;
    if (outcome->status == GRADE_OK && !task->judge(question, &answer, &outcome->cause))
        outcome->status = GRADE_WRONG;
    if (outcome->status == GRADE_OK &&
        (test->goal != GOAL_BEST || task->is_best(question, &answer, &outcome->cause)) &&
        check_calls(trial, counted_method(task), outcome))
        outcome->credit = CREDIT_FULL;
    free(answer.numbers);
}

enum ending trial_call(const struct subject *subject, const struct test *test,
                       const struct trial *trial, struct run *run, struct call *call,
                       struct error *error) {
    const size_t count = trial->arguments ? trial->arguments->count : 0;
    struct value *arguments = allocate(count + 1, sizeof *arguments);
    for (size_t i = 0; i < count; i++)
        arguments[i] = trial->arguments->fields[i].value;
    *call =
        (struct call){test->function, subject->game, trial->start, .arguments = arguments, count};
    if (trial->question.length) {
        call->task = subject->task;
        call->question = &trial->question;
    }
    run->limits = test->limits;
    run->seed = trial->seed;
    const enum ending ending = run_call(run, call, error);
    call->arguments = NULL;
    free(arguments);
    return ending;
}

static bool agrees(const struct value *a, const struct value *b) {
    if (a->kind == VALUE_NUMBER && b->kind == VALUE_NUMBER)
        return a->number == b->number || fabs(a->number - b->number) <= TOLERANCE;
    if (a->kind != VALUE_TABLE || b->kind != VALUE_TABLE)
        return value_compare(a, b) == 0;
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = value_compare(&a->fields[i].key, &b->fields[i].key) == 0 &&
               agrees(&a->fields[i].value, &b->fields[i].value);
    return same;
}

static bool agrees_in_any_order(const struct value *a, const struct value *b) {
    if (!value_is_list(a) || !value_is_list(b) || a->count != b->count)
        return agrees(a, b);
    bool *used = allocate(b->count + 1, sizeof *used), same = true;
    for (size_t i = 0; same && i < a->count; i++) {
        size_t j = 0;
        while (j < b->count && (used[j] || !agrees(&a->fields[i].value, &b->fields[j].value)))
            j++;
        same = used[j] = j < b->count;
    }
    free(used);
    return same;
}

static void add_value(struct text *out, const struct value *value) {
    const size_t end = out->length + VALUE_SHOWN_MAX;
    value_write(value, out);
    if (out->length > end) {
        text_cut(out, end);
        text_add(out, "...");
    }
}

static bool check_value(const struct test *test, const struct trial *trial,
                        const struct value *value, struct error *error) {
    if (test->any_order ? agrees_in_any_order(value, trial->expected)
                        : agrees(value, trial->expected))
        return true;
    struct text account = {0};
    text_add(&account, test->function);
    for (size_t i = 0; trial->arguments && i < trial->arguments->count; i++) {
        text_add(&account, i ? ", " : ", given ");
        add_value(&account, &trial->arguments->fields[i].value);
    }
    text_add(&account, trial->arguments ? ", returned " : " returned ");
    add_value(&account, value);
    text_add(&account, ", not ");
    add_value(&account, trial->expected);
    error_set(error, "%s", account.bytes);
    text_free(&account);
    return false;
}

static void run_function(const struct subject *subject, const struct test *test,
                         const struct trial *trial, const struct entrant *entrant,
                         struct trial_outcome *outcome) {
    struct run run = {entrant->script, .log = &outcome->log};
    struct call call;
    note_run(&run, trial_call(subject, test, trial, &run, &call, &outcome->cause), outcome);
    outcome->calls = call.calls;
    if (outcome->status == GRADE_OK && check_value(test, trial, &call.values[0], &outcome->cause) &&
        check_calls(trial, counted_method(subject->task), outcome))
        outcome->credit = CREDIT_FULL;
    call_free(&call);
}

void trial_run(const struct subject *subject, const struct test *test, const struct trial *trial,
               const struct entrant *entrant, struct trial_outcome *outcome) {
    text_cut(&outcome->log, 0);
    *outcome = (struct trial_outcome){.log = outcome->log, .record = outcome->record};
    if (test->kind == TEST_MATCH)
        run_match(subject->game, test, trial, entrant, outcome);
    else if (test->kind == TEST_POSITION)
        run_position(subject->game, test, trial, entrant, outcome);
    else if (test->kind == TEST_CALL)
        run_function(subject, test, trial, entrant, outcome);
    else
        run_question(subject->task, test, trial, entrant, outcome);
}

void outcome_free(struct trial_outcome *outcome) {
    text_free(&outcome->log);
    record_free(&outcome->record);
}
