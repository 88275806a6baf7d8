#include <inttypes.h>

#include "core/referee.h"
#include "grade/rubric/test.h"
#include "report/escape.h"

/* Every other ending is GRADE_OK. */
static const enum grade_status status_of_ending[END_HOST_FAILURE + 1] = {
    [END_ILLEGAL] = GRADE_ILLEGAL,       [END_ERROR] = GRADE_ERROR,
    [END_TIMEOUT] = GRADE_TIMEOUT,       [END_MEMORY] = GRADE_MEMORY,
    [END_HOST_FAILURE] = GRADE_UNGRADED,
};

const struct value *trial_field(const struct test *test, const struct trial *trial,
                                const char *key) {
    const struct value *own = field_get(trial->table, key);
    return own ? own : field_get(test->table, key);
}

void trial_outcome_free(struct trial_outcome *outcome) {
    text_free(&outcome->given);
    text_free(&outcome->explanation);
    text_free(&outcome->replay);
    text_free(&outcome->log);
    record_free(&outcome->record);
}

static void add_number(struct text *command, const char *option, uint64_t value,
                       uint64_t default_value) {
    if (value != default_value)
        text_printf(command, " %s %" PRIu64, option, value);
}

static void add_play_command(struct trial_outcome *outcome, uint64_t move_limit) {
    struct text *command = &outcome->replay;
    const struct trial *trial = outcome->trial;
    const struct record *record = &outcome->record;
    const struct game *game = record->game;
    if (outcome->code->runner)
        runner_add_build(outcome->code->runner, command);
    if (trial->start) {
        struct text line = {0};
        game->write(trial->start, POSITION_LINE, &line);
        text_add(command, *line.bytes == '-' ? "printf '%s\\n' " : "echo ");
        escape_shell(command, line.bytes);
        text_add(command, " | ");
        text_free(&line);
    }
    text_printf(command, "%s-play%s", game->name, trial->start ? "" : " --new");
    for (int i = 0; i < game->seats; i++) {
        text_printf(command, " -%d ", i + 1);
        escape_shell(command, text_string(&record->players[i]));
    }
    text_printf(command, " -s %" PRIu64, trial->seed);
    add_number(command, "-m", move_limit, NO_MOVE_LIMIT);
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

void trial_play(struct trial_outcome *outcome, const struct player_factory *opponent, int side,
                uint64_t move_limit) {
    const struct test *test = outcome->test;
    const struct trial *trial = outcome->trial;
    struct record *record = &outcome->record;
    /* A start position determines the board's shape, so the settings for the shape do not apply. */
    const struct setting *settings = test->subject->game->settings;
    struct rules rules = test->rules;
    for (int i = 0; trial->start && settings && settings[i].name; i++)
        if (settings[i].shapes_board)
            rules.value[i] = settings[i].default_value;
    record_begin(record, test->subject->game, &rules, trial->start, trial->seed);
    record->limits = test->limits;
    struct match_setup match = {.factories = {opponent, opponent}};
    match.factories[side - 1] = outcome->code->factory;
    match.logs[side - 1] = &outcome->log;

    struct referee referee;
    referee_begin(&referee, record, &match);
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
    if (!test->withheld || !outcome->code->script) /* the -play tools withhold nothing */
        add_play_command(outcome, move_limit);
}

struct script_run trial_begin_run(struct trial_outcome *outcome) {
    return (struct script_run){.script = outcome->code->script,
                               .limits = outcome->test->limits,
                               .seed = outcome->trial->seed,
                               .log = &outcome->log};
}

void trial_record_run(struct trial_outcome *outcome, const struct script_run *run,
                      enum ending ending) {
    outcome->status = ending == END_ILLEGAL ? GRADE_WRONG : status_of_ending[ending];
    outcome->steps = outcome->most_steps = run->steps;
    outcome->hit_clock = run->hit_clock;
}

enum ending trial_run_program(struct trial_outcome *outcome, const char *input,
                              struct command_run *run) {
    const struct runner *runner = outcome->code->runner;
    const enum ending ending = runner_run(runner, input, run, &outcome->log, &outcome->cause);
    outcome->status = status_of_ending[ending];
    outcome->answer_hash = hash_bytes(0, text_string(&run->output), run->output.length);
    text_add(&outcome->given, input);
    runner_add_rerun(runner, input, &outcome->replay);
    return ending;
}
