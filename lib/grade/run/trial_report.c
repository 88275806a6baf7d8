#include "grade/run/trial_report.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "grade/intake/paths.h"
#include "report/escape.h"

enum { LOG_KEPT = 2000, SOURCE_KEPT = 300, POSITION_KEPT = 16000 };

const char *evidence_rubric_name(const struct rubric *rubric) {
    return rubric->path ? path_base(rubric->path) : "";
}

static void add_option(struct text *command, const char *option, const char *value) {
    text_printf(command, " %s ", option);
    escape_shell(command, value);
}

static void add_number(struct text *command, const char *option, uint64_t value,
                       uint64_t standard) {
    if (value != standard)
        text_printf(command, " %s %" PRIu64, option, value);
}

static void add_rules(struct text *command, const struct game *game, const struct rules *rules) {
    for (int i = 0; game->settings && game->settings[i].name; i++) {
        const struct setting *setting = &game->settings[i];
        if (rules->value[i] == setting->default_value)
            continue;
        text_printf(command, " --%s ", setting->name);
        setting_write(setting, rules->value[i], command);
    }
}

static void add_play_command(struct text *command, const struct game *game, const struct test *test,
                             const struct trial *trial, const struct record *record) {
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
    text_printf(command, " -s %" PRIu64 "%s", trial->seed,
                test->kind == TEST_POSITION ? " -m 1" : "");
    add_number(command, "--opening", trial->opening, 0);
    add_rules(command, game, &record->rules);
    add_number(command, "--steps", test->limits.move_steps, DEFAULT_LIMITS.move_steps);
    add_number(command, "--game-steps", test->limits.game_steps, DEFAULT_LIMITS.game_steps);
    add_number(command, "--load-steps", test->limits.load_steps, DEFAULT_LIMITS.load_steps);
    add_number(command, "--memory", test->limits.megabytes, DEFAULT_LIMITS.megabytes);
}

static void add_grade_command(struct text *command, const struct rubric *rubric,
                              const struct test *test, const char *file) {
    text_printf(command, "game-grade %s", rubric->subject.name);
    if (rubric->path)
        add_option(command, "-r", evidence_rubric_name(rubric));
    add_number(command, "-s", rubric->seed, STANDARD_SEED);
    add_option(command, "--only", test->name);
    text_add(command, *file == '-' ? " -- " : " ");
    escape_shell(command, file);
}

/* Where the student was asked: the place of a fault, or what a trial set them. */
static void add_position(struct text *out, const struct subject *subject, const struct test *test,
                         const struct trial *trial, const struct trial_outcome *outcome) {
    if (trial->question.length)
        subject->task->write(trial->question.bytes, out);
    else if (test->kind == TEST_MATCH && outcome->status != GRADE_OK)
        subject->game->write(outcome->record.state, POSITION_VISIBLE, out);
    else if (test->kind != TEST_MATCH && subject->game)
        subject->game->write(trial->start, POSITION_VISIBLE, out);
}

/* Moves the text into the result, and leaves it empty for the next. */
static void set_text(json_t *result, const char *key, struct text *text) {
    result_set_text(result, key, text_string(text), text->length);
    text_cut(text, 0);
}

static void explain_loss(json_t *result, const struct rubric *rubric, const struct test *test,
                         const struct trial *trial, const struct entrant *entrant,
                         const struct trial_outcome *outcome) {
    struct text text = {0};
    result_set_string(result, "detail", outcome->cause.cause);
    if (entrant->script && outcome->status != GRADE_OK && outcome->status != GRADE_UNGRADED)
        script_add_blamed_line(entrant->script, outcome->cause.cause, &text);
    text_cut(&text, SOURCE_KEPT);
    set_text(result, "source", &text);

    add_position(&text, &rubric->subject, test, trial, outcome);
    text_cut(&text, text.length > POSITION_KEPT ? 0 : text.length);
    set_text(result, "position", &text);

    /* The end of the log is what led up to the trouble. */
    const size_t dropped = outcome->log.length - MIN(outcome->log.length, LOG_KEPT);
    text_add(&text, dropped ? "..." : "");
    text_add_bytes(&text, text_string(&outcome->log) + dropped, outcome->log.length - dropped);
    set_text(result, "log", &text);
    text_free(&text);
}

json_t *evidence_of(const struct rubric *rubric, const struct test *test, const struct trial *trial,
                    const struct entrant *entrant, const struct trial_outcome *outcome) {
    static const char *const words[][3] = {{"failed", "failed", "passed"}, {"lost", "drew", "won"}};
    const bool is_contest = test->kind == TEST_MATCH && test->goal != GOAL_FINISH;
    json_t *result = json_pack("{ssss}", "result", words[is_contest][outcome->credit], "status",
                               grade_status_name(outcome->status));
    if (trial->side)
        json_object_set_new(result, "side", json_integer(trial->side));
    if (entrant->script && !outcome->hit_clock) {
        json_object_set_new(result, "steps", json_integer((json_int_t)outcome->steps));
        json_object_set_new(result, "most_steps", json_integer((json_int_t)outcome->most_steps));
    }
    if (outcome->counted)
        json_object_set_new(result, "calls", json_integer((json_int_t)outcome->calls));

    struct text text = {0};
    if (outcome->played) {
        record_write(&outcome->record, &text);
        set_text(result, "record", &text);
        add_play_command(&text, rubric->subject.game, test, trial, &outcome->record);
    } else if (entrant->script) {
        add_grade_command(&text, rubric, test, entrant->script->files[0].name);
    }
    set_text(result, "replay", &text);
    text_free(&text);
    if (outcome->credit != CREDIT_FULL)
        explain_loss(result, rubric, test, trial, entrant, outcome);
    return result;
}
