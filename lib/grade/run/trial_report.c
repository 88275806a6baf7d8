#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/record/text.h"
#include "grade/intake/paths.h"
#include "grade/run/grader.h"
#include "report/escape.h"

enum { LOG_BYTES_MAX = 2000, SOURCE_BYTES_MAX = 300, POSITION_BYTES_MAX = 16000 };

static void add_option(struct text *command, const char *option, const char *value) {
    if (!value)
        return;
    text_printf(command, " %s ", option);
    escape_shell(command, value);
}

static void add_grade_command(struct text *command, const struct rubric_options *options,
                              const struct trial_outcome *outcome) {
    const struct runner *runner = outcome->code->runner;
    const char *file = runner ? "." : outcome->code->script->files[0].name;
    text_printf(command, "game-grade %s", options->subject->name);
    add_option(command, "-r", options->path ? path_base(options->path) : NULL);
    if (options->seed != RUBRIC_DEFAULT_SEED)
        text_printf(command, " -s %" PRIu64, options->seed);
    add_option(command, "--only", outcome->test->name);
    add_option(command, "--with", options->runner.with);
    add_option(command, "--build", options->runner.build);
    add_option(command, "--run", options->runner.run);
    if (options->runner.cpu_seconds)
        text_printf(command, " --cpu %" PRIu64, options->runner.cpu_seconds);
    text_add(command, runner ? " --one" : "");
    text_add(command, *file == '-' ? " -- " : " ");
    escape_shell(command, file);
}

static void add_start(struct text *out, const struct test *test, const struct trial *trial) {
    if (trial->question.length && test->subject->task && test->subject->task->write)
        test->subject->task->write(trial->question.bytes, out);
    else if (trial->start && !test->is_match)
        test->subject->game->write(trial->start, POSITION_VISIBLE, out);
}

/* Moves the text into the report, leaving `text` empty. */
static void move_text(json_t *report, const char *key, struct text *text) {
    result_set_text(report, key, text_string(text), text->length);
    text_free(text);
}

/* The options that a student would give. A handout holds the settings for running programs. */
static struct rubric_options student_options(const struct rubric *rubric) {
    struct rubric_options options = rubric->options;
    if (options.path) {
        options.path = field_string(&rubric->table, "handout", RUBRIC_DEFAULT_HANDOUT);
        options.runner = (struct runner_settings){0};
    }
    if (options.runner.with)
        options.runner.with = rubric->with_name;
    return options;
}

static void add_need(struct text *needs, const char *what, const char *name) {
    text_printf(needs, "%s%s %s", needs->length ? ", and " : "", what, name);
}

/* Adds the command as a student would type it, if that differs, and lists the teacher's files that
 * it needs. `runs_grader` says whether the command is game-grade. */
static void add_student_command(json_t *report, const struct rubric *rubric,
                                const struct trial_outcome *outcome, bool runs_grader) {
    const struct rubric_options options = student_options(rubric);
    const char *opponent = field_string(outcome->test->table, "opponent", "");
    struct text command = {0}, needs = {0};
    if (runs_grader && !outcome->test->hidden) { /* the handout has no hidden test */
        add_grade_command(&command, &options, outcome);
        if (options.path)
            add_need(&needs, "the rubric that was handed out, as", path_base(options.path));
    }
    if (starts_with(opponent, "exec:") || starts_with(opponent, "gtp:"))
        add_need(&needs, "the opponent's program", strchr(opponent, ':') + 1);
    else if (script_is_named(opponent))
        add_need(&needs, "the opponent's file", opponent);
    if (rubric->with_name)
        add_need(&needs,
                 runs_grader ? "your teacher's folder"
                             : "a copy of each file in your teacher's folder",
                 rubric->with_name);
    if (!result_is(report, "replay", text_string(&command)))
        move_text(report, "student_replay", &command);
    move_text(report, "needs", &needs);
    text_free(&command);
}

static void explain_lost_credit(json_t *report, struct trial_outcome *outcome) {
    struct text text = {0};
    result_set_string(report, "detail", outcome->cause.cause);
    if (outcome->code->script && outcome->status != GRADE_OK && outcome->status != GRADE_UNGRADED)
        script_add_error_line(outcome->code->script, outcome->cause.cause, &text);
    text_truncate(&text, SOURCE_BYTES_MAX);
    move_text(report, "source", &text);

    if (!outcome->given.length && !outcome->explanation.length)
        add_start(&outcome->given, outcome->test, outcome->trial);
    if (outcome->given.length <= POSITION_BYTES_MAX)
        move_text(report, "position", &outcome->given);
    text_truncate(&outcome->explanation, POSITION_BYTES_MAX);
    move_text(report, "explanation", &outcome->explanation);
    if (outcome->trial->table != outcome->test->table)
        result_set_string(report, "hint", field_string(outcome->trial->table, "hint", ""));

    /* Keep the end of the log, which shows what led to the failure. */
    const size_t dropped = outcome->log.length - MIN(outcome->log.length, LOG_BYTES_MAX);
    text_add(&text, dropped ? "..." : "");
    text_add_bytes(&text, text_string(&outcome->log) + dropped, outcome->log.length - dropped);
    move_text(report, "log", &text);
}

json_t *trial_report(const struct trial_outcome *outcome) {
    static const char *const words[][3] = {{"failed", "failed", "passed"}, {"lost", "drew", "won"}};
    json_t *report =
        json_pack("{s:s, s:s}", "result", words[outcome->test->plays_to_win][outcome->credit],
                  "status", grade_status_name(outcome->status));
    if (outcome->trial->side)
        result_set_integer(report, "side", outcome->trial->side);
    if (outcome->code->script && !outcome->hit_clock) {
        result_set_integer(report, "steps", outcome->steps);
        result_set_integer(report, "most_steps", outcome->most_steps);
    }
    if (outcome->has_calls)
        result_set_integer(report, "calls", outcome->calls);
    return report;
}

void trial_report_add_details(json_t *report, const struct rubric *rubric,
                              struct trial_outcome *outcome) {
    struct text text = {0};
    if (outcome->record.game)
        record_write(&outcome->record, &text);
    move_text(report, "record", &text);
    const bool runs_grader =
        !outcome->replay.length && (outcome->code->script || outcome->code->runner);
    if (runs_grader)
        add_grade_command(&outcome->replay, &rubric->options, outcome);
    move_text(report, "replay", &outcome->replay);
    add_student_command(report, rubric, outcome, runs_grader);
    if (outcome->credit != CREDIT_FULL)
        explain_lost_credit(report, outcome);
}

void trial_report_failed_build(json_t *tests, const struct runner *runner,
                               const struct error *cause) {
    size_t index = 0;
    while (index + 1 < json_array_size(tests) &&
           result_flag(json_array_get(tests, index), "hidden"))
        index++;
    json_t *report = json_pack("{s:s, s:s}", "result", "failed", "status", "error");
    result_set_string(report, "replay", runner->build.bytes);
    result_set_string(report, "detail", cause->cause);
    result_set_text(report, "explanation", text_string(&runner->build_log),
                    MIN(runner->build_log.length, LOG_BYTES_MAX));
    json_array_append_new(json_object_get(json_array_get(tests, index), "trials"), report);
}
