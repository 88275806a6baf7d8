#include "players/lua/sandbox.h"

#include <inttypes.h>

#include "base/embed.h"
#include "players/lua/run.h"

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
