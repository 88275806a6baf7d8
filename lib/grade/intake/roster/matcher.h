/* The parts of roster_match: evidence.c finds the rows that one claim could be for, groups.c finds
 * the roster's groups, and matching.c settles the whole class. */
#pragma once

#include <string.h>

#include "grade/intake/roster/matching.h"
#include "grade/intake/roster/name_index.h"

/* Shorter numbers, from unrelated series, are too often equal by chance. */
enum { DISTINCTIVE_DIGITS = 3 };

/* What shows that a submission is a row's. Stronger evidence wins a row. */
enum evidence { BY_NOTHING, BY_NAME, BY_GROUP, BY_ID, BY_NAME_AND_ID };

struct matcher {
    struct roster *roster;
    struct name_index people, ids, groups;
    bool has_groups;
    bool has_team_folders; /* whether or not the roster lists the teams */
};

struct placement {
    enum evidence evidence;
    json_t *rows; /* indexes of enrolments; the caller releases it */
};

static inline bool is_moodle(const char *site) {
    return strcmp(site, "moodle") == 0;
}

/* Canvas and Moodle number people themselves; the other sites use the school's ids. */
static inline bool has_own_numbers(const char *site) {
    return is_moodle(site) || strcmp(site, "canvas") == 0;
}

void matcher_index_people(struct matcher *matcher);

/* Call this after matcher_index_people. It may set the roster's group_column. */
void matcher_index_groups(struct matcher *matcher, const struct claim *claims, size_t count);

struct placement matcher_place(const struct matcher *matcher, const struct claim *claim);

/* Whether a claim that matches no row is from a student who has left the class. */
bool matcher_is_outsider(const struct matcher *matcher, const struct claim *claim);
