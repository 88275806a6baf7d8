#include "term/play/move_thread.h"

static void *think(void *context) {
    struct thinker *thinker = context;
    thinker->ending = referee_ask(thinker->referee, &thinker->move);
    thinker->answered = true;
    return NULL;
}

void thinker_ask(struct thinker *thinker, struct referee *referee) {
    thinker->referee = referee;
    thinker->threaded = pthread_create(&thinker->thread, NULL, think, thinker) == 0;
    if (!thinker->threaded)
        think(thinker);
}

void thinker_finish(struct thinker *thinker) {
    if (!thinker->referee)
        return;
    thinker->stop = !thinker->answered;
    if (thinker->threaded)
        pthread_join(thinker->thread, NULL);
    thinker->stop = thinker->answered = false;
    thinker->referee = NULL;
}
