/* The interface to a task: one question, such as a puzzle to solve, and one judged answer.
 * A question is a block of bytes with no pointers, so that it can be sent to a sandbox. */
#pragma once

#include "base/reader.h"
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

struct scene;

struct task {
    const char *name;           /* the same as its tool's name */
    const char *function;       /* the function that the script defines */
    const char *subject;        /* the name of that function's argument */
    const char *manual;         /* the task in a paragraph */
    const char *default_rubric; /* as Lua source */

    /* Each of these appends a question's bytes to an empty text. `read` parses a question
     * from a rubric; `pose` generates one from a recipe such as "hard" or "20x10". */
    bool (*read)(const char *text, struct text *question, struct error *error);
    bool (*pose)(const char *recipe, struct rng *rng, struct text *question, struct error *error);
    /* Writes the question for a person, in a format that the task's tool reads. */
    void (*write)(const void *question, struct text *out);
    /* Appends each question in a file as text that `read` takes, followed by a NUL. If this is
     * NULL, each line is a question. */
    bool (*split)(struct reader *reader, struct text *out, struct error *error);

    /* The script's argument is the data from `observe` or else an object with `queries`. */
    void (*observe)(const void *question, struct observer *out);
    const struct query *queries;

    /* Whether the answer is right. The answer is untrusted; the error says what is wrong. */
    bool (*judge)(const void *question, const struct answer *answer, struct error *error);
    /* May be NULL. Whether a right answer is also optimal, such as a shortest path. */
    bool (*is_best)(const void *question, const struct answer *answer, struct error *error);
    /* May be NULL. Draws an answer, right or wrong, as a scene for text, and appends its legend.
     * `trail` has the arguments of the counted calls. False if there is nothing to draw. */
    bool (*draw_answer)(const void *question, const struct answer *answer,
                        const struct answer *trail, struct scene *scene, struct text *legend);

    /* For a program in any language: its standard input, and the judge of its whole output. */
    bool (*write_input)(const void *question, uint64_t seed, struct text *out, struct error *error);
    bool (*judge_output)(const void *question, const char *output, bool best, struct error *error);
    const char *program_manual, *program_rubric; /* NULL for `manual` and `default_rubric` */
    const struct game *game; /* set for a GAME-rules task, which has no hooks of its own */
};
