/* Cases of a GAME-rules task: a line for the student's code, which answers with a line. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/rulebook.h"
#include "grade/program/runner.h"
#include "grade/rubric/test.h"
#include "report/escape.h"

enum { EXPLAINED_FAILURES = 3 }; /* after these, only a failure with a new cause gets boards */

static bool is_rules(const struct test *test) {
    return test->subject->task && test->subject->task->game;
}

/* A case with no `question` is left empty here, because its trials are chosen together. */
static bool read_question(const struct test *test, struct trial *trial, struct error *error) {
    const struct value *question = trial_field(test, trial, "question");
    if (!question)
        return true;
    char *line = duplicate_string(text_string(&question->string));
    trial->rule_case = allocate(1, sizeof *trial->rule_case);
    text_add(&trial->rule_case->question, trim(line));
    free(line);
    if (strchr(text_string(&trial->rule_case->question), '\n'))
        return fail(error, "a 'question' must be one line");
    return rulebook_answer(test_game(test), &test->rules, trial->rule_case, error);
}

/* Fills the trials of one case, from `first` on, and drops any that it has no question for. */
static bool pose_questions(struct test *test, size_t first, struct error *error) {
    struct trial *trials = test->trials + first;
    size_t wanted = 1;
    while (first + wanted < test->trial_count && trials[wanted].table == trials->table)
        wanted++;
    size_t count = wanted;
    struct rng rng = {.state = trials->seed};
    const struct value *pose = trial_field(test, trials, "pose");
    const char *name = pose ? text_string(&pose->string) : "all";
    struct rule_case *cases =
        rulebook_pose(test_game(test), &test->rules, name, &rng, &count, error);
    if (!cases)
        return false;
    for (size_t i = 0; i < count; i++)
        trials[i].rule_case = duplicate(&cases[i], sizeof *cases);
    free(cases);
    memmove(trials + count, trials + wanted, (test->trial_count - first - wanted) * sizeof *trials);
    test->trial_count -= wanted - count;
    return true;
}

static bool read_poses(struct test *test, struct error *error) {
    for (size_t i = 0; i < test->trial_count; i++)
        if (!test->trials[i].rule_case && !pose_questions(test, i, error))
            return false;
    return true;
}

/* Calls answer(line), with no game object to copy from. */
static void ask_script(struct trial_outcome *outcome, struct line_reply *reply) {
    const struct value line = {.kind = VALUE_STRING, .string = outcome->trial->rule_case->question};
    struct script_run run = trial_begin_run(outcome);
    struct script_call call = {.function = outcome->test->subject->task->function,
                               .arguments = &line,
                               .argument_count = 1};
    reply->ending = run_call(&run, &call, &reply->cause);
    outcome->steps = run.steps;
    outcome->hit_clock = run.hit_clock;
    const struct value *value = &call.values[0];
    struct text text = {0};
    if (value->kind == VALUE_STRING)
        text_add_printable(&text, value->string.bytes, value->string.length, "\t\r\n");
    else
        value_write(value, &text);
    if (text.length)
        text_add(&reply->answer, trim(text.bytes));
    if (reply->ending == END_NORMAL && value->kind != VALUE_STRING && value->kind != VALUE_NUMBER) {
        reply->ending = END_ILLEGAL;
        error_set(&reply->cause, "%s returned %.40s, not a string", call.function, text.bytes);
    }
    text_free(&text);
    call_free(&call);
}

/* Skips the rest when the test's patience runs out, or the clock ends a case. */
static void ask_script_all(struct trial_outcome *outcomes, size_t count,
                           struct line_reply *replies) {
    const uint64_t patience = outcomes->test->patience ? outcomes->test->patience : UINT64_MAX;
    uint64_t overruns = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 &&
            (overruns >= patience || outcomes[i - 1].hit_clock || replies[i - 1].skipped)) {
            replies[i] = (struct line_reply){
                .ending = replies[i - 1].ending, .cause = replies[i - 1].cause, .skipped = true};
            continue;
        }
        ask_script(&outcomes[i], &replies[i]);
        const bool overran = replies[i].ending == END_TIMEOUT || replies[i].ending == END_MEMORY;
        overruns = overran ? overruns + 1 : 0;
    }
}

static void ask_program_all(struct trial_outcome *outcomes, size_t count,
                            struct line_reply *replies, struct text *log) {
    const char **lines = allocate(count, sizeof *lines);
    for (size_t i = 0; i < count; i++)
        lines[i] = outcomes[i].trial->rule_case->question.bytes;
    runner_ask_lines(outcomes->code->runner, lines, count, replies, log);
    free(lines);
}

static void judge(struct trial_outcome *outcome, const char *answer) {
    const struct test *test = outcome->test;
    const struct rule_case *asked = outcome->trial->rule_case;
    if (rulebook_judge(test_game(test), &test->rules, asked, answer)) {
        outcome->credit = CREDIT_FULL;
        return;
    }
    outcome->status = GRADE_WRONG;
    const size_t length = strlen(answer), extra = length - MIN(length, asked->answer.length);
    if (extra && ends_with(answer, asked->answer.bytes) && strchr(" :>?=", answer[extra - 1]))
        error_set(&outcome->cause, "remove the text before the answer, such as a prompt");
    else if (asked->rule && asked->rule->name)
        error_set(&outcome->cause, "wrong answer on the rule '%s'\n%s", asked->rule->name,
                  asked->rule->statement);
    else
        error_set(&outcome->cause, "wrong answer\n%s", asked->rule ? asked->rule->statement : "");
}

/* A script that passed a limit is left to game-grade, since Lua's own interpreter has no limits. */
static void add_replay(struct trial_outcome *outcome) {
    struct text *question = &outcome->trial->rule_case->question, source = {0};
    if (outcome->code->runner) {
        text_printf(&source, "%s\n", question->bytes);
        runner_add_rerun(outcome->code->runner, source.bytes, &outcome->replay);
    } else if (outcome->status != GRADE_TIMEOUT && outcome->status != GRADE_MEMORY) {
        struct value file = {.kind = VALUE_STRING};
        text_add(&file.string, outcome->code->script->files[0].name);
        text_add(&source, "print((dofile(");
        value_write(&file, &source);
        text_printf(&source, ") or _G).%s(", outcome->test->subject->task->function);
        value_write(&(struct value){.kind = VALUE_STRING, .string = *question}, &source);
        text_add(&source, "))");
        text_add(&outcome->replay, "lua5.4 -e ");
        escape_shell(&outcome->replay, source.bytes);
        value_free(&file);
    }
    text_free(&source);
}

static bool has_new_cause(const struct trial_outcome *outcomes, size_t index) {
    const char *cause = outcomes[index].cause.cause;
    for (size_t i = 0; i < index; i++)
        if (strncmp(outcomes[i].cause.cause, cause, strcspn(cause, "\n") + 1) == 0)
            return false;
    return true;
}

static void run_cases(struct trial_outcome *outcomes, size_t count) {
    const struct test *test = outcomes->test;
    struct line_reply *replies = allocate(count, sizeof *replies);
    struct text log = {0}; /* a program's, for the whole test */
    if (outcomes->code->runner)
        ask_program_all(outcomes, count, replies, &log);
    else
        ask_script_all(outcomes, count, replies);
    for (size_t i = 0, failures = 0; i < count; i++) {
        struct trial_outcome *outcome = &outcomes[i];
        const char *answer =
            replies[i].ending == END_NORMAL ? text_string(&replies[i].answer) : NULL;
        const struct script_run run = {.steps = outcome->steps, .hit_clock = outcome->hit_clock};
        trial_record_run(outcome, &run, replies[i].ending);
        outcome->cause = replies[i].cause;
        if (answer)
            judge(outcome, answer);
        add_replay(outcome);
        if (outcome->credit != CREDIT_FULL && !replies[i].skipped &&
            (failures++ < EXPLAINED_FAILURES || has_new_cause(outcomes, i))) {
            rulebook_explain(test_game(test), &test->rules, outcome->trial->rule_case, answer,
                             &outcome->explanation);
            text_add_bytes(&outcome->log, text_string(&log), log.length);
        }
        text_free(&replies[i].answer);
    }
    text_free(&log);
    free(replies);
}

const struct test_kind rules_test = {
    .claims = is_rules,
    .keys = (const struct field[]){{"questions"}, {0}},
    .case_keys = (const struct field[]){{"question", FIELD_STRING}, {"pose", FIELD_STRING}, {0}},
    .read_case = read_question,
    .read = read_poses,
    .run_all = run_cases,
};
