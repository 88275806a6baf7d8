#include "players/lua/run.h"

#include <inttypes.h>
#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "players/lua/sandbox.h"
#include "players/lua/session.h"

enum ending run_task(struct script_run *run, const struct task *task, const struct text *question,
                     struct answer *answer, struct error *error) {
    struct script_session session = {.run = run, .subject = task->name};
    const char *function = run->function ? run->function : task->function;
    text_add_bytes(&session.arguments, function, strlen(function) + 1);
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

enum ending run_call(struct script_run *run, struct script_call *call, struct error *error) {
    struct script_session session = {.run = run, .subject = ""};
    text_add_bytes(&session.arguments, call->function, strlen(call->function) + 1);
    for (size_t i = 0; i < call->argument_count; i++)
        value_pack(&call->arguments[i], &session.arguments);
    const void *bytes = call->state;
    size_t length = 0;
    if (call->game) {
        session.subject = call->game->name;
        length = call->game->state_size;
    } else if (call->task) {
        session.subject = call->task->name;
        bytes = call->question->bytes;
        length = call->question->length;
    }
    enum ending ending = session_request(&session, MESSAGE_CALL, bytes, length, error);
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

/* Any edit that changes this file's length, even in a comment, changes the fingerprint. */
EMBED(self_test_source, "lib/players/lua/self_test.lua");

bool sandbox_fingerprint(struct text *out, struct error *error) {
    struct script script = {0};
    script_add_file(&script, "self_test.lua", self_test_source,
                    self_test_source_end - self_test_source);
    struct script_run run = {.script = &script, .limits = DEFAULT_LIMITS, .seed = 1};
    struct script_call call = {.function = "self_test"};
    const bool ok = run_call(&run, &call, error) == END_NORMAL;
    if (ok) {
        const struct text *release = &call.values[0].string, *seen = &call.values[1].string;
        text_printf(out, "%s %zu-bit %016" PRIx64, text_string(release), 8 * sizeof(void *),
                    hash_bytes(run.steps, text_string(seen), seen->length));
    }
    call_free(&call);
    script_free(&script);
    return ok;
}
