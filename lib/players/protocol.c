#include "players/protocol.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/memory.h"

enum { READ_BYTES = 4096, WAITS_PER_SECOND = 20 };

struct frame {
    uint64_t kind, length;
};

/* Receiving counts short waits, so the time for which this process is suspended does not count. */
void protocol_set_timeouts(int socket) {
    const struct timeval wait = {.tv_usec = 1000000 / WAITS_PER_SECOND};
    const struct timeval stall = {.tv_sec = STALL_SECONDS};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &wait, sizeof wait);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &stall, sizeof stall);
}

bool protocol_send(int socket, enum message_kind kind, const void *head, size_t head_length,
                   const void *body, size_t body_length) {
    struct frame frame = {.kind = kind, .length = head_length + body_length};
    struct iovec parts[] = {
        {&frame, sizeof frame}, {(void *)head, head_length}, {(void *)body, body_length}};
    const struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    for (size_t left = sizeof frame + frame.length; left > 0;) {
        ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL));
        if (sent < 0) {
            shutdown(socket, SHUT_WR); /* nothing may follow half a message */
            return false;
        }
        left -= sent;
        for (size_t i = 0; i < COUNT_OF(parts) && sent > 0; i++) {
            const size_t done = MIN((size_t)sent, parts[i].iov_len);
            if (done)
                parts[i].iov_base = (char *)parts[i].iov_base + done;
            parts[i].iov_len -= done;
            sent -= done;
        }
    }
    return true;
}

void protocol_send_failure(int socket, enum ending ending, const struct error *error) {
    const struct protocol_reply reply = {.ending = ending, .status = -1};
    protocol_send(socket, MESSAGE_REPLY, &reply, sizeof reply, error->cause, strlen(error->cause));
}

/* Consumes the next `wanted` bytes, reading as needed. NULL if they never come. */
static const char *consume(struct protocol_stream *stream, size_t wanted, const atomic_bool *stop) {
    struct text *buffer = &stream->buffer;
    for (int waits = 0; buffer->length - stream->consumed < wanted;) {
        text_drop(buffer, stream->consumed);
        const size_t kept = buffer->length;
        stream->consumed = 0;
        const size_t room = MAX(wanted - kept, READ_BYTES);
        const ssize_t got = read(stream->socket, text_extend(buffer, room), room);
        text_truncate(buffer, kept + MAX(got, 0));
        if (got > 0 || (got < 0 && errno == EINTR))
            continue;
        if (got == 0 || errno != EAGAIN || (stop && *stop))
            return NULL;
        stream->stalled = ++waits == STALL_SECONDS * WAITS_PER_SECOND;
        if (stream->stalled)
            return NULL;
    }
    stream->consumed += wanted;
    return buffer->bytes + stream->consumed - wanted;
}

bool protocol_receive(struct protocol_stream *stream, size_t limit, const atomic_bool *stop,
                      struct protocol_message *message) {
    struct frame frame;
    const char *header = consume(stream, sizeof frame, stop);
    if (!header)
        return false;
    memcpy(&frame, header, sizeof frame);
    *message = (struct protocol_message){.kind = frame.kind, .length = frame.length};
    if (frame.length <= limit)
        message->bytes = consume(stream, frame.length, stop);
    return message->bytes != NULL;
}

bool protocol_take_reply(struct protocol_message *message, struct protocol_reply *reply) {
    if (message->kind != MESSAGE_REPLY || message->length < sizeof *reply)
        return false;
    memcpy(reply, message->bytes, sizeof *reply);
    message->bytes += sizeof *reply;
    message->length -= sizeof *reply;
    return true;
}

/* A one-byte message, with ancillary data that holds one descriptor. */
bool protocol_pass_descriptor(int socket, bool sending, int *descriptor) {
    char byte = 0;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *descriptor)] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){.iov_base = &byte, .iov_len = 1},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (sending) {
        *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof *descriptor),
                                   .cmsg_level = SOL_SOCKET,
                                   .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(header), descriptor, sizeof *descriptor);
        return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) == 1;
    }
    if (recvmsg(socket, &message, 0) != 1 || !CMSG_FIRSTHDR(&message))
        return false;
    memcpy(descriptor, CMSG_DATA(header), sizeof *descriptor);
    return true;
}
