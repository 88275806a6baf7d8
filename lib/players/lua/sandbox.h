/* What a tool may ask about the sandbox as a whole. The helper program starts at first use, and
 * ends with the tool. Any thread may call these. */
#pragma once

#include "base/text.h"

/* Adds one line's worth, such as "Lua 5.4.4 64-bit 0123456789abcdef": the Lua release and a hash of
 * a self-test. Runs whose fingerprints are equal give the same steps. Fails if the helper cannot
 * start or cannot make Lua repeat. */
bool sandbox_fingerprint(struct text *out, struct error *error);

/* If set, it is called once for each layer of protection that the kernel refuses, with a sentence
 * for the user. The other layers stay. Set it before any script runs. */
extern void (*sandbox_warn)(const char *sentence);
