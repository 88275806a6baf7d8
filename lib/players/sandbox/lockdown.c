#include "players/sandbox/lockdown.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "players/linux.h"
#include "players/sandbox/channel.h"

enum { PROGRAM_MEGABYTES = 256, GAME_SECONDS = 24 * 60 * 60, SIGNAL_STACK = 64 << 10 };

static void note_refusal(const char *layer) {
    struct error note;
    error_set(&note, "the kernel refused %s (%s), so scripts run with the other layers alone",
              layer, strerror(errno));
    channel_send(MESSAGE_REFUSED, note.cause, strlen(note.cause));
}

bool lockdown_limit(int resource, uint64_t soft, uint64_t hard) {
    struct rlimit old;
    return getrlimit(resource, &old) == 0 &&
           setrlimit(resource,
                     &(struct rlimit){MIN(soft, old.rlim_cur), MIN(hard, old.rlim_max)}) == 0;
}

static bool limit_resources(const struct limits *limits, size_t question_bytes) {
    const rlim_t space = ((8 * limits->megabytes + PROGRAM_MEGABYTES) << 20) + 4 * question_bytes;
    const int forbidden[] = {RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC};
    bool all = lockdown_limit(RLIMIT_CPU, GAME_SECONDS, GAME_SECONDS + 1);
    all &= lockdown_limit(RLIMIT_AS, space, space);
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        all &= lockdown_limit(forbidden[i], 0, 0);
    return all;
}

/* A guest that ends in silence is taken for the machine's fault, so a crash must be told. */
static void report_crash(int signal) {
    static const char cause[] = MAIN_FILE_ALIAS ": the script crashed Lua";
    (void)signal;
    channel_finish(END_ERROR, cause, sizeof cause - 1);
}

static void catch_crashes(void) {
    static char stack[SIGNAL_STACK];
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i],
                  &(struct sigaction){.sa_handler = report_crash, .sa_flags = SA_ONSTACK}, NULL);
}

void lockdown(const struct limits *limits, size_t question_bytes) {
    if (!linux_die_with_parent())
        note_refusal("to tie a script's life to its tool's");
    if (SANITIZED) /* a sanitizer needs its files, its signals and a vast address space */
        return;
    catch_crashes();
    if (!limit_resources(limits, question_bytes))
        note_refusal("a resource limit");
    if (!linux_apply_filter())
        note_refusal("the seccomp filter");
}
