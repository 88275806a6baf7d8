/* What a class is graded on. A rubric is tests; a test is a share of the points, and the trials
 * that decide it. All that chance decides is settled here, before any student is seen. */
#pragma once

#include "core/player.h"
#include "core/task.h"
#include "players/lua/script.h"
#include "players/value.h"

enum { STANDARD_SEED = 1, TESTS_MAX = 200, TRIALS_MAX = 10000 /* in one test */ };

/* A game or a task. */
struct subject {
    const char *name, *title;
    const struct game *game;
    const struct task *task;
};

bool subject_find(const char *name, struct subject *subject, struct error *error);

enum test_kind { TEST_MATCH, TEST_POSITION, TEST_CALL, TEST_TASK };

enum goal {
    GOAL_USUAL,  /* to win, or to answer rightly */
    GOAL_FINISH, /* to get through a game with no fault */
    GOAL_BEST,   /* to give a task's best answer */
};

/* One game, one position, one call or one question. */
struct trial {
    uint64_t seed;
    void *start;          /* of a game; NULL for the opening */
    struct text question; /* of a task */
    int side;             /* the student's, in a match */
    uint64_t opening;     /* how many moves of a match are made at random */
    int *accepted;        /* the moves that pass in a position */
    size_t accepted_count;
    const struct value *arguments; /* a list, for a call; may be NULL */
    const struct value *expected;
    uint64_t fewest_calls, most_calls;
};

struct test {
    const struct value *table; /* as the rubric gave it */
    const char *name;
    enum test_kind kind;
    enum goal goal;
    int64_t points;    /* in hundredths */
    double full;       /* the share of the trials that earns them all */
    uint64_t patience; /* how many trials in a row may pass a limit; 0 for any number */
    bool hidden, any_order;
    struct rules rules;
    struct limits limits;
    struct player_factory *opponent; /* NULL against the house */
    const char *function;
    struct value answers; /* that the reference gave, one for each trial */
    struct trial *trials;
    size_t trial_count, trial_capacity;
};

struct rubric {
    struct subject subject;
    const char *path; /* NULL for the default one */
    uint64_t seed;
    struct value table;
    const char *title;
    const char *file; /* the name of the player's file; may be NULL */
    struct test *tests;
    size_t test_count;
    uint64_t hash; /* of all that it rests on, its opponents' code included */
};

struct rubric_choice {
    const char *path; /* NULL for the subject's default */
    uint64_t seed;
    const char *only; /* the name or number of the one test to keep; may be NULL */
};

bool rubric_load(struct rubric *rubric, const struct subject *subject,
                 const struct rubric_choice *choice, struct error *error);
void rubric_free(struct rubric *rubric);

/* Reads a script that the rubric names, from beside it, and covers it in the rubric's hash. */
bool rubric_read_script(struct rubric *rubric, const char *path, struct script *script,
                        struct error *error);

/* Adds the source of the subject's default rubric. Every game has one. */
bool rubric_add_default(const struct subject *subject, struct text *out, struct error *error);

/* Adds a rubric with the same visible tests, and no trace of the hidden ones or of references. */
bool rubric_add_handout(const struct rubric *rubric, struct text *out, struct error *error);
