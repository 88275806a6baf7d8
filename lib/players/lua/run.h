/* Runs a script once, in a sandbox of its own: on a task's question, or to call one function.
 * Any thread may call these functions. */
#pragma once

#include "core/player.h"
#include "core/task.h"
#include "players/lua/script.h"
#include "players/value.h"

struct script_run {
    /* Inputs. */
    const struct script *script;
    struct limits limits; /* the function may use move_steps */
    uint64_t seed;        /* of math.random */
    struct text *log;     /* receives what the script prints; may be NULL */
    const char *function; /* that answers a question; NULL for the task's own */
    struct text *trail;   /* receives each counted call's argument, as an int32_t; may be NULL */

    /* Outputs. */
    uint64_t steps; /* used, including loading */
    bool hit_clock; /* END_TIMEOUT came from the clock, so it may not repeat exactly */
    bool is_wrong;  /* END_ILLEGAL came from the task's judge, not from the answer's shape */
};

/* Asks the script a question, and does not judge the answer. Returns END_NORMAL, END_ILLEGAL if the
 * result is not shaped like an answer, END_ERROR, END_TIMEOUT, END_MEMORY or END_HOST_FAILURE.
 * The error's first line is the cause, and any other lines are a traceback.
 * The answer is always set: free its `numbers`. */
enum ending run_task(struct script_run *run, const struct task *task, const struct text *question,
                     struct answer *answer, struct error *error);

/* As run_task, but END_NORMAL means that the answer is right. A wrong answer is END_ILLEGAL. */
enum ending run_and_judge(struct script_run *run, const struct task *task,
                          const struct text *question, struct answer *answer, struct error *error);

/* The function is a global, or a field of the table that the file returns. Its first argument is
 * the game at `state` or the task's object for `question`, if either is given. */
struct script_call {
    /* Inputs. */
    const char *function;
    const struct game *game;
    const void *state;
    const struct task *task;
    const struct text *question;
    const struct value *arguments; /* the remaining arguments */
    size_t argument_count;

    /* Outputs. */
    struct value values[VALUE_RESULTS_MAX]; /* the results, padded with nil; see call_free */
    uint64_t calls;                         /* of game:play, or of the task's counted queries */
};

/* Returns the same endings as run_task. END_ILLEGAL means that a result was not plain data. */
enum ending run_call(struct script_run *run, struct script_call *call, struct error *error);
void call_free(struct script_call *call);
