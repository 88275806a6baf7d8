/* A record as text: `key: value` lines up to a blank one, as in GNU recutils. */
#pragma once

#include "base/reader.h"

/* Start one as {0}, and use it again and again. */
struct fields {
    struct text bytes;    /* key, NUL, value, NUL, and so on, in the order read */
    struct text source;   /* the record's lines as they were read, comments and all */
    uint64_t line_number; /* where the record starts */
};

/* Whether a line looks like the start of a record. */
bool fields_start_at(const char *line);

/* Reads the next record. After READ_BAD, `source` holds the damaged one, and the next call goes on
 * from the record after it. */
enum read_status fields_read(struct reader *reader, struct fields *fields, struct error *error);

const char *fields_get(const struct fields *fields, const char *wanted);  /* NULL if it is absent */
const char *fields_text(const struct fields *fields, const char *wanted); /* "" if it is */

/* Steps through them all: start *key as NULL. */
bool fields_next(const struct fields *fields, const char **key, const char **value);

/* Appends a field. Control characters in the value, other than newlines, are escaped as \xNN. */
void fields_add(struct fields *fields, const char *key, const char *value);
void fields_add_all(struct fields *fields, const struct fields *more);
void fields_remove(struct fields *fields, const char *unwanted); /* every field with that key */
void fields_clear(struct fields *fields);

/* Adds one field's lines. The value may hold anything: it stays one field. */
void fields_add_line(struct text *out, const char *key, const char *value);

void fields_free(struct fields *fields);
