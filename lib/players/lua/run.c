#include "players/lua/run.h"

#include <string.h>

#include "base/memory.h"
#include "players/lua/session.h"

enum ending run_task(struct script_run *run, const struct task *task, const struct text *question,
                     struct answer *answer, struct error *error) {
    struct script_session session = {.run = run, .subject = task->name};
    enum ending ending =
        session_request(&session, MESSAGE_SOLVE, question->bytes, question->length, error);
    const size_t count = session.result.length / sizeof(int32_t), rows = session.reply.rows;
    if (ending == END_NORMAL && rows && count % rows)
        ending = session_corrupted(&session, error);
    *answer = (struct answer){0};
    if (ending == END_NORMAL) {
        *answer = (struct answer){.count = count, .rows = rows, .calls = session.reply.calls};
        answer->numbers = duplicate(session.result.bytes, session.result.length);
    }
    session_end(&session);
    return ending;
}

enum ending run_and_judge(struct script_run *run, const struct task *task,
                          const struct text *question, struct answer *answer, struct error *error) {
    const enum ending ending = run_task(run, task, question, answer, error);
    run->is_wrong = ending == END_NORMAL && !task->judge(question->bytes, answer, error);
    return run->is_wrong ? END_ILLEGAL : ending;
}

static enum ending request_call(struct script_session *session, const struct script_call *call,
                                struct error *error) {
    struct value name = {.kind = VALUE_STRING};
    text_add(&name.string, call->function);
    value_pack(&name, &session->arguments);
    value_free(&name);
    for (size_t i = 0; i < call->argument_count; i++)
        value_pack(&call->arguments[i], &session->arguments);
    if (call->game) {
        session->subject = call->game->name;
        return session_request(session, MESSAGE_CALL, call->state, call->game->state_size, error);
    }
    if (!call->task)
        return session_request(session, MESSAGE_CALL, NULL, 0, error);
    session->subject = call->task->name;
    return session_request(session, MESSAGE_CALL, call->question->bytes, call->question->length,
                           error);
}

enum ending run_call(struct script_run *run, struct script_call *call, struct error *error) {
    struct script_session session = {.run = run, .subject = ""};
    enum ending ending = request_call(&session, call, error);
    memset(call->values, 0, sizeof call->values);
    const char *at = session.result.bytes;
    for (size_t i = 0; i < VALUE_RESULTS_MAX && ending == END_NORMAL; i++)
        if (!value_unpack(&at, session.result.bytes + session.result.length, &call->values[i]))
            ending = session_corrupted(&session, error);
    if (ending != END_NORMAL)
        call_free(call);
    call->calls = session.reply.calls;
    session_end(&session);
    return ending;
}

void call_free(struct script_call *call) {
    for (size_t i = 0; i < VALUE_RESULTS_MAX; i++)
        value_free(&call->values[i]);
}
