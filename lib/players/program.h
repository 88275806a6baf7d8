/* An external program that plays: what to run, and under which limits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct program {
    const char *command;  /* for /bin/sh */
    const char *folder;   /* its working directory; NULL for the tool's own */
    bool confined;        /* by bubblewrap: no network, and only the system and a copy of folder */
    uint64_t cpu_seconds; /* for one game; 0 for no limit */
    bool speaks_gtp;      /* the Go Text Protocol, instead of gamebox-exec(5) */
};
