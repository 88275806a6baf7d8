/* A course site's roster, filled in with scores, as its grade import takes it back. */
#pragma once

#include "grade/intake/roster.h"
#include "grade/run/results.h"

/* Set the first group, and leave the rest 0. */
struct gradebook {
    const struct roster *roster;
    bool is_moodle;    /* else it is Canvas's */
    const char *asked; /* the heading of the column to fill; may be NULL */
    void (*warn)(const char *sentence);

    const char *title;
    int column;   /* of the scores; -1 for a new one */
    int section;  /* the last of Canvas's columns that say who a student is */
    int comments; /* Moodle's column for feedback, or -1 */
    double scale; /* to the site's own maximum */
    double most;  /* that the rubric gives */
    bool decimal_comma;
    struct mark {
        struct figure score;
        char *comment;
    } * marks; /* one for each row of the sheet */
};

/* Fails, before any work is done, if the site would not take this roster back. */
bool gradebook_begin(struct gradebook *gradebook, const json_t *heading, struct error *error);
void gradebook_add(struct gradebook *gradebook, const json_t *student);
void gradebook_write(struct gradebook *gradebook, struct text *out); /* and frees it */
