#include "players/protocol.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"

enum { READ_BYTES = 4096, STOP_CHECK_MILLISECONDS = 50 };

struct frame {
    uint64_t kind, length;
};

bool protocol_send(int socket, enum message_kind kind, const void *head, size_t head_length,
                   const void *body, size_t body_length) {
    struct frame frame = {.kind = kind, .length = head_length + body_length};
    struct iovec parts[] = {
        {&frame, sizeof frame}, {(void *)head, head_length}, {(void *)body, body_length}};
    const struct msghdr message = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    for (size_t left = sizeof frame + frame.length; left > 0;) {
        ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL));
        if (sent < 0)
            return false;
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
    while (buffer->length - stream->consumed < wanted) {
        struct pollfd input = {.fd = stream->socket, .events = POLLIN};
        while (stop && poll(&input, 1, STOP_CHECK_MILLISECONDS) <= 0)
            if (*stop)
                return NULL;
        text_drop(buffer, stream->consumed);
        const size_t kept = buffer->length;
        stream->consumed = 0;
        const size_t room = MAX(wanted - kept, READ_BYTES);
        const ssize_t got = read(stream->socket, text_extend(buffer, room), room);
        text_truncate(buffer, kept + MAX(got, 0));
        if (got == 0 || (got < 0 && errno != EINTR))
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
