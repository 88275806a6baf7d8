/* Runs a script once, in a sandbox of its own: on a task's question, or to call one function.
 * Any thread may call these. */
#pragma once

#include "core/player.h"
#include "core/task.h"
#include "players/lua/script.h"
#include "players/value.h"

enum { RUN_VALUES_MAX = 4 };

/* Fill in the first group, and leave the rest 0. */
struct run {
    const struct script *script;
    struct limits limits; /* the call may use move_steps */
    uint64_t seed;        /* of math.random */
    struct text *log;     /* gets what the script prints; may be NULL */

    uint64_t steps; /* that were used, loading included */
    bool hit_clock; /* END_TIMEOUT came from the clock, so it may not repeat exactly */
};

/* END_NORMAL sets the answer, which is not yet judged; free its `numbers`. END_ILLEGAL means that
 * what came back has the shape of no answer: a grader's `wrong`. Else END_ERROR, END_TIMEOUT,
 * END_MEMORY or END_HOST_FAILURE. The error's first line is the cause; any others are a traceback.
 */
enum ending run_task(struct run *run, const struct task *task, const struct text *question,
                     struct answer *answer, struct error *error);

/* The function is a global, or a field of the table that the file returns. Its first argument is
 * the game at `state`, or the task's subject for `question`; with neither, there is none such. */
struct call {
    const char *function;
    const struct game *game;
    const void *state;
    const struct task *task;
    const struct text *question;
    const struct value *arguments; /* those that follow */
    size_t argument_count;

    struct value values[RUN_VALUES_MAX]; /* what it returned, then nils; see call_free */
    uint64_t calls;                      /* of game:play, or of the task's counted queries */
};

/* Ends as run_task does; END_ILLEGAL means that a value was not plain data. */
enum ending run_call(struct run *run, struct call *call, struct error *error);
void call_free(struct call *call);
