/* A list of `key: value` fields. As text it is a GNU recutils record, ended by a blank line. */
#pragma once

#include "base/reader.h"

/* A zeroed list is empty. Reading into a list replaces its fields and reuses its memory. */
struct fields {
    struct text bytes;    /* key, NUL, value, NUL, and so on, in order */
    struct text source;   /* the record's lines as they were read, including comments */
    uint64_t line_number; /* where the record starts */
};

/* Whether a line starts a record. A capitalised key, as in "Homework: 3", is more likely a title.
 */
bool fields_start_at(const char *line);

/* Whether a line may be skipped as the title of a file of records or positions. */
bool fields_is_title(const char *line);

/* Reads the next record. After READ_BAD, `source` holds the damaged record, and the next call
 * continues with the record after it. */
enum read_status fields_read(struct reader *reader, struct fields *fields, struct error *error);

const char *fields_get(const struct fields *fields, const char *wanted);  /* NULL if it is absent */
const char *fields_text(const struct fields *fields, const char *wanted); /* "" if it is absent */

/* Iterates over the fields. *key must be NULL on the first call. */
bool fields_next(const struct fields *fields, const char **key, const char **value);

/* Appends a field. Control characters in the value, other than newlines, are escaped as \xNN. */
void fields_add(struct fields *fields, const char *key, const char *value);
void fields_remove(struct fields *fields, const char *unwanted); /* every field with that key */
void fields_clear(struct fields *fields);

/* Appends one field as text. Whatever the value holds, it reads back as a single field. */
void fields_add_line(struct text *out, const char *key, const char *value);

void fields_free(struct fields *fields);
