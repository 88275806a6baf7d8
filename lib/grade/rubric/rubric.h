/* A rubric is a list of tests. Each test is worth some points, which its trials decide. */
#pragma once

#include "grade/rubric/test.h"

enum { RUBRIC_DEFAULT_SEED = 1 };
#define RUBRIC_DEFAULT_HANDOUT "handout.lua"

struct rubric_options {
    const struct subject *subject;
    const char *path; /* NULL for the subject's default rubric */
    uint64_t seed;
    const char *only;              /* the name or number of the only test to load; may be NULL */
    struct runner_settings runner; /* each setting overrides the rubric's; 0 or NULL if not given */
};

struct rubric {
    struct rubric_options options;
    struct value table; /* what the rubric's Lua returned */
    const char *title;
    const char *file;           /* a shell pattern for the name of the player's file; may be NULL */
    struct text player_pattern; /* the same, but for any extension if a program replaces Lua */
    struct runner_settings runner;
    struct text with_path;     /* if the rubric names the teacher's files */
    struct submission starter; /* has no files unless the rubric names them */
    char *with_name;           /* of the folder of those files, as students have it; may be NULL */
    struct test *tests;
    size_t test_count;
    int64_t points; /* of all the tests, in hundredths */
    uint64_t hash;  /* of the table, and of every script that it names */
};

bool rubric_find_subject(const char *name, struct subject *subject, struct error *error);

/* Runs a rubric's Lua, and copies the table that it returns. */
bool rubric_evaluate(const char *name, const struct text *source, struct value *out,
                     struct error *error);

bool rubric_load(struct rubric *rubric, const struct rubric_options *options, struct error *error);
void rubric_free(struct rubric *rubric);

/* The Lua source of the subject's default rubric. NULL for "program", which has none. */
const char *rubric_default(const struct subject *subject, bool for_programs);

/* The first test that lists the answers to random trials but does not fix its seed, as in a handout
 * from release 1.0.0; or NULL. */
const struct test *rubric_find_unpinned_test(const struct rubric *rubric);

/* Adds the source of a rubric with only the visible tests, and with answers for each reference. */
bool rubric_add_handout(const struct rubric *rubric, struct text *out, struct error *error);
