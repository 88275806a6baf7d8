/* Asks a referee for the next move on a background thread, so that the screen stays responsive. */
#pragma once

#include <pthread.h>

#include "core/referee.h"

/* A zeroed move thread is idle. The referee's match_setup.stop should point to its `stop`. */
struct move_thread {
    struct referee *referee; /* NULL when idle; otherwise its record must not change */
    pthread_t thread;
    bool threaded;
    atomic_bool stop, answered;
    enum ending ending; /* with `move`, the result once `answered` is set */
    int move;
};

void move_thread_ask(struct move_thread *worker, struct referee *referee);

/* Joins the thread, first telling the player to stop if it has not answered. */
void move_thread_finish(struct move_thread *worker);
