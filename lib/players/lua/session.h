/* The host's end of one script's run. It trusts nothing that the guest sends. */
#pragma once

#include "players/log.h"
#include "players/lua/run.h"
#include "players/protocol.h"

struct script_session {
    /* Set by the caller. */
    struct script_run *run;      /* the script and its limits; each reply updates the outputs */
    const char *subject;         /* the name of the game or task */
    const atomic_bool *stop;     /* may be NULL */
    struct text arguments;       /* for MESSAGE_CALL; freed with the session */
    struct text *notes, *search; /* as in struct seat */
    enum inspection inspection;

    /* Zero until the first request starts the guest. */
    bool started;
    struct protocol_stream stream;
    struct player_log printed, noted;
    struct text traceback;          /* the lines that follow the cause of a failure */
    struct text options_read;       /* by an inspector, each followed by a newline */
    struct text profile;            /* an inspector's latest MESSAGE_PROFILE */
    struct protocol_reply reply;    /* to the last request */
    struct protocol_message result; /* of the last request, if it ended normally */
};

/* Sends a request, and serves the guest until it replies. END_UNFINISHED means *stop was set. */
enum ending session_request(struct script_session *session, enum message_kind kind,
                            const void *bytes, size_t length, struct error *error);

/* Reports a result that only a corrupted guest could have sent. */
enum ending session_corrupted(const struct script_session *session, struct error *error);

void session_end(struct script_session *session); /* a later request starts a new guest */
