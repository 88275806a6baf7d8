/* Expands a rubric's test into trials. Every random choice is made here, before any student is
 * graded, so all students get the same trials. */
#pragma once

#include "grade/rubric/start_positions.h"
#include "players/lua/run.h"

/* What is graded: either a game or a task. */
struct subject {
    const char *name, *title;
    const struct game *game;
    const struct task *task;
};

enum test_kind { TEST_MATCH, TEST_POSITION, TEST_CALL, TEST_TASK };

enum test_goal {
    GOAL_DEFAULT, /* win the game, or give a correct answer */
    GOAL_FINISH,  /* finish the game without a fault */
    GOAL_BEST,    /* give a task's optimal answer */
};

/* One game, position, function call or question. */
struct trial {
    uint64_t seed;
    void *start;                    /* the game state; NULL for the opening position */
    struct text question;           /* for a task */
    int side;                       /* the student's side in a match */
    uint64_t opening;               /* how many random moves begin a match */
    struct accepted_moves accepted; /* for a position */
    const struct value *arguments;  /* a list, for a call; may be NULL */
    const struct value *expected;   /* the value that a call must return */
    uint64_t min_calls, max_calls;
};

struct test {
    const struct subject *subject;
    const struct value *table; /* the test as written in the rubric */
    const char *name;
    enum test_kind kind;
    enum test_goal goal;
    int64_t points;    /* in hundredths */
    double full;       /* the fraction of the trials that earns all the points */
    uint64_t patience; /* consecutive trials over a limit that end the test; 0 for never */
    bool hidden, any_order;
    struct rules rules;
    struct limits limits;
    struct player_factory *opponent; /* NULL against the house */
    const char *function;
    struct value answers; /* the reference solution's return values, one for each trial */
    struct trial *trials;
    size_t trial_count, trial_capacity;
};

/* Sets the test's kind, and validates its table for that kind. */
bool test_classify(struct test *test, struct error *error);

bool test_add_trials(struct test *test, uint64_t seed, struct error *error);
void test_free(struct test *test);

/* Calls the test's function in run->script. The caller frees `call`, even after a fault. */
enum ending test_call(const struct test *test, const struct trial *trial, struct script_run *run,
                      struct script_call *call, struct error *error);
