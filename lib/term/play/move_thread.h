/* Asks a referee for the next move on a thread of its own, so that the screen stays alive. */
#pragma once

#include <pthread.h>

#include "core/referee.h"

/* Start one as {0}. The referee's match should have `&thinker->stop` as its stop. */
struct thinker {
    struct referee *referee; /* NULL unless a question is open; its record must not change then */
    pthread_t thread;
    bool threaded;
    atomic_bool stop, answered;
    enum ending ending; /* the answer */
    int move;
};

void thinker_ask(struct thinker *thinker, struct referee *referee);

/* Closes the question, hurrying the answer if it has not come. */
void thinker_finish(struct thinker *thinker);
