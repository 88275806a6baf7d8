#include "players/lua/session.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "players/helper.h"
#include "players/lua/sandbox.h"

enum { MESSAGE_SLACK = 8 << 20, WARNINGS_MAX = 1024 };

void (*sandbox_warn)(const char *sentence);

static void warn_once(const struct message *message) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char said[WARNINGS_MAX];
    char *sentence = duplicate(message->bytes, message->length);
    pthread_mutex_lock(&lock);
    const size_t used = strlen(said);
    if (sandbox_warn && !strstr(said, sentence) && used + message->length < sizeof said) {
        snprintf(said + used, sizeof said - used, "%s", sentence);
        sandbox_warn(sentence);
    }
    pthread_mutex_unlock(&lock);
    free(sentence);
}

/* Adds the guest's words, with the main file's own name in place of its alias. */
static void add_with_name(const struct session *session, const char *bytes, size_t length,
                          struct text *out) {
    static const char alias[] = MAIN_FILE_ALIAS ":";
    const char *end = bytes + length;
    for (const char *at; (at = memmem(bytes, end - bytes, alias, strlen(alias)));) {
        text_add_bytes(out, bytes, at - bytes);
        text_printf(out, "%s:", session->script->files[0].name);
        bytes = at + strlen(alias);
    }
    text_add_bytes(out, bytes, end - bytes);
}

static void add_to_log(struct session *session, const struct message *message) {
    const size_t length = MIN(message->length, LOG_MAX - session->logged);
    session->logged += length;
    if (session->log)
        add_with_name(session, message->bytes, length, session->log);
}

static void send_module(const struct session *session, const struct message *message) {
    char *module = duplicate(message->bytes, message->length);
    struct text name = {0}, source = {0};
    struct error error;
    const int socket = session->wire.descriptor;
    if (script_find_module(session->script, module, &name, &source, &error))
        wire_send(socket, MESSAGE_MODULE, name.bytes, name.length + 1, source.bytes, source.length);
    else
        wire_send(socket, MESSAGE_MISSING, error.cause, strlen(error.cause), NULL, 0);
    text_free(&name);
    text_free(&source);
    free(module);
}

/* Word processors swap in characters that look like Lua's own, and Lua names only a byte. */
static const char *explain_syntax(const struct script *script, const char *cause) {
    static const char quotes[] = "the line has curly quotes; type plain ones, \" or '";
    static const char dash[] = "the line has a long dash; type - or --";
    static const char *const lookalikes[][2] = {
        {"“", quotes}, {"”", quotes}, {"‘", quotes}, {"’", quotes},
        {"„", quotes}, {"–", dash},   {"—", dash},   {"−", dash},
    };
    struct text line = {0};
    const char *reason = NULL;
    if ((strstr(cause, "near '<\\") || strstr(cause, "unfinished string")) &&
        script_add_blamed_line(script, cause, &line)) {
        for (size_t i = 0; i < COUNT_OF(lookalikes) && !reason; i++)
            reason = strstr(line.bytes, lookalikes[i][0]) ? lookalikes[i][1] : NULL;
        if (!reason && strstr(cause, "near '<\\14") && strpbrk(line.bytes, "\x91\x92\x93\x94"))
            reason = quotes; /* as Windows-1252 has them */
    }
    text_free(&line);
    return reason;
}

static void take_cause(const struct session *session, struct error *error) {
    struct text named = {0}, printable = {0};
    add_with_name(session, session->result.bytes, session->result.length, &named);
    const char *reason = explain_syntax(session->script, named.bytes);
    if (reason)
        text_printf(&named, ": %s", reason);
    text_add_printable(&printable, named.bytes, named.length, "\n");
    error_set(error, "%s", text_string(&printable));
    text_free(&named);
    text_free(&printable);
}

enum ending session_garbled(const struct session *session, struct error *error) {
    error_set(error, "%s: the script damaged its Lua", session->script->files[0].name);
    return END_ERROR;
}

static enum ending take_outcome(struct session *session, const struct message *message,
                                struct error *error) {
    struct outcome *outcome = &session->outcome;
    if (message->kind != MESSAGE_OUTCOME || message->length < sizeof *outcome)
        return session_garbled(session, error);
    memcpy(outcome, message->bytes, sizeof *outcome);
    session->result = (struct message){message->kind, message->bytes + sizeof *outcome,
                                       message->length - sizeof *outcome};
    if (outcome->ending == END_NORMAL)
        return END_NORMAL;
    if (!ending_is_fault(outcome->ending) && outcome->ending != END_HOST_FAILURE)
        return session_garbled(session, error);
    take_cause(session, error);
    return outcome->ending;
}

static enum ending serve(struct session *session, struct error *error) {
    const size_t limit = (session->limits.megabytes << 20) + MESSAGE_SLACK;
    struct message message;
    while (wire_receive(&session->wire, limit, session->stop, &message)) {
        if (message.kind == MESSAGE_LOG)
            add_to_log(session, &message);
        else if (message.kind == MESSAGE_REFUSED)
            warn_once(&message);
        else if (message.kind == MESSAGE_REQUIRE)
            send_module(session, &message);
        else
            return take_outcome(session, &message, error);
    }
    /* A guest reports its own limits and crashes, so this end came from outside. */
    const bool stopped = session->stop && *session->stop;
    error_set(error, "the sandbox of %s was %s", session->script->files[0].name,
              stopped ? "stopped" : "killed, or could not start");
    session_end(session);
    return stopped ? END_UNFINISHED : END_HOST_FAILURE;
}

static bool start(struct session *session, struct error *error) {
    if (session->started)
        return true;
    const int socket = helper_new_guest(error);
    if (socket < 0)
        return false;
    session->started = true;
    session->wire = (struct wire){socket};
    const struct script *script = session->script;
    const struct text *source = &script->files[0].source;
    const char *options = script->options ? script->options : "";
    struct setup setup = {session->limits, session->seed};
    snprintf(setup.subject, sizeof setup.subject, "%s", session->subject);
    wire_send(socket, MESSAGE_SETUP, &setup, sizeof setup, options, strlen(options));
    wire_send(socket, MESSAGE_SOURCE, source->bytes, source->length, NULL, 0);
    return true;
}

void session_tell(struct session *session, enum message_kind kind, const struct text *bytes) {
    struct error ignored;
    if (start(session, &ignored))
        wire_send(session->wire.descriptor, kind, bytes->bytes, bytes->length, NULL, 0);
}

enum ending session_order(struct session *session, enum message_kind kind, const void *bytes,
                          size_t length, struct error *error) {
    if (session->script->files[0].trouble) {
        error_set(error, "%s", session->script->files[0].trouble);
        return END_ERROR;
    }
    if (!start(session, error))
        return END_HOST_FAILURE;
    wire_send(session->wire.descriptor, kind, bytes, length, NULL, 0);
    return serve(session, error);
}

void session_end(struct session *session) {
    if (session->started)
        close(session->wire.descriptor);
    session->started = false;
    text_free(&session->wire.received);
}
