#include "players/back_end.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"

static bool portable_requested;

static void read_environment(void) {
    const char *name = getenv("GAMEBOX_SANDBOX");
    portable_requested = name && strcmp(name, "portable") == 0;
}

bool back_end_is_portable(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
    return portable_requested || !ON_LINUX;
}

#define LACKS                                                                                      \
    "scripts keep their limits but have no seccomp filter, and external programs are not "         \
    "confined; see gamebox-sandbox(1)"

/* Where there is no better back end, a user who has asked for this one needs no reminder. */
const char *back_end_warning(void) {
    if (!back_end_is_portable())
        return NULL;
    if (ON_LINUX)
        return "GAMEBOX_SANDBOX chose the portable sandbox: " LACKS;
    return portable_requested ? NULL : "this system has only the portable sandbox: " LACKS;
}
