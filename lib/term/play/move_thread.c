#include "term/play/move_thread.h"

static void *run_thread(void *context) {
    struct move_thread *worker = context;
    worker->ending = referee_ask(worker->referee, &worker->move);
    worker->answered = true;
    return NULL;
}

void move_thread_ask(struct move_thread *worker, struct referee *referee) {
    worker->referee = referee;
    worker->threaded = pthread_create(&worker->thread, NULL, run_thread, worker) == 0;
    if (!worker->threaded)
        run_thread(worker);
}

void move_thread_finish(struct move_thread *worker) {
    if (!worker->referee)
        return;
    worker->stop = !worker->answered;
    if (worker->threaded)
        pthread_join(worker->thread, NULL);
    worker->stop = false;
    worker->answered = false;
    worker->referee = NULL;
}
