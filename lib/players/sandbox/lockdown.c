#include "players/sandbox/lockdown.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "players/back_end.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/linux.h"

enum { PROGRAM_MEGABYTES = 256, GAME_SECONDS = 24 * 60 * 60, SIGNAL_STACK = 64 << 10 };

static void warn_refused(const char *layer) {
    struct error warning;
    error_set(&warning, "the kernel refused %s (%s), so scripts run with only the other layers",
              layer, strerror(errno));
    channel_send(MESSAGE_WARNING, warning.cause, strlen(warning.cause));
}

bool lockdown_limit(int resource, uint64_t soft, uint64_t hard) {
    struct rlimit old;
    if (getrlimit(resource, &old) != 0)
        return false;
    struct rlimit limit = {.rlim_cur = MIN(soft, old.rlim_cur),
                           .rlim_max = MIN(hard, old.rlim_max)};
    return setrlimit(resource, &limit) == 0;
}

static bool limit_resources(const struct limits *limits, size_t question_bytes) {
    const rlim_t space = ((8 * limits->megabytes + PROGRAM_MEGABYTES) << 20) + 4 * question_bytes;
    const int forbidden[] = {RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC};
    bool ok = lockdown_limit(RLIMIT_CPU, GAME_SECONDS, GAME_SECONDS + 1);
    if (!back_end_is_portable()) /* on macOS, a process starts with far more */
        ok &= lockdown_limit(RLIMIT_AS, space, space);
    for (size_t i = 0; i < COUNT_OF(forbidden); i++)
        ok &= lockdown_limit(forbidden[i], 0, 0);
    return ok;
}

/* A guest that exits without a reply counts as a host failure, so a crash must be reported. */
static void report_crash(int signal, siginfo_t *info, void *context) {
    static const char cause[] = MAIN_FILE_ALIAS ": the script crashed Lua";
    (void)signal, (void)context;
    if (info->si_code == SI_USER) /* sent by another process */
        _exit(0);
    channel_finish(END_ERROR, cause, sizeof cause - 1);
}

static void catch_crashes(void) {
    static char stack[SIGNAL_STACK];
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    const struct sigaction action = {.sa_sigaction = report_crash,
                                     .sa_flags = SA_ONSTACK | SA_SIGINFO};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &action, NULL);
}

void lockdown(const struct limits *limits, size_t question_bytes) {
    if (!back_end_is_portable() && !linux_signal_when_orphaned(SIGKILL))
        warn_refused("the parent-death signal");
    if (SANITIZED) /* a sanitizer needs files, signals and a very large address space */
        return;
    catch_crashes();
    if (!limit_resources(limits, question_bytes))
        warn_refused("a resource limit");
    if (!back_end_is_portable() && !linux_apply_filter())
        warn_refused("the seccomp filter");
}
