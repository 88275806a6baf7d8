/* The pattern of --pattern: literal text, {id}, {version} and *. Each wildcard takes as little as
 * it can, so the text that a student chose, which comes last, cannot change the id. */
#pragma once

#include <stddef.h>

#include "base/error.h"

struct name_match {
    size_t id, id_end; /* offsets in the name */
    uint64_t version;  /* 0 if the pattern has none */
    size_t rest;       /* where a final * began to match; otherwise the name's length */
};

bool name_pattern_check(const char *pattern, struct error *error);

/* Whether a checked pattern matches all of the name's first `length` bytes. */
bool name_pattern_match(const char *pattern, const char *name, size_t length,
                        struct name_match *match);
