/* One game being played on the screen: whose move it is, the programs' thinking, hints and undo.
 * term/controls.h gives it its keys. */
#pragma once

#include "term/play/game_view.h"
#include "term/play/move_thread.h"

struct sitting {
    /* Fill in these, and leave the rest 0. */
    struct stage stage;
    struct referee *referee;
    uint64_t move_limit;
    void (*save)(void *context, const struct record *record); /* whenever a person is to move */
    void *context;

    size_t first_move; /* what came before it is not counted against the limit */
    uint64_t moves_made;
    struct thinker thinker; /* for the programs, the dice and the adviser in turn */
    struct referee adviser; /* of a copy of the record, for hints */
    struct record advised;
    struct player_factory *helper; /* gives the hints, and plays on autopilot */
    int hint;                      /* while stage.hinted */
    int run;                       /* the next step of a run through a maze, or NO_MOVE */
    bool paused, on_autopilot, rolling, unsaved;
    enum ending ending; /* END_UNFINISHED or END_HOST_FAILURE if a program has cut the game off */
};

void sitting_begin(struct sitting *sitting);
void sitting_end(struct sitting *sitting);

/* Does whatever is due. Returns how many seconds it can be left alone. */
double sitting_advance(struct sitting *sitting);

bool sitting_is_over(const struct sitting *sitting);
bool sitting_has_person(const struct sitting *sitting);
bool sitting_awaits_move(const struct sitting *sitting); /* of a person */
bool sitting_awaits_roll(const struct sitting *sitting);
bool sitting_seeks_hint(const struct sitting *sitting);

/* These two are for when a move is awaited. With `runs`, a walk goes on to the next junction. */
void sitting_play(struct sitting *sitting, int move, bool runs);
void sitting_ask_hint(struct sitting *sitting);

bool sitting_undo(struct sitting *sitting); /* to the last choice of a person; false if none */
void sitting_resign(struct sitting *sitting);
