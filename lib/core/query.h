/* How games and tasks expose data and methods to scripts, without depending on Lua. */
#pragma once

#include "base/error.h"

enum { QUERY_ARGUMENTS_MAX = 2, QUERY_RESULTS_MAX = 32, QUERY_REFUSED = -1 };

enum query_flag {
    QUERY_LIST = 1,    /* the results make one list, not several values */
    QUERY_COUNTED = 2, /* its calls measure a script's effort */
    QUERY_ANSWERS = 4, /* the arguments of its calls, in order, are the task's answer */
    QUERY_OF_MOVE =
        8,            /* its one argument is a move, legal or not, and arrives as the move's code */
    QUERY_PAIRS = 16, /* the results make a list of pairs */
    QUERY_BOOLEAN = 32, /* the result is true or false */
};

/* A method such as game:at(column, row): integers in, integers out. */
struct query {
    const char *name;
    int argument_count;
    /* Returns the number of results, or QUERY_REFUSED with the error filled in. */
    int (*ask)(const void *subject, const int32_t *arguments, int32_t *results,
               struct error *error);
    unsigned flags;
};

/* A builder of nested tables. A value with a key is a named field of the innermost open table, and
 * a value with a NULL key is its next item. Open the outermost table too, with a NULL key. */
struct observer {
    void (*open)(struct observer *self, const char *key, int size);
    void (*close)(struct observer *self);
    void (*integer)(struct observer *self, const char *key, int64_t value);
    void (*boolean)(struct observer *self, const char *key, bool value);
    void (*string)(struct observer *self, const char *key, const char *value);
};
