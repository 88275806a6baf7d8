#include "grade/run/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/referee.h"
#include "grade/rubric/rubric_fields.h"

enum { VALUE_SHOWN_MAX = 300 };
#define TOLERANCE 1e-9 /* floating-point sums depend on the order of addition */

/* Every other ending is GRADE_OK. */
static const enum grade_status status_of_ending[END_HOST_FAILURE + 1] = {
    [END_ILLEGAL] = GRADE_ILLEGAL,       [END_ERROR] = GRADE_ERROR,
    [END_TIMEOUT] = GRADE_TIMEOUT,       [END_MEMORY] = GRADE_MEMORY,
    [END_HOST_FAILURE] = GRADE_UNGRADED,
};

/* A start position determines the board's shape, so the settings for the shape do not apply. */
static struct rules effective_rules(const struct test *test, const struct trial *trial) {
    const struct setting *settings = test->subject->game->settings;
    struct rules rules = test->rules;
    for (int i = 0; trial->start && settings && settings[i].name; i++)
        if (settings[i].shapes_board)
            rules.value[i] = settings[i].default_value;
    return rules;
}

/* Plays up to `move_limit` moves, with the student on `side`. */
static void play(struct trial_outcome *outcome, const struct player_factory *opponent, int side,
                 uint64_t move_limit) {
    const struct test *test = outcome->test;
    const struct trial *trial = outcome->trial;
    struct record *record = &outcome->record;
    const struct rules rules = effective_rules(test, trial);
    record_begin(record, test->subject->game, &rules, trial->start, trial->seed);
    record->limits = test->limits;
    struct match_setup match = {.factories = {opponent, opponent}};
    match.factories[side - 1] = outcome->code->factory;
    match.logs[side - 1] = &outcome->log;

    struct referee referee;
    referee_begin(&referee, record, &match);
    if (trial->opening)
        referee_play_opening(&referee, trial->opening);
    const enum ending ending = referee_run(&referee, move_limit);
    const struct player *player = referee.players[side - 1];
    if (player) {
        outcome->steps = player->steps;
        outcome->most_steps = player->most_steps;
        outcome->hit_clock = player->hit_clock;
    }
    outcome->status = status_of_ending[ending];
    if (ending_is_fault(ending) && record->winner == side) {
        outcome->status = GRADE_UNGRADED;
        error_set(&outcome->cause, "the opponent %s failed: %s", opponent->name,
                  referee.cause.cause);
    } else if (outcome->status != GRADE_OK) {
        outcome->cause = referee.cause;
    }
    referee_end(&referee);
}

static void run_match(struct trial_outcome *outcome) {
    play(outcome, outcome->test->opponent, outcome->trial->side, NO_MOVE_LIMIT);
    if (outcome->status != GRADE_OK)
        return;
    if (outcome->test->goal == GOAL_FINISH || outcome->record.winner == outcome->trial->side)
        outcome->credit = CREDIT_FULL;
    else if (outcome->record.winner == 0)
        outcome->credit = CREDIT_HALF;
}

static void run_position(struct trial_outcome *outcome) {
    const struct game *game = outcome->test->subject->game;
    const struct accepted_moves *accepted = &outcome->trial->accepted;
    play(outcome, outcome->code->factory, game->turn(outcome->trial->start), 1);
    if (outcome->status != GRADE_OK)
        return;
    const int move = outcome->record.move_count ? outcome->record.moves[0] : NO_MOVE;
    struct text message = {0};
    text_add(&message, move == NO_MOVE ? "resigned" : "played ");
    if (move != NO_MOVE)
        game_add_move(game, move, &message);
    text_add(&message, ", not ");
    for (size_t i = 0; i < accepted->count; i++) {
        if (i > 0)
            text_add(&message, i + 1 < accepted->count ? ", " : " or ");
        game_add_move(game, accepted->moves[i], &message);
        if (accepted->moves[i] == move)
            outcome->credit = CREDIT_FULL;
    }
    if (outcome->credit != CREDIT_FULL)
        error_set(&outcome->cause, "%s", message.bytes);
    text_free(&message);
}

static const char *counted_method(const struct task *task) {
    for (const struct query *query = task ? task->queries : NULL; query && query->name; query++)
        if (query->flags & QUERY_COUNTED)
            return query->name;
    return "game:play";
}

/* A correct answer earns credit if its number of calls is within the trial's bounds. */
static void credit_answer(struct trial_outcome *outcome, uint64_t calls) {
    const struct trial *trial = outcome->trial;
    const bool too_few = calls < trial->min_calls;
    outcome->has_calls = true;
    outcome->calls = calls;
    if (!too_few && calls <= trial->max_calls)
        outcome->credit = CREDIT_FULL;
    else
        error_set(&outcome->cause,
                  "the answer is right, but took %" PRIu64 " calls of %s, where %s %" PRIu64 " %s",
                  calls, counted_method(outcome->test->subject->task),
                  too_few ? "at least" : "at most", too_few ? trial->min_calls : trial->max_calls,
                  too_few ? "are needed" : "are allowed");
}

static void record_run(struct trial_outcome *outcome, const struct script_run *run,
                       enum ending ending) {
    outcome->status = ending == END_ILLEGAL ? GRADE_WRONG : status_of_ending[ending];
    outcome->steps = outcome->most_steps = run->steps;
    outcome->hit_clock = run->hit_clock;
}

static void run_question(struct trial_outcome *outcome) {
    const struct test *test = outcome->test;
    const struct task *task = test->subject->task;
    const struct text *question = &outcome->trial->question;
    struct script_run run = {.script = outcome->code->script,
                             .limits = test->limits,
                             .seed = outcome->trial->seed,
                             .log = &outcome->log};
    struct answer answer = {0};
    record_run(outcome, &run, run_and_judge(&run, task, question, &answer, &outcome->cause));
    if (outcome->status == GRADE_OK &&
        (test->goal != GOAL_BEST || task->is_best(question->bytes, &answer, &outcome->cause)))
        credit_answer(outcome, answer.calls);
    free(answer.numbers);
}

static bool values_match(const struct value *a, const struct value *b) {
    if (a->kind == VALUE_NUMBER && b->kind == VALUE_NUMBER)
        return a->number == b->number || fabs(a->number - b->number) <= TOLERANCE;
    if (a->kind != VALUE_TABLE || b->kind != VALUE_TABLE)
        return value_compare(a, b) == 0;
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = value_compare(&a->fields[i].key, &b->fields[i].key) == 0 &&
               values_match(&a->fields[i].value, &b->fields[i].value);
    return same;
}

static bool values_match_in_any_order(const struct value *a, const struct value *b) {
    if (!field_is_list(a) || !field_is_list(b) || a->count != b->count)
        return values_match(a, b);
    bool *used = allocate(b->count + 1, sizeof *used), same = true;
    for (size_t i = 0; same && i < a->count; i++) {
        size_t j = 0;
        while (j < b->count && (used[j] || !values_match(&a->fields[i].value, &b->fields[j].value)))
            j++;
        same = j < b->count;
        used[j] = true;
    }
    free(used);
    return same;
}

static void add_value(struct text *out, const char *prefix, const struct value *value) {
    text_add(out, prefix);
    const size_t end = out->length + VALUE_SHOWN_MAX;
    value_write(value, out);
    if (out->length > end) {
        text_truncate(out, end);
        text_add(out, "...");
    }
}

static bool check_return_value(const struct test *test, const struct trial *trial,
                               const struct value *value, struct error *error) {
    if (test->any_order ? values_match_in_any_order(value, trial->expected)
                        : values_match(value, trial->expected))
        return true;
    struct text message = {0};
    text_add(&message, test->function);
    for (size_t i = 0; trial->arguments && i < trial->arguments->count; i++)
        add_value(&message, i ? ", " : ", given ", &trial->arguments->fields[i].value);
    add_value(&message, trial->arguments ? ", returned " : " returned ", value);
    add_value(&message, ", not ", trial->expected);
    error_set(error, "%s", message.bytes);
    text_free(&message);
    return false;
}

static void run_function(struct trial_outcome *outcome) {
    const struct test *test = outcome->test;
    struct script_run run = {.script = outcome->code->script, .log = &outcome->log};
    struct script_call call;
    record_run(outcome, &run, test_call(test, outcome->trial, &run, &call, &outcome->cause));
    if (outcome->status == GRADE_OK &&
        check_return_value(test, outcome->trial, &call.values[0], &outcome->cause))
        credit_answer(outcome, call.calls);
    call_free(&call);
}

struct trial_outcome trial_run(const struct test *test, const struct trial *trial,
                               const struct student_code *code) {
    struct trial_outcome outcome = {.test = test, .trial = trial, .code = code};
    if (test->kind == TEST_MATCH)
        run_match(&outcome);
    else if (test->kind == TEST_POSITION)
        run_position(&outcome);
    else if (test->kind == TEST_CALL)
        run_function(&outcome);
    else
        run_question(&outcome);
    return outcome;
}

void trial_outcome_free(struct trial_outcome *outcome) {
    text_free(&outcome->log);
    record_free(&outcome->record);
}
