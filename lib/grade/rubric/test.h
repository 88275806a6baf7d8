/* A rubric's test, and the trials that it expands into. Every random choice is made before any
 * student is graded, so all students get the same trials. Each kind of test has a file in kinds/.
 */
#pragma once

#include "core/record.h"
#include "core/rulebook.h"
#include "grade/program/runner.h"
#include "grade/rubric/rubric_fields.h"
#include "grade/status.h"
#include "players/lua/run.h"

/* What is graded: a game, a task, or neither for any other program. */
struct subject {
    const char *name, *title;
    const struct game *game;
    const struct task *task;
};

/* One game, position, function call or question. */
struct trial {
    uint64_t seed;
    const struct value *table;   /* its case in the rubric; NULL in a match */
    void *start;                 /* the game state; NULL for the opening position */
    struct text question;        /* for a task */
    struct rule_case *rule_case; /* for a rules task, in place of a question */
    int side;                    /* the student's side in a match */
    uint64_t opening;            /* how many random moves begin a match */
    int *accepted;               /* the moves that pass, in a position */
    size_t accepted_count;
};

struct test {
    const struct subject *subject;
    const char *rubric_path;    /* files are relative to it; "" for a default rubric */
    const char *player_pattern; /* the rubric's `file`, or NULL */
    const struct runner_settings *runner;
    const struct value *table; /* the test as written in the rubric */
    uint64_t hash;             /* of the files that it names */
    const char *name;
    const struct test_kind *kind;
    uint64_t seed;
    int64_t points;     /* in hundredths */
    double floor, full; /* the fractions of the trials that earn no points, and all of them */
    uint64_t budget;    /* the student's steps after which no new round starts; 0 for no limit */
    size_t round;       /* the number of games that play each opening from each side */
    uint64_t patience;  /* consecutive trials over a limit that end the test; 0 for never */
    bool hidden, all_or_nothing, is_match, plays_to_win;
    struct rules rules;
    struct limits limits;
    const struct value *withheld; /* a list of methods that the student may not call; may be NULL */
    struct player_factory *opponent; /* NULL against the house */
    struct value answers;  /* the reference's answer to each trial, which a handout lists */
    struct value computed; /* other keys that stand in for the files that the test names */
    struct script check;   /* has no files unless the test has a check */
    struct trial *trials;
    size_t trial_count, trial_capacity;
};

struct student_code {
    struct player_factory *factory; /* plays games */
    const struct script *script;    /* NULL for an external program */
    struct runner *runner;          /* NULL unless it is a student's program */
    bool is_slow; /* and has no steps to count, so a budget limits its games instead */
};

/* Credit is counted in halves, so that a draw is a whole number. */
enum trial_credit { CREDIT_NONE, CREDIT_HALF, CREDIT_FULL };

struct trial_outcome {
    const struct test *test;
    const struct trial *trial;
    const struct student_code *code;
    enum grade_status status;
    enum trial_credit credit;
    struct error cause; /* why credit was lost; "" for a game that was lost without a fault */
    struct text given;  /* what the student was given; if empty, the trial's start or question */
    struct text explanation;    /* boards or other fixed-width text, to follow the cause */
    struct text replay;         /* a command that repeats the trial; if empty, game-grade --only */
    struct text log;            /* what the student's code printed */
    struct record record;       /* its game is NULL unless moves were played */
    uint64_t steps, most_steps; /* in total, and in the costliest move */
    uint64_t answer_hash;       /* for `distinct` */
    bool has_calls;
    uint64_t calls;
    bool hit_clock; /* the timeout came from the clock, so it may not be reproducible */
};

struct test_kind {
    bool (*claims)(const struct test *test); /* whether the test's table is of this kind */
    const struct field *keys;                /* besides those of every test */
    const struct field *case_keys;           /* if not NULL, `cases` and `count` make the trials */
    bool has_start; /* a case may give a game's position, or a task's question */
    bool needs_lua;
    bool (*read_case)(const struct test *test, struct trial *trial, struct error *error);
    bool (*read)(struct test *test, struct error *error); /* optional; after the cases */
    /* A kind runs its trials either one by one, or all at once. */
    void (*run)(struct trial_outcome *outcome);
    void (*run_all)(struct trial_outcome *outcomes, size_t count);
};

extern const struct test_kind call_test, output_test, rules_test, question_test, position_test,
    match_test;

/* Validates the test's table and makes its trials. Free the test even after a failure. */
bool test_read(struct test *test, struct error *error);
void test_free(struct test *test);

const struct game *test_game(const struct test *test);        /* whose rules apply; may be NULL */
const struct setting *test_settings(const struct test *test); /* what `rules` may set */
const struct value *test_field(const struct test *test, const char *key); /* maybe computed */

/* Applies the `limits`, `withhold` and `rules` of a rubric or test on top of those that `test` has.
 */
bool test_read_overrides(struct test *test, const struct value *table, struct error *error);

/* These read a file whose path is relative to the rubric, and include it in the test's hash. */
bool test_read_file(struct test *test, const char *name, struct text *out, struct error *error);
bool test_read_script(struct test *test, const char *name, struct script *script,
                      struct error *error);

bool test_read_case_files(struct test *test, struct error *error);

/* Runs every trial on the test's Lua `reference`, if it has one, and keeps its numbers of calls. */
typedef bool reference_runner(struct test *test, const struct trial *trial, struct script_run *run,
                              uint64_t *calls, struct error *error);
bool test_run_reference(struct test *test, reference_runner *run_trial, struct error *error);

struct trial *test_add_trial(struct test *test, uint64_t seed_index);

/* Sets the trial's start from a position in either format, or from the moves that lead to it. */
bool start_read(const struct test *test, struct trial *trial, const struct value *given,
                struct error *error);
bool start_choose(const struct test *test, struct trial *trial, struct error *error); /* by keys */
uint64_t start_opening_length(const struct test *test, const struct trial *trial, uint64_t seed);
bool start_has_choice(const struct game *game, const void *state);

/* A key of the trial's case, which inherits from its test. */
const struct value *trial_field(const struct test *test, const struct trial *trial,
                                const char *key);

void trial_outcome_free(struct trial_outcome *outcome);

/* Plays up to `move_limit` moves, with the student on `side`. */
void trial_play(struct trial_outcome *outcome, const struct player_factory *opponent, int side,
                uint64_t move_limit);

/* The start and the end of a run of the student's script. */
struct script_run trial_begin_run(struct trial_outcome *outcome);
void trial_record_run(struct trial_outcome *outcome, const struct script_run *run,
                      enum ending ending);

/* Runs the student's program, and records all but the credit. Release `run` with command_free. */
enum ending trial_run_program(struct trial_outcome *outcome, const char *input,
                              struct command_run *run);

/* A correct answer earns credit if its number of calls is within the trial's bounds. */
void trial_credit_answer(struct trial_outcome *outcome, uint64_t calls);
