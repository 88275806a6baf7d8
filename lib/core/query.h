/* How games and tasks show themselves to scripts, while knowing nothing of Lua. */
#pragma once

#include "base/error.h"

enum { QUERY_ARGUMENTS_MAX = 2, QUERY_RESULTS_MAX = 32, QUERY_REFUSED = -1 };

enum query_flag {
    QUERY_LIST = 1,    /* the results make one list, not several values */
    QUERY_COUNTED = 2, /* its calls measure a script's effort */
    QUERY_ANSWERS = 4, /* the arguments of its calls, in order, are the task's answer */
};

/* A method such as game:at(column, row): integers in, integers out. */
struct query {
    const char *name;
    int argument_count;
    /* Returns how many results there are, or QUERY_REFUSED with the error filled in. */
    int (*ask)(const void *subject, const int32_t *arguments, int32_t *results,
               struct error *error);
    unsigned flags;
};

/* Takes nested data one piece at a time. A piece with a key is a named field of what is open; one
 * with a NULL key is its next item. The outermost piece is opened too, with a NULL key. */
struct observer {
    void (*open)(struct observer *self, const char *key, int size);
    void (*close)(struct observer *self);
    void (*integer)(struct observer *self, const char *key, int64_t value);
    void (*boolean)(struct observer *self, const char *key, bool value);
    void (*string)(struct observer *self, const char *key, const char *value);
};
