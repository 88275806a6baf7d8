#include "cmd/match/entrant.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grade/run/code.h"

enum { STALLS_MAX = 3 };

struct entrant {
    struct player_factory base;
    struct loaded_code loaded;
    atomic_int stalls; /* consecutive games that the clock ended */
};

struct entrant_player {
    struct player base;
    struct entrant *entrant;
    struct player *own; /* the student's; NULL in a game that is forfeited */
};

static enum ending choose(struct player *player, const struct turn *turn, int *move,
                          struct error *error) {
    const struct entrant_player *self = (struct entrant_player *)player;
    if (self->own)
        return self->own->choose(self->own, turn, move, error);
    if (self->entrant->loaded.status != GRADE_OK) {
        *error = self->entrant->loaded.cause;
        return END_ERROR;
    }
    error_set(error, "forfeited, since the clock ended %d games in a row", STALLS_MAX);
    return END_TIMEOUT;
}

static void destroy(struct player *player) {
    struct entrant_player *self = (struct entrant_player *)player;
    if (self->own) {
        if (self->own->hit_clock)
            atomic_fetch_add(&self->entrant->stalls, 1);
        else
            atomic_store(&self->entrant->stalls, 0);
        self->own->destroy(self->own);
    }
    free(self);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    struct entrant *entrant = (struct entrant *)factory;
    const struct player_factory *own = entrant->loaded.code.factory;
    struct entrant_player *self = allocate(1, sizeof *self);
    self->base = (struct player){.choose = choose, .destroy = destroy};
    self->entrant = entrant;
    if (own && atomic_load(&entrant->stalls) < STALLS_MAX)
        self->own = own->create(own, seat);
    return &self->base;
}

static void release(struct player_factory *factory) {
    code_unload(&((struct entrant *)factory)->loaded);
}

struct player_factory *entrant_open(const struct class *class, const struct student *student,
                                    const struct runner_settings *runner, enum grade_status *status,
                                    struct error *error) {
    struct entrant *entrant = allocate(1, sizeof *entrant);
    entrant->base = (struct player_factory){.create = create, .release = release};
    struct submission submission;
    class_open_submission(class, student, &submission);
    code_load(&entrant->loaded, &submission, runner);
    submission_free(&submission);
    *status = entrant->loaded.status;
    *error = entrant->loaded.cause;
    if (*status != GRADE_MISSING && *status != GRADE_UNGRADED)
        return &entrant->base;
    player_factory_free(&entrant->base);
    return NULL;
}
