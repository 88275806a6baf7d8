/* The sandbox as a whole. Its helper program starts on first use and exits with the tool. */
#pragma once

#include "base/text.h"

/* Appends the Lua release and a hash of a self-test: "Lua 5.4.4 64-bit 0123456789abcdef". Machines
 * with equal fingerprints count the same steps. Fails if the helper cannot start, or cannot make
 * Lua deterministic. Any thread may call this. */
bool sandbox_fingerprint(struct text *out, struct error *error);

/* If set, called once for each layer of protection that the kernel refuses, with a warning for the
 * user. The other layers still apply. Set it before any script runs. */
extern void (*sandbox_warn)(const char *warning);
