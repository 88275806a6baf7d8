#include "players/lua/run.h"

#include <string.h>

#include "base/memory.h"
#include "players/lua/session.h"

static struct session session_for(const struct run *run, const char *subject) {
    return (struct session){run->script, subject, run->limits, run->seed, run->log};
}

static void finish(struct run *run, struct session *session) {
    run->steps = session->outcome.steps;
    run->hit_clock = session->outcome.hit_clock;
    session_end(session);
}

enum ending run_task(struct run *run, const struct task *task, const struct text *question,
                     struct answer *answer, struct error *error) {
    struct session session = session_for(run, task->name);
    *answer = (struct answer){0};
    enum ending ending =
        session_order(&session, MESSAGE_SOLVE, question->bytes, question->length, error);
    const size_t count = session.result.length / sizeof(int32_t), rows = session.outcome.rows;
    if (ending == END_NORMAL && rows && count % rows)
        ending = session_garbled(&session, error);
    if (ending == END_NORMAL)
        *answer = (struct answer){duplicate(session.result.bytes, session.result.length), count,
                                  rows, session.outcome.calls};
    finish(run, &session);
    return ending;
}

enum ending run_and_judge(struct run *run, const struct task *task, const struct text *question,
                          struct answer *answer, struct error *error) {
    const enum ending ending = run_task(run, task, question, answer, error);
    run->is_wrong = ending == END_NORMAL && !task->judge(question->bytes, answer, error);
    return run->is_wrong ? END_ILLEGAL : ending;
}

static void send_arguments(struct session *session, const struct call *call) {
    struct text packed = {0};
    struct value name = {VALUE_STRING};
    text_add(&name.string, call->function);
    value_pack(&name, &packed);
    for (size_t i = 0; i < call->argument_count; i++)
        value_pack(&call->arguments[i], &packed);
    session_tell(session, MESSAGE_ARGUMENTS, &packed);
    value_free(&name);
    text_free(&packed);
}

enum ending run_call(struct run *run, struct call *call, struct error *error) {
    const char *subject = call->game ? call->game->name : call->task ? call->task->name : "";
    const void *bytes = call->game ? call->state : call->task ? call->question->bytes : NULL;
    const size_t length = call->game   ? call->game->state_size
                          : call->task ? call->question->length
                                       : 0;
    struct session session = session_for(run, subject);
    send_arguments(&session, call);
    enum ending ending = session_order(&session, MESSAGE_CALL, bytes, length, error);

    memset(call->values, 0, sizeof call->values);
    const char *at = session.result.bytes;
    for (size_t i = 0; i < RUN_VALUES_MAX && ending == END_NORMAL; i++)
        if (!value_unpack(&at, session.result.bytes + session.result.length, &call->values[i]))
            ending = session_garbled(&session, error);
    if (ending != END_NORMAL)
        call_free(call);
    call->calls = session.outcome.calls;
    finish(run, &session);
    return ending;
}

void call_free(struct call *call) {
    for (size_t i = 0; i < RUN_VALUES_MAX; i++)
        value_free(&call->values[i]);
}
