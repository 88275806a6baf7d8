/* The messages between a tool (the host) and the process that runs one script (the guest). */
#pragma once

#include "core/player.h"

/* What the guest's Lua calls the main file, so that renaming it changes nothing in a run. */
#define MAIN_FILE_ALIAS "(script)"

enum { LOG_MAX = 64 << 10, WIRE_NAME_MAX = 64 };

enum message_kind {
    /* The host starts with these two. */
    MESSAGE_SETUP,  /* struct setup, then the options */
    MESSAGE_SOURCE, /* of the main file */
    /* Then it gives orders, each followed by the bytes of a state or question. */
    MESSAGE_MOVE,
    MESSAGE_SOLVE,
    MESSAGE_ARGUMENTS, /* for the next call: the function's name and its arguments, packed */
    MESSAGE_CALL,
    /* The guest may send any of these while it works. */
    MESSAGE_LOG,
    MESSAGE_REFUSED, /* a layer of protection that the kernel refused, as a sentence */
    MESSAGE_REQUIRE, /* a module's name. The host answers with one of the next two: */
    MESSAGE_MODULE,  /* its file's name, a NUL and its source */
    MESSAGE_MISSING, /* why there is none */
    /* And it ends each order with this. */
    MESSAGE_OUTCOME, /* struct outcome, then the result or the cause of the fault */
};

struct setup {
    struct limits limits;
    uint64_t seed;
    char subject[WIRE_NAME_MAX]; /* the name of the game or task; may be "" */
};

struct outcome {
    uint32_t ending, hit_clock;
    uint64_t steps, order_steps; /* since the start, and for this order less any loading */
    uint64_t calls, rows;        /* as in struct answer */
};

/* Start one as {descriptor}. */
struct wire {
    int descriptor;
    struct text received;
    size_t taken;
};

struct message {
    uint32_t kind;
    const char *bytes; /* until the next is received; they may be unaligned, and end in no NUL */
    size_t length;
};

/* Sends the two parts as one message. It allocates nothing, so a signal handler may call it. */
bool wire_send(int descriptor, enum message_kind kind, const void *head, size_t head_length,
               const void *body, size_t body_length);

/* False at the end, on a message longer than the limit, or once *stop (may be NULL) is set. */
bool wire_receive(struct wire *wire, size_t limit, const atomic_bool *stop,
                  struct message *message);

/* Hands an open descriptor to another process, and takes one; -1 at the end. */
bool wire_send_descriptor(int socket, int descriptor);
int wire_receive_descriptor(int socket);
