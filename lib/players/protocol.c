#include "players/protocol.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"

enum { BLOCK = 4096, STOP_CHECK_MILLISECONDS = 50 };

struct frame {
    uint64_t kind, length;
};

bool wire_send(int descriptor, enum message_kind kind, const void *head, size_t head_length,
               const void *body, size_t body_length) {
    struct frame frame = {kind, head_length + body_length};
    struct iovec parts[] = {
        {&frame, sizeof frame}, {(void *)head, head_length}, {(void *)body, body_length}};
    const struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    for (size_t left = sizeof frame + frame.length; left > 0;) {
        ssize_t sent = sendmsg(descriptor, &message, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        for (size_t i = 0; i < COUNT_OF(parts) && sent > 0; i++) {
            const size_t done = MIN((size_t)sent, parts[i].iov_len);
            if (done)
                parts[i] =
                    (struct iovec){(char *)parts[i].iov_base + done, parts[i].iov_len - done};
            sent -= done;
            left -= done;
        }
    }
    return true;
}

/* Reads until `wanted` bytes lie past those that were taken. */
static bool fill(struct wire *wire, size_t wanted, const atomic_bool *stop) {
    struct text *received = &wire->received;
    while (received->length - wire->taken < wanted) {
        struct pollfd input = {wire->descriptor, POLLIN, 0};
        while (stop && poll(&input, 1, STOP_CHECK_MILLISECONDS) <= 0)
            if (*stop)
                return false;
        const size_t kept = received->length - wire->taken, room = MAX(wanted - kept, BLOCK);
        if (wire->taken)
            memmove(received->bytes, received->bytes + wire->taken, kept);
        text_cut(received, kept);
        wire->taken = 0;
        const ssize_t got = read(wire->descriptor, text_extend(received, room), room);
        text_cut(received, kept + MAX(got, 0));
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
    }
    return true;
}

bool wire_receive(struct wire *wire, size_t limit, const atomic_bool *stop,
                  struct message *message) {
    struct frame frame;
    if (!fill(wire, sizeof frame, stop))
        return false;
    memcpy(&frame, wire->received.bytes + wire->taken, sizeof frame);
    wire->taken += sizeof frame;
    if (frame.length > limit || !fill(wire, frame.length, stop))
        return false;
    *message = (struct message){frame.kind, wire->received.bytes + wire->taken, frame.length};
    wire->taken += frame.length;
    return true;
}

/* A message of one byte, with room beside it for one descriptor. */
struct envelope {
    struct msghdr message;
    struct iovec part;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static void prepare(struct envelope *envelope) {
    *envelope = (struct envelope){.part = {&envelope->byte, 1}};
    envelope->message = (struct msghdr){.msg_iov = &envelope->part,
                                        .msg_iovlen = 1,
                                        .msg_control = envelope->control,
                                        .msg_controllen = sizeof envelope->control};
}

bool wire_send_descriptor(int socket, int descriptor) {
    struct envelope envelope;
    prepare(&envelope);
    struct cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(sizeof descriptor);
    memcpy(CMSG_DATA(header), &descriptor, sizeof descriptor);
    ssize_t sent;
    while ((sent = sendmsg(socket, &envelope.message, MSG_NOSIGNAL)) < 0 && errno == EINTR) {
    }
    return sent == 1;
}

int wire_receive_descriptor(int socket) {
    struct envelope envelope;
    prepare(&envelope);
    int descriptor = -1;
    if (recvmsg(socket, &envelope.message, 0) == 1 && CMSG_FIRSTHDR(&envelope.message))
        memcpy(&descriptor, CMSG_DATA(CMSG_FIRSTHDR(&envelope.message)), sizeof descriptor);
    return descriptor;
}
