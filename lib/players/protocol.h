/* The messages that cross the trust boundary, between a tool (the host) and the process that runs
 * one script (the guest). Both sides include this file. */
#pragma once

#include "core/player.h"

/* The main file's name inside the guest, so that renaming the file cannot change a run. */
#define MAIN_FILE_ALIAS "(script)"

enum { TRACEBACK_LINES_MAX = 6, PROFILE_LINES_MAX = 16 << 10 };

enum { TRAIL_CALLS_MAX = 64 << 10 }; /* counted calls of a task whose arguments are kept */

enum { STALL_SECONDS = 10 }; /* a sandbox that is stopped for this long is given up */

enum message_kind {
    /* The host starts with these three, in order. */
    MESSAGE_SETUP,     /* struct protocol_setup, then the script's options */
    MESSAGE_SOURCE,    /* of the main file */
    MESSAGE_ARGUMENTS, /* any function's name, then a NUL and packed arguments */
    /* Then it sends requests, each holding the bytes of a state or question. */
    MESSAGE_MOVE, /* after the state come the moves since the last request, as ints */
    MESSAGE_SOLVE,
    MESSAGE_CALL,
    /* The guest may send these while it works. */
    MESSAGE_LOG,
    MESSAGE_NOTES,     /* lines from game:note */
    MESSAGE_TRACEBACK, /* before a failure: struct protocol_line for each call, innermost first */
    MESSAGE_SEARCH,    /* before a failure: a line of the moves being tried, then their position */
    MESSAGE_OPTION,    /* from an inspector: the name of an option that was read */
    MESSAGE_PROFILE,   /* from an inspector: struct protocol_line for each line that has run */
    MESSAGE_TRAIL,     /* as in struct script_run */
    MESSAGE_ALIVE,     /* a heartbeat, so that a long move is told from a stopped process */
    MESSAGE_WARNING,   /* the kernel refused a layer of protection */
    MESSAGE_REQUIRE,   /* a module's name. The host answers with one of the next two: */
    MESSAGE_MODULE,    /* the file's name, a NUL and the source */
    MESSAGE_MISSING,   /* why the module was not found */
    /* The guest ends each request with this. */
    MESSAGE_REPLY, /* struct protocol_reply, then the result or the cause of the failure */
};

/* What a guest watches: see sandbox/inspector.h. */
enum inspection {
    INSPECT_NOTHING,
    INSPECT_READS,   /* of options, and also which `return` gave the result */
    INSPECT_PROFILE, /* those, and the steps of each line */
};

/* A line of a script's source. */
struct protocol_line {
    char file[64];
    char called_as[32]; /* the caller's name for its function; may be "" */
    int32_t number;
    int32_t function_line; /* where its function starts; 0 for the top level of a file */
    uint64_t steps;        /* in a profile */
};

struct protocol_setup {
    struct limits limits;
    uint64_t seed;
    enum inspection inspection;
    char subject[64];   /* the name of the game or task; may be "" */
    char withheld[256]; /* as in struct script */
};

struct protocol_reply {
    uint32_t ending, hit_clock;
    uint64_t steps;         /* since the guest started */
    uint64_t request_steps; /* for this request, without loading */
    uint64_t calls, rows;   /* as in struct answer */
    int32_t status;         /* from a supervisor: the program's exit status, or -1 */
};

/* A socket and its buffer of received bytes. */
struct protocol_stream {
    int socket;
    struct text buffer;
    size_t consumed;
    bool stalled; /* the last receive failed because nothing came for STALL_SECONDS */
};

struct protocol_message {
    uint32_t kind;
    const char *bytes; /* valid until the next receive; unaligned, and not NUL-terminated */
    size_t length;
};

/* Makes sending and receiving on the socket give up after STALL_SECONDS. */
void protocol_set_timeouts(int socket);

/* Sends the two parts as one message. Allocates nothing, so a signal handler may call it. */
bool protocol_send(int socket, enum message_kind kind, const void *head, size_t head_length,
                   const void *body, size_t body_length);
void protocol_send_failure(int socket, enum ending ending, const struct error *error);

/* False at end of file, for a message longer than `limit`, or on a socket with timeouts, when it
 * stalls or waits after *stop (may be NULL) is set. */
bool protocol_receive(struct protocol_stream *stream, size_t limit, const atomic_bool *stop,
                      struct protocol_message *message);

/* Moves the header of a MESSAGE_REPLY into *reply. False for any other message. */
bool protocol_take_reply(struct protocol_message *message, struct protocol_reply *reply);

/* Sends an open file descriptor to another process (SCM_RIGHTS), or receives one. */
bool protocol_pass_descriptor(int socket, bool sending, int *descriptor);
