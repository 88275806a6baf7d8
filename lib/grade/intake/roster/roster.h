/* The class list: a gradebook export, a grading worksheet or plain names. */
#pragma once

#include <jansson.h>

#include "base/csv.h"

/* What roster_match found for a row. */
enum row_state {
    ROW_UNCLAIMED, /* there is no result for it */
    ROW_MATCHED,
    ROW_ABSENT,    /* the student handed in nothing */
    ROW_IN_DOUBT,  /* likewise, unless in a group or under a name that matches no row */
    ROW_CONTESTED, /* several submissions match it equally well */
};

struct enrolment {
    size_t row; /* in the sheet */
    char *name, *id;
    json_t *ids; /* a list of all its ids, logins and email addresses; the site's own is first */
    enum row_state state;
    size_t claim; /* the index of its submission, if it is matched, absent or in doubt */
    bool has_stand_in;
    size_t
        stand_in; /* the empty claim with its name and id, even if it is matched with a group's */
};

/* Whether the row's `claim` is valid. */
static inline bool enrolment_has_student(const struct enrolment *row) {
    return row->state != ROW_UNCLAIMED && row->state != ROW_CONTESTED;
}

struct roster {
    struct csv_table sheet;
    bool has_headings;
    size_t heading;                      /* the row of column headings */
    size_t points_row;                   /* Canvas's "Points Possible"; 0 if there is none */
    const char *site;                    /* the site that exported it, or "" */
    int name_column, group_column;       /* -1 if unknown */
    int id_column;                       /* the one that --id-column names, or -1 */
    int identifier_column, grade_column; /* likewise, and only a worksheet has them */
    struct enrolment *enrolments;        /* in the order of their rows */
    size_t count;
};

struct roster_options {
    const char *path;
    const char *id_column, *group_column; /* headings; NULL if they are to be found */
};

bool roster_read(struct roster *roster, const struct roster_options *options, struct error *error);
void roster_free(struct roster *roster);

/* The column with that heading, ignoring case and spacing, or -1. */
int roster_column(const struct roster *roster, const char *heading);
int roster_column_count(const struct roster *roster);
const char *roster_heading(const struct roster *roster, int column);
const char *roster_cell(const struct roster *roster, size_t enrolment, int column); /* or "" */

/* Reads a number of points with a decimal point or comma, and any thousands separators. */
bool roster_parse_points(const char *cell, double *points, bool *has_decimal_comma);

/* In worksheet.c. Moodle's worksheet is in the site's language, so it is read by its structure. */

/* If the sheet is a worksheet, sets the roster's heading, site and identifier_column, and returns
 * true. */
bool worksheet_recognise(struct roster *roster);

/* The number in an identifier such as "Participant 2001", or NULL. */
const char *worksheet_number(const char *identifier);

/* These return -1 if there is no such column, or it cannot be told. */
int worksheet_name_column(const struct roster *roster);
int worksheet_grade_column(const struct roster *roster);
int worksheet_comments_column(const struct roster *roster, int grade_column);
