/* Dates and times, as course sites write them and teachers type them. */
#pragma once

#include "base/text.h"

enum { DAY_SECONDS = 24 * 60 * 60 };

struct timestamp {
    int64_t clock; /* what the clock on the wall said, in seconds from 1970-01-01 00:00 */
    bool has_zone;
    int offset; /* seconds east of UTC; 0 without a zone */
};

/* Reads "2026-03-01 23:10:05 -08:00" and the other forms of ISO 8601, and Moodle's "Sunday, 1 March
 * 2026, 11:10 PM". The seconds and the zone are optional. */
bool timestamp_parse(const char *text, struct timestamp *out, struct error *error);

/* The same, but a date alone, or with 23:59, means that day's last second. */
bool timestamp_parse_deadline(const char *text, struct timestamp *out, struct error *error);

/* Gives a timestamp without a zone the offset that this machine's zone had at that time. */
void timestamp_assume_local(struct timestamp *timestamp);

/* Seconds from `start` to `end`. Unless both have a zone, they are taken to be from one clock. */
int64_t timestamp_difference(struct timestamp start, struct timestamp end);

void timestamp_write(struct timestamp timestamp, struct text *out);

/* How many periods of 24 hours begin within that many seconds. */
int days_begun(int64_t seconds);
