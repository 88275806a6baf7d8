#include "players/lua/session.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/decode.h"
#include "base/memory.h"
#include "players/launch/helper.h"
#include "players/lua/lines.h"
#include "players/lua/sandbox.h"

enum { MESSAGE_SLACK = 8 << 20, WARNING_BYTES_MAX = 1024, SEARCH_BYTES_MAX = 64 << 10 };

void (*sandbox_warn)(const char *warning);

static void warn_once(const struct protocol_message *message) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char seen[WARNING_BYTES_MAX];
    char *warning = duplicate(message->bytes, message->length);
    pthread_mutex_lock(&lock);
    const size_t used = strlen(seen);
    if (sandbox_warn && !strstr(seen, warning) && used + message->length < sizeof seen) {
        snprintf(seen + used, sizeof seen - used, "%s", warning);
        sandbox_warn(warning);
    }
    pthread_mutex_unlock(&lock);
    free(warning);
}

/* Appends the guest's text, with the main file's real name in place of its alias. */
static void add_unaliased(const struct script *script, const char *bytes, size_t length,
                          struct text *out) {
    static const char alias[] = MAIN_FILE_ALIAS ":";
    const char *end = bytes + length;
    for (const char *at; (at = memmem(bytes, end - bytes, alias, strlen(alias)));) {
        text_add_bytes(out, bytes, at - bytes);
        text_printf(out, "%s:", script->files[0].name);
        bytes = at + strlen(alias);
    }
    text_add_bytes(out, bytes, end - bytes);
}

static void add_to_log(const struct script *script, struct player_log *log,
                       const struct protocol_message *message, struct text *out) {
    if (!out)
        return;
    struct text kept = {0};
    player_log_add(log, message->bytes, message->length, &kept);
    add_unaliased(script, text_string(&kept), kept.length, out);
    text_free(&kept);
}

static void replace_text(struct text *text, const struct protocol_message *message) {
    if (!text)
        return;
    text_truncate(text, 0);
    text_add_bytes(text, message->bytes, message->length);
}

/* The moves join the traceback. The position is too long for an error, so it is kept apart. */
static void take_search(struct script_session *session, const struct protocol_message *message) {
    char *moves = duplicate(message->bytes, MIN(message->length, SEARCH_BYTES_MAX));
    const char *position = strchrnul(moves, '\n');
    text_printf(&session->traceback, "\n  its search had played%.*s", (int)(position - moves),
                moves);
    if (session->search && *position) {
        text_truncate(session->search, 0);
        text_add_printable(session->search, position + 1, strlen(position + 1), "\n");
    }
    free(moves);
}

static void send_module(const struct script *script, int socket,
                        const struct protocol_message *message) {
    char *module = duplicate(message->bytes, message->length);
    struct text name = {0}, source = {0};
    struct error error;
    if (script_find_module(script, module, &name, &source, &error))
        protocol_send(socket, MESSAGE_MODULE, name.bytes, name.length + 1, source.bytes,
                      source.length);
    else
        protocol_send(socket, MESSAGE_MISSING, error.cause, strlen(error.cause), NULL, 0);
    text_free(&name);
    text_free(&source);
    free(module);
}

/* Word processors substitute characters that look like Lua's own, and Lua names only a byte. */
static void add_lookalike_hint(const struct script *script, struct text *cause) {
    struct text source = {0};
    if (!strstr(cause->bytes, "near '<\\") && !strstr(cause->bytes, "unfinished string"))
        return;
    script_add_error_line(script, cause->bytes, &source);
    char *line = decode_string(text_string(&source), ENCODING_WINDOWS_1252);
    if (strstr(line, "“") || strstr(line, "”") || strstr(line, "‘") || strstr(line, "’") ||
        strstr(line, "„"))
        text_add(cause, ": the line has curly quotes; type plain ones, \" or '");
    else if (strstr(line, "–") || strstr(line, "—") || strstr(line, "−"))
        text_add(cause, ": the line has a long dash; type - or --");
    free(line);
    text_free(&source);
}

enum ending session_corrupted(const struct script_session *session, struct error *error) {
    error_set(error, "%s: the script corrupted Lua's state", session->run->script->files[0].name);
    return END_ERROR;
}

static enum ending take_reply(struct script_session *session, struct error *error) {
    if (!protocol_take_reply(&session->result, &session->reply))
        return session_corrupted(session, error);
    session->run->steps = session->reply.steps;
    session->run->hit_clock = session->reply.hit_clock;
    const enum ending ending = session->reply.ending;
    if (ending == END_NORMAL)
        return END_NORMAL;
    if (!ending_is_fault(ending) && ending != END_HOST_FAILURE)
        return session_corrupted(session, error);
    struct text cause = {0}, printable = {0};
    add_unaliased(session->run->script, session->result.bytes, session->result.length, &cause);
    add_lookalike_hint(session->run->script, &cause);
    text_add(&cause, text_string(&session->traceback));
    text_add_printable(&printable, cause.bytes, cause.length, "\n");
    error_set(error, "%s", text_string(&printable));
    text_free(&cause);
    text_free(&printable);
    return ending;
}

/* Handles a message that the guest sends while it works. False for any other. */
static bool take_report(struct script_session *session, const struct protocol_message *message) {
    const struct script_run *run = session->run;
    switch (message->kind) {
    case MESSAGE_LOG:
        add_to_log(run->script, &session->printed, message, run->log);
        return true;
    case MESSAGE_NOTES:
        add_to_log(run->script, &session->noted, message, session->notes);
        return true;
    case MESSAGE_TRACEBACK:
        text_truncate(&session->traceback, 0);
        lines_add_traceback(run->script, message, &session->traceback);
        return true;
    case MESSAGE_SEARCH:
        take_search(session, message);
        return true;
    case MESSAGE_OPTION:
        text_printf(&session->options_read, "%.*s\n", (int)message->length, message->bytes);
        return true;
    case MESSAGE_PROFILE:
        replace_text(&session->profile, message);
        return true;
    case MESSAGE_TRAIL:
        replace_text(run->trail, message);
        return true;
    case MESSAGE_WARNING:
        warn_once(message);
        return true;
    case MESSAGE_REQUIRE:
        send_module(run->script, session->stream.socket, message);
        return true;
    default:
        return message->kind == MESSAGE_ALIVE;
    }
}

static enum ending serve_guest(struct script_session *session, struct error *error) {
    const struct limits *limits = &session->run->limits;
    const size_t limit =
        (limits->megabytes << 20) + player_log_limit(limits->print_kilobytes) + MESSAGE_SLACK;
    struct protocol_message *message = &session->result;
    while (protocol_receive(&session->stream, limit, session->stop, message)) {
        if (!take_report(session, message))
            return take_reply(session, error);
        if (message->kind == MESSAGE_ALIVE && session->stop && *session->stop)
            break;
    }
    /* A guest reports its own limits and crashes, so something outside ended this one. */
    const bool stopped = session->stop && *session->stop;
    const char *name = session->run->script->files[0].name;
    if (session->stream.stalled) {
        error_set(error, "the sandbox of %s was stopped from outside for %d s", name,
                  STALL_SECONDS);
        helper_resume();
    } else {
        error_set(error, "the sandbox of %s was %s", name,
                  stopped ? "stopped" : "killed, or could not start");
    }
    session_end(session);
    return stopped ? END_UNFINISHED : END_HOST_FAILURE;
}

static bool start_guest(struct script_session *session, struct error *error) {
    const int socket = helper_new_guest(error);
    if (socket < 0)
        return false;
    protocol_set_timeouts(socket);
    session->started = true;
    session->stream = (struct protocol_stream){.socket = socket};
    const struct script_run *run = session->run;
    const struct text *source = &run->script->files[0].source, *arguments = &session->arguments;
    const char *options = run->script->options ? run->script->options : "";
    session->printed.kilobytes = session->noted.kilobytes = run->limits.print_kilobytes;
    struct protocol_setup setup = {
        .limits = run->limits, .seed = run->seed, .inspection = session->inspection};
    snprintf(setup.subject, sizeof setup.subject, "%s", session->subject);
    if (run->script->withheld)
        snprintf(setup.withheld, sizeof setup.withheld, "%s", run->script->withheld);
    protocol_send(socket, MESSAGE_SETUP, &setup, sizeof setup, options, strlen(options));
    protocol_send(socket, MESSAGE_SOURCE, source->bytes, source->length, NULL, 0);
    protocol_send(socket, MESSAGE_ARGUMENTS, arguments->bytes, arguments->length, NULL, 0);
    return true;
}

enum ending session_request(struct script_session *session, enum message_kind kind,
                            const void *bytes, size_t length, struct error *error) {
    const char *read_error = session->run->script->files[0].read_error;
    if (read_error) {
        error_set(error, "%s", read_error);
        return END_ERROR;
    }
    if (!session->started && !start_guest(session, error))
        return END_HOST_FAILURE;
    protocol_send(session->stream.socket, kind, bytes, length, NULL, 0);
    return serve_guest(session, error);
}

void session_end(struct script_session *session) {
    if (session->started)
        close(session->stream.socket);
    session->started = false;
    text_free(&session->stream.buffer);
    text_free(&session->arguments);
    text_free(&session->traceback);
    text_free(&session->options_read);
    text_free(&session->profile);
}
