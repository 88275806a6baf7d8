/* One game played on the screen: turns, computer players, hints, undo and redo. */
#pragma once

#include <pthread.h>

#include "core/referee.h"
#include "term/play/game_view.h"

/* Asks a referee for a move on a background thread, so that the screen stays responsive. */
struct move_thread {
    struct referee *referee; /* NULL when idle; otherwise its record must not change */
    pthread_t thread;
    bool threaded;
    atomic_bool stop, answered;
    enum ending ending; /* with `move`, the result once `answered` is set */
    int move;
};

struct play_session {
    /* The caller sets these fields, then calls play_session_begin. */
    struct game_view view;
    struct referee *referee;
    uint64_t move_limit;
    bool does_chores; /* people make the moves even of a game that has a struct chore */
    /* Called when a person is to move. */
    void (*save)(void *context, const struct record *record, double clock);
    void *context;

    size_t first_move; /* earlier moves do not count towards the limit */
    uint64_t moves_made;
    struct move_thread worker;   /* shared by computer players, dice and hints */
    struct referee hint_referee; /* plays hint_record, a copy of the record */
    struct record hint_record;
    struct player_factory *hint_player; /* also plays on autopilot */
    int hint;                           /* valid while view.hinted is set */
    int run;                            /* the next step of a run along a corridor, or NO_MOVE */
    struct record undone;               /* the record before any undo, until a new move is made */
    bool key_pending; /* a key was pressed for the next frame that waits for one */
    bool paused, on_autopilot, rolling, unsaved;
    enum ending ending; /* END_UNFINISHED or END_HOST_FAILURE if a player has aborted the game */
};

void play_session_begin(struct play_session *session);
void play_session_end(struct play_session *session);

/* Does whatever is due. Returns the number of seconds until it should be called again. */
double play_session_advance(struct play_session *session);

bool play_session_is_over(const struct play_session *session);
bool play_session_has_person(const struct play_session *session);
bool play_session_awaits_move(const struct play_session *session); /* from a person */
bool play_session_awaits_roll(const struct play_session *session);
bool play_session_seeks_hint(const struct play_session *session);
bool play_session_skips_chores(const struct play_session *session); /* no person chooses moves */

void play_session_set_autopilot(struct play_session *session, bool on);

/* Call these two only while a move is awaited. With `runs`, steps continue to the next junction. */
void play_session_play(struct play_session *session, int move, bool runs);
void play_session_ask_hint(struct play_session *session);

/* Rewinds to the last move that a person chose. Returns false if there is none. */
bool play_session_undo(struct play_session *session);
/* Replays the moves that the last undo took back. Returns false if there are none. */
bool play_session_redo(struct play_session *session);
void play_session_resign(struct play_session *session);

/* The event loop, in controls.c. It runs until the game is over, or the user leaves it. */
enum controls_exit { CONTROLS_GAME_OVER, CONTROLS_SAVE, CONTROLS_DISCARD };
enum controls_exit controls_run(struct play_session *session);

void controls_help(struct terminal *terminal, const struct game *game); /* help.c */
