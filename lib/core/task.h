/* A task is one question and one judged answer: solve this Sudoku, carve this grid.
 * A question is a block of bytes with no pointers, so that it can be sent to a sandbox. */
#pragma once

#include "base/rng.h"
#include "base/text.h"
#include "core/query.h"

/* What a script returned, flattened: a list of integers, or a list of such lists. */
struct answer {
    int32_t *numbers;
    size_t count;
    size_t rows;    /* how many equally long lists held them; 0 for a flat list */
    uint64_t calls; /* of the queries marked QUERY_COUNTED */
};

struct task {
    const char *name;           /* of its tool: "sudoku-solve" */
    const char *function;       /* that the script defines: "solve" */
    const char *subject;        /* what the manual calls that function's argument: "grid" */
    const char *manual;         /* the task in a paragraph */
    const char *default_rubric; /* as Lua source */

    /* Each of these adds a question's bytes to an empty text. `read` takes a question as a rubric
     * writes it; `pose` makes one from a recipe such as "hard" or "20x10". */
    bool (*read)(const char *text, struct text *question, struct error *error);
    bool (*pose)(const char *recipe, struct rng *rng, struct text *question, struct error *error);
    /* Shows the question to a person, in a form that the task's tool reads. */
    void (*write)(const void *question, struct text *out);

    /* The script's argument is the data that `observe` gives, or else an object with these methods.
     */
    void (*observe)(const void *question, struct observer *out);
    const struct query *queries;

    /* Whether the answer is right. It trusts nothing in it; the error says what is wrong. */
    bool (*judge)(const void *question, const struct answer *answer, struct error *error);
    /* May be NULL. Whether a right answer is also the best there is, as a shortest way is. */
    bool (*is_best)(const void *question, const struct answer *answer, struct error *error);
};
