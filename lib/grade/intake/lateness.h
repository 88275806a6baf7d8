/* What a course site says about when a student handed in. */
#pragma once

#include "grade/intake/roster/roster.h"

enum { LATE_DAYS_UNKNOWN = -1 };

struct lateness {
    const char *time;   /* of the attempt that counts, as the site wrote it; "" if unknown */
    int days;           /* 0 if the site does not mark it late, and 1 for a bare mark */
    bool has_extension; /* so the class's due time is not this student's */
};

/* Adds what the student's row says, if the roster is Moodle's worksheet. The days are
 * LATE_DAYS_UNKNOWN if the row gives them in a language that is not known. */
void lateness_read_worksheet(struct lateness *lateness, const struct roster *roster,
                             const struct enrolment *enrolment);
