/* The host's end of one script's run. It believes nothing that the guest says. */
#pragma once

#include "players/lua/script.h"
#include "players/protocol.h"

/* Fill in the first group, and leave the rest 0. The guest starts with the first order. */
struct session {
    const struct script *script;
    const char *subject; /* the name of the game or task */
    struct limits limits;
    uint64_t seed;
    struct text *log;        /* may be NULL */
    const atomic_bool *stop; /* may be NULL */

    bool started;
    struct wire wire;
    size_t logged;
    struct outcome outcome; /* of the last order */
    struct message result;  /* of the last order, if it ended normally */
};

/* Sends a message that has no answer. Any failure shows in the next order. */
void session_tell(struct session *session, enum message_kind kind, const struct text *bytes);

/* Gives an order, and serves the guest until it is done. END_UNFINISHED means that *stop was set.
 */
enum ending session_order(struct session *session, enum message_kind kind, const void *bytes,
                          size_t length, struct error *error);

/* For a result that no honest guest could have sent. */
enum ending session_garbled(const struct session *session, struct error *error);

void session_end(struct session *session); /* a later order starts a new guest */
