#include "grade/intake/timestamp.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/parse.h"

enum { HOUR_SECONDS = 3600, TM_YEAR_1970 = 70, ZONE_HOURS_MAX = 14 };

/* Dates such as 3/1/2026 are left out, because their order depends on the country. */
static bool scan_date(const char **cursor, int64_t *midnight) {
    static const char *const formats[] = {"%Y-%m-%d", "%A, %d %B %Y,", "%A, %B %d, %Y,"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct tm date = {0};
        const char *end = strptime(*cursor, formats[i], &date);
        if (!end)
            continue;
        const int day = date.tm_mday;
        *midnight = timegm(&date); /* which moves 30 February into March */
        *cursor = end;
        return date.tm_mday == day && date.tm_year >= TM_YEAR_1970;
    }
    return false;
}

/* Fractions of a second are dropped. */
static bool scan_time(const char **cursor, int *seconds, bool *has_seconds) {
    uint64_t hour, minute, second = 0;
    scan_phrase(cursor, "T");
    if (!scan_number(cursor, 23, &hour) || !scan_phrase(cursor, ":"))
        return false;
    if (!scan_number(cursor, 59, &minute))
        return false;
    *has_seconds = scan_phrase(cursor, ":");
    if (*has_seconds && !scan_number(cursor, 59, &second))
        return false;
    if (*has_seconds && scan_phrase(cursor, "."))
        *cursor += strspn(*cursor, "0123456789");
    const bool is_afternoon = scan_phrase(cursor, "PM");
    if (is_afternoon || scan_phrase(cursor, "AM")) {
        if (hour < 1 || hour > 12)
            return false;
        hour = hour % 12 + (is_afternoon ? 12 : 0);
    }
    *seconds = (int)(hour * HOUR_SECONDS + minute * 60 + second);
    return true;
}

/* Z, UTC, or an offset such as -08:00, -0800 or -08. No zone is valid too. */
static bool scan_zone(const char **cursor, struct timestamp *out) {
    out->has_zone = scan_phrase(cursor, "Z") || scan_phrase(cursor, "UTC");
    const bool is_west = scan_phrase(cursor, "-");
    if (!is_west && !scan_phrase(cursor, "+"))
        return true;
    const char *digits = *cursor;
    uint64_t hours, minutes = 0;
    if (!scan_number(cursor, 9999, &hours))
        return false;
    if (*cursor - digits > 2) {
        minutes = hours % 100;
        hours /= 100;
    } else if (scan_phrase(cursor, ":") && !scan_number(cursor, 59, &minutes)) {
        return false;
    }
    out->has_zone = true;
    out->offset = (is_west ? -1 : 1) * (int)(hours * HOUR_SECONDS + minutes * 60);
    return hours <= ZONE_HOURS_MAX && minutes < 60;
}

static bool parse(const char *text, bool is_deadline, struct timestamp *out, struct error *error) {
    const char *cursor = skip_space(text);
    int seconds = DAY_SECONDS - 60;
    bool has_seconds = false;
    *out = (struct timestamp){0};
    bool ok = scan_date(&cursor, &out->clock);
    if (ok && (!is_deadline || *cursor == 'T' || isdigit((unsigned char)*skip_space(cursor))))
        ok = scan_time(&cursor, &seconds, &has_seconds);
    if (!ok || !scan_zone(&cursor, out) || *skip_space(cursor))
        return fail(error,
                    "'%.60s' is not a time such as '2026-03-01 23:59' or '2026-03-01 23:59 -05:00'",
                    text);
    const bool ends_day = is_deadline && !has_seconds && seconds == DAY_SECONDS - 60;
    out->clock += ends_day ? DAY_SECONDS - 1 : seconds;
    return true;
}

bool timestamp_parse(const char *text, struct timestamp *out, struct error *error) {
    return parse(text, false, out, error);
}

bool timestamp_parse_deadline(const char *text, struct timestamp *out, struct error *error) {
    return parse(text, true, out, error);
}

static struct tm split_clock(struct timestamp timestamp) {
    const time_t clock = (time_t)timestamp.clock;
    struct tm fields;
    gmtime_r(&clock, &fields);
    return fields;
}

void timestamp_assume_local(struct timestamp *timestamp) {
    struct tm fields = split_clock(*timestamp);
    fields.tm_isdst = -1; /* mktime decides whether it was summer time */
    timestamp->offset = (int)(timestamp->clock - mktime(&fields));
    timestamp->has_zone = true;
}

int64_t timestamp_difference(struct timestamp start, struct timestamp end) {
    const int shift = start.has_zone && end.has_zone ? end.offset - start.offset : 0;
    return end.clock - start.clock - shift;
}

void timestamp_write(struct timestamp timestamp, struct text *out) {
    const struct tm fields = split_clock(timestamp);
    const int minutes = abs(timestamp.offset) / 60;
    text_printf(out, "%04d-%02d-%02d %02d:%02d:%02d", fields.tm_year + 1900, fields.tm_mon + 1,
                fields.tm_mday, fields.tm_hour, fields.tm_min, fields.tm_sec);
    if (timestamp.has_zone)
        text_printf(out, " %c%02d:%02d", timestamp.offset < 0 ? '-' : '+', minutes / 60,
                    minutes % 60);
}

int days_begun(int64_t seconds) {
    return seconds > 0 ? (int)((seconds + DAY_SECONDS - 1) / DAY_SECONDS) : 0;
}
