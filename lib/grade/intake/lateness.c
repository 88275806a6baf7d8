/* A worksheet's status is a list of remarks, in the site's language, such as "Submitted for grading
 * - 2 days 3 hours late - Graded". */
#include "grade/intake/lateness.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/roster/name_index.h"
#include "grade/intake/timestamp.h"

#define REMARK_SEPARATOR " - "

enum { AMOUNT_MAX = 366 }; /* a larger number is a date's year */

/* How the units' names start in English, Dutch, French, German, Italian, Portuguese and Spanish. */
static const struct {
    int seconds;
    const char *starts;
} units[] = {
    {365 * DAY_SECONDS, "year"},
    {DAY_SECONDS, "day dag jour tag giorn dia"},
    {3600, "hour uur uren heure stunde ora ore hora"},
    {60, "min"},
    {1, "sec sek seg"},
};

/* The seconds in the unit that the word names, or 0. */
static int unit_seconds(const char *word) {
    char *key = name_key(word, NAME_LETTERS);
    int seconds = 0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const char *cursor = units[i].starts;
        for (char start[8]; scan_word(&cursor, "", start, sizeof start);)
            seconds = starts_with(key, start) ? units[i].seconds : seconds;
    }
    free(key);
    return seconds;
}

/* The days begun in the duration that a remark states, or 0 if it states none. */
static int read_duration(const char *remark) {
    int64_t seconds = 0;
    bool is_known = true;
    for (const char *cursor = remark; (cursor = strpbrk(cursor, "0123456789"));) {
        uint64_t amount;
        char word[32];
        if (!scan_number(&cursor, AMOUNT_MAX, &amount))
            return 0;
        if (!scan_word(&cursor, "", word, sizeof word))
            return 0;
        is_known &= unit_seconds(word) > 0;
        seconds += (int64_t)amount * unit_seconds(word);
    }
    return is_known ? days_begun(seconds) : LATE_DAYS_UNKNOWN;
}

/* In other languages, the only remark with a duration on submitted work is how late it was. */
static int read_status(const char *status, bool is_english) {
    int days = 0;
    for (const char *start = status; start && !days;) {
        const char *end = strstr(start, REMARK_SEPARATOR);
        char *remark = duplicate(start, end ? (size_t)(end - start) : strlen(start));
        const bool says_late = strcasestr(remark, " late") || !strncasecmp(remark, "late", 4);
        if (says_late || (!is_english && start != status))
            days = read_duration(remark);
        if (says_late && !days)
            days = 1;
        free(remark);
        start = end ? end + strlen(REMARK_SEPARATOR) : NULL;
    }
    return days;
}

/* A translated status is one of the columns before the grade. */
static int read_days(const struct roster *roster, size_t row) {
    const int status = roster_column(roster, "Status");
    if (status >= 0)
        return read_status(roster_cell(roster, row, status), roster_column(roster, "Grade") >= 0);
    int days = 0;
    for (int column = 1; !days && column < roster->grade_column; column++)
        if (column != roster->name_column && column != roster->group_column &&
            strstr(roster_cell(roster, row, column), REMARK_SEPARATOR))
            days = read_status(roster_cell(roster, row, column), false);
    return days;
}

void lateness_read_worksheet(struct lateness *lateness, const struct roster *roster,
                             const struct enrolment *enrolment) {
    if (strcmp(roster->site, "moodle") != 0)
        return;
    const size_t row = enrolment - roster->enrolments;
    const char *status = roster_cell(roster, row, roster_column(roster, "Status"));
    const char *time =
        roster_cell(roster, row, roster_column(roster, "Last modified (submission)"));
    const int days = read_days(roster, row);
    if (days)
        lateness->days = days;
    if (!*lateness->time && strpbrk(time, "0123456789"))
        lateness->time = time;
    lateness->has_extension |= strstr(status, "Extension granted") != NULL;
}
