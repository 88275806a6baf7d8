#include "grade/run/trial_report.h"

#include <inttypes.h>

#include "base/memory.h"
#include "core/record/text.h"
#include "grade/intake/paths.h"
#include "report/escape.h"

enum { LOG_BYTES_MAX = 2000, SOURCE_BYTES_MAX = 300, POSITION_BYTES_MAX = 16000 };

static void add_option(struct text *command, const char *option, const char *value) {
    text_printf(command, " %s ", option);
    escape_shell(command, value);
}

static void add_number(struct text *command, const char *option, uint64_t value,
                       uint64_t default_value) {
    if (value != default_value)
        text_printf(command, " %s %" PRIu64, option, value);
}

static void add_play_command(struct text *command, const struct trial_outcome *outcome) {
    const struct trial *trial = outcome->trial;
    const struct record *record = &outcome->record;
    const struct game *game = record->game;
    if (trial->start) {
        struct text line = {0};
        game->write(trial->start, POSITION_LINE, &line);
        text_add(command, *line.bytes == '-' ? "printf '%s\\n' " : "echo ");
        escape_shell(command, line.bytes);
        text_add(command, " | ");
        text_free(&line);
    }
    text_printf(command, "%s-play%s", game->name, trial->start ? "" : " --new");
    for (int i = 0; i < game->seats; i++)
        add_option(command, i ? "-2" : "-1", text_string(&record->players[i]));
    text_printf(command, " -s %" PRIu64, trial->seed);
    add_number(command, "-m", outcome->test->kind == TEST_POSITION, 0);
    add_number(command, "--opening", trial->opening, 0);
    for (int i = 0; game->settings && game->settings[i].name; i++) {
        if (record->rules.value[i] == game->settings[i].default_value)
            continue;
        text_printf(command, " --%s ", game->settings[i].name);
        setting_write(&game->settings[i], record->rules.value[i], command);
    }
    add_number(command, "--steps", record->limits.move_steps, DEFAULT_LIMITS.move_steps);
    add_number(command, "--game-steps", record->limits.game_steps, DEFAULT_LIMITS.game_steps);
    add_number(command, "--load-steps", record->limits.load_steps, DEFAULT_LIMITS.load_steps);
    add_number(command, "--memory", record->limits.megabytes, DEFAULT_LIMITS.megabytes);
}

static void add_grade_command(struct text *command, const struct rubric_options *options,
                              const struct trial_outcome *outcome) {
    const char *file = outcome->code->script->files[0].name;
    text_printf(command, "game-grade %s", options->subject->name);
    if (options->path)
        add_option(command, "-r", path_base(options->path));
    add_number(command, "-s", options->seed, RUBRIC_DEFAULT_SEED);
    add_option(command, "--only", outcome->test->name);
    text_add(command, *file == '-' ? " -- " : " ");
    escape_shell(command, file);
}

/* Adds the question or position that the student was given; in a match, the position of a fault. */
static void add_position(struct text *out, const struct trial_outcome *outcome) {
    const struct subject *subject = outcome->test->subject;
    const bool is_match = outcome->test->kind == TEST_MATCH;
    if (outcome->trial->question.length)
        subject->task->write(outcome->trial->question.bytes, out);
    else if (is_match && outcome->status != GRADE_OK)
        subject->game->write(outcome->record.state, POSITION_VISIBLE, out);
    else if (!is_match && subject->game)
        subject->game->write(outcome->trial->start, POSITION_VISIBLE, out);
}

/* Moves the text into the report, leaving `text` empty. */
static void move_text(json_t *report, const char *key, struct text *text) {
    result_set_text(report, key, text_string(text), text->length);
    text_free(text);
}

static void explain_lost_credit(json_t *report, const struct trial_outcome *outcome) {
    struct text text = {0};
    result_set_string(report, "detail", outcome->cause.cause);
    if (outcome->code->script && outcome->status != GRADE_OK && outcome->status != GRADE_UNGRADED)
        script_add_error_line(outcome->code->script, outcome->cause.cause, &text);
    text_truncate(&text, SOURCE_BYTES_MAX);
    move_text(report, "source", &text);

    add_position(&text, outcome);
    if (text.length > POSITION_BYTES_MAX)
        text_truncate(&text, 0);
    move_text(report, "position", &text);

    /* Keep the end of the log, which shows what led to the failure. */
    const size_t dropped = outcome->log.length - MIN(outcome->log.length, LOG_BYTES_MAX);
    text_add(&text, dropped ? "..." : "");
    text_add_bytes(&text, text_string(&outcome->log) + dropped, outcome->log.length - dropped);
    move_text(report, "log", &text);
}

json_t *trial_report(const struct rubric *rubric, const struct trial_outcome *outcome) {
    static const char *const words[][3] = {{"failed", "failed", "passed"}, {"lost", "drew", "won"}};
    const bool plays_to_win =
        outcome->test->kind == TEST_MATCH && outcome->test->goal != GOAL_FINISH;
    json_t *report = json_pack("{s:s, s:s}", "result", words[plays_to_win][outcome->credit],
                               "status", grade_status_name(outcome->status));
    if (outcome->trial->side)
        result_set_integer(report, "side", outcome->trial->side);
    if (outcome->code->script && !outcome->hit_clock) {
        result_set_integer(report, "steps", outcome->steps);
        result_set_integer(report, "most_steps", outcome->most_steps);
    }
    if (outcome->has_calls)
        result_set_integer(report, "calls", outcome->calls);

    struct text text = {0};
    if (outcome->record.game) {
        record_write(&outcome->record, &text);
        move_text(report, "record", &text);
        add_play_command(&text, outcome);
    } else if (outcome->code->script) {
        add_grade_command(&text, &rubric->options, outcome);
    }
    move_text(report, "replay", &text);
    if (outcome->credit != CREDIT_FULL)
        explain_lost_credit(report, outcome);
    return report;
}
