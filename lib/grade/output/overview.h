/* The teacher's page: how the class did, in plots, and a row for each student. */
#pragma once

#include "grade/run/results.h"
#include "grade/status.h"

enum { HISTOGRAM_BINS = 10 };

struct overview {
    const json_t *heading;
    size_t statuses[GRADE_STATUS_COUNT], bins[HISTOGRAM_BINS];
    size_t students, scored; /* the missing and the ungraded have no part in the plots */
    double sum, *test_sums;
    struct text rows;
};

void overview_begin(struct overview *overview, const json_t *heading);
void overview_add(struct overview *overview, const json_t *student, const char *link);
void overview_end(struct overview *overview, struct text *page); /* and frees it */

/* Says what it takes to get the same results again. */
void overview_add_footer(struct text *page, const json_t *heading);
