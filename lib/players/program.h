/* An external program: what to run, and under which limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Java sizes its heap by the machine's memory, so garbage alone could pass a program's limit. */
#define JAVA_OPTIONS "-Xmx1g"

struct program {
    const char *command; /* for /bin/sh */
    const char
        *folder;   /* its working directory; NULL for the tool's, or if confined an empty one */
    bool confined; /* by bubblewrap: no network, and only the system and a copy of folder */
    uint64_t cpu_seconds; /* for one game or run; 0 for no limit */
    bool speaks_gtp;      /* the Go Text Protocol, instead of gamebox-exec(5) */
};
