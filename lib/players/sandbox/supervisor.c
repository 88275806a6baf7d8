/* Stands between a tool and one external program. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/footprint.h"
#include "players/sandbox/linux.h"
#include "players/sandbox/lockdown.h"
#include "players/sandbox/roles.h"

enum {
    WATCH_MILLISECONDS = 25,
    EXIT_GRACE_MILLISECONDS = 200, /* to exit by itself, once its input has closed */
    PROGRAM_MEGABYTES = 1024,
    FILE_BYTES_MAX = 64 << 20,
    SIGNAL_MAX = 31, /* without the real-time signals */
    SIGNALLED = 128, /* the shell and bubblewrap add this to a signal, to make a status */
};

static _Noreturn void exec_program(const struct program *program, int started_pipe) {
    struct error error;
    setpgid(0, 0);
    linux_signal_when_orphaned(SIGKILL);
    lockdown_limit(RLIMIT_CORE, 0, 0);
    if (program->cpu_seconds) /* where /proc cannot be read */
        lockdown_limit(RLIMIT_CPU, program->cpu_seconds + 1, program->cpu_seconds + 2);
    if (program->folder && chdir(program->folder) != 0) {
        error_set(&error, "cannot enter %s: %s", program->folder, strerror(errno));
    } else if (program->confined) {
        lockdown_limit(RLIMIT_FSIZE, FILE_BYTES_MAX, FILE_BYTES_MAX);
        dup2(started_pipe, STARTED_PIPE);
        linux_exec_confined(program);
        error_set(&error, "cannot run bwrap: %s; install bubblewrap", strerror(errno));
    } else {
        execl("/bin/sh", "sh", "-c", program->command, (char *)NULL);
        error_set(&error, "cannot run /bin/sh: %s", strerror(errno));
    }
    protocol_send_failure(CHANNEL_SOCKET, END_HOST_FAILURE, &error);
    _exit(1);
}

static double reaped_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static enum ending check_usage(const struct program *program, struct error *error) {
    const double reaped = reaped_seconds();
    const struct process_tree tree = process_tree_list(getpid());
    if (tree.count > PROCESSES_MAX) {
        error_set(error, "ran more than the limit of %d processes", PROCESSES_MAX);
        return END_ERROR;
    }
    if (footprint_exceeds(&tree, (uint64_t)PROGRAM_MEGABYTES << 20)) {
        error_set(error, "used more than the limit of %d MB of memory", PROGRAM_MEGABYTES);
        return END_MEMORY;
    }
    if (program->cpu_seconds && reaped + tree.seconds > (double)program->cpu_seconds) {
        error_set(error, "used more than the limit of %" PRIu64 " s on the processor's clock",
                  program->cpu_seconds);
        return END_TIMEOUT;
    }
    return END_NORMAL;
}

static bool is_limited(const struct program *program) {
    return program->confined || program->cpu_seconds;
}

/* Sets *status as the shell would. Reaps orphans too, so that their time is counted. */
static bool has_ended(pid_t child, int32_t *status) {
    int raw;
    for (pid_t ended; (ended = waitpid(-1, &raw, WNOHANG)) > 0;)
        if (ended == child)
            *status = WIFSIGNALED(raw) ? SIGNALLED + WTERMSIG(raw) : WEXITSTATUS(raw);
    return *status >= 0;
}

static void interrupt_wait(int signal) {
    (void)signal;
}

/* Waits for one period, or for a signal that the mask allows. True if the tool has disconnected. */
static bool wait_a_period(bool watches_tool, const sigset_t *mask) {
    const struct timespec period = {.tv_nsec = WATCH_MILLISECONDS * 1000000L};
    fd_set readable;
    FD_ZERO(&readable);
    if (watches_tool)
        FD_SET(CHANNEL_SOCKET, &readable);
    return pselect(CHANNEL_SOCKET + 1, &readable, NULL, NULL, &period, mask) > 0;
}

/* Returns when the program ends or passes a limit, or soon after the tool disconnects. SIGCHLD is
 * blocked except during the wait, so that no exit goes unnoticed until the next check. */
static enum ending watch(const struct program *program, pid_t child, int32_t *status,
                         struct error *error) {
    bool disconnected = false;
    sigset_t exits, none;
    sigemptyset(&exits);
    sigaddset(&exits, SIGCHLD);
    sigprocmask(SIG_BLOCK, &exits, &none);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt_wait}, NULL);
    enum ending ending = END_NORMAL;
    while (ending == END_NORMAL && !has_ended(child, status) && !disconnected) {
        if (is_limited(program))
            ending = check_usage(program, error);
        if (ending == END_NORMAL)
            disconnected = wait_a_period(true, &none);
    }
    const double end = machine_seconds() + EXIT_GRACE_MILLISECONDS / 1000.0;
    while (ending == END_NORMAL && !has_ended(child, status) && machine_seconds() < end)
        wait_a_period(false, &none);
    return ending;
}

static void *wait_for_exit(void *unused) {
    pause();
    return unused;
}

/* Limits on processes count threads, and come from several places, so this tries them. */
static bool can_start_threads(void) {
    enum { THREADS = 2 * PROCESSES_MAX, STACK_BYTES = 256 << 10 };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int started = 0;
    for (pthread_t thread; started < THREADS; started++)
        if (pthread_create(&thread, &attributes, wait_for_exit, NULL) != 0)
            break;
    pthread_attr_destroy(&attributes);
    return started == THREADS;
}

/* A program does not say which limit made it fail. So this names any limit of the machine that is
 * too low for a program that keeps within its own, or returns NULL. */
static const char *low_machine_limit(void) {
    const struct {
        int resource;
        uint64_t needed;
        const char *name;
    } limits[] = {
        {RLIMIT_CPU, (uint64_t)(2 * reaped_seconds()) + 1, "processor time (ulimit -t)"},
        {RLIMIT_AS, (uint64_t)4 * PROGRAM_MEGABYTES << 20, "address space (ulimit -v)"},
        {RLIMIT_DATA, (uint64_t)2 * PROGRAM_MEGABYTES << 20, "data (ulimit -d)"},
        {RLIMIT_FSIZE, FILE_BYTES_MAX, "file size (ulimit -f)"},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i].resource, &limit) == 0 && limit.rlim_cur < limits[i].needed)
            return limits[i].name;
    }
    return can_start_threads() ? NULL : "processes (ulimit -u)";
}

/* Decides whether a program's exit is its own doing or the machine's. */
static enum ending judge_exit(const struct program *program, int status, bool started,
                              struct error *error) {
    const int signal =
        status > SIGNALLED && status <= SIGNALLED + SIGNAL_MAX ? status - SIGNALLED : 0;
    if (signal)
        error_set(error, "was ended by a signal (%s)", strsignal(signal));
    else
        error_set(error, "ended with status %d", status);
    if (!started) {
        error_set(error, "could not start, as bubblewrap %s", error->cause);
        return END_HOST_FAILURE;
    }
    if (status == 0 || !is_limited(program))
        return END_ERROR;
    const enum ending overrun = check_usage(program, error);
    if (overrun != END_NORMAL)
        return overrun;
    const char *limit = low_machine_limit();
    if (limit)
        error_set(error, "failed under this machine's low limit on %s", limit);
    else if (signal == SIGKILL || signal == SIGTERM)
        error_set(error, "was killed from outside (%s)", signal == SIGKILL ? "SIGKILL" : "SIGTERM");
    else
        return END_ERROR;
    return END_HOST_FAILURE;
}

static bool open_started_pipe(int ends[2]) {
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

void supervisor_run(const struct program *program) {
    struct error error = {""};
    setsid(); /* so Ctrl-C reaches only the tool */
    closefrom(CHANNEL_SOCKET + 1);
    fcntl(CHANNEL_SOCKET, F_SETFD, FD_CLOEXEC);
    linux_adopt_orphans();
    int started[2];
    const pid_t child = open_started_pipe(started) ? fork() : -1;
    if (child == 0)
        exec_program(program, started[1]);
    if (child < 0) {
        error_set(&error, "could not start: %s", strerror(errno));
        protocol_send_failure(CHANNEL_SOCKET, END_HOST_FAILURE, &error);
        return;
    }
    struct protocol_reply reply = {.status = -1};
    reply.ending = watch(program, child, &reply.status, &error);
    kill(-child, SIGKILL);
    process_tree_kill();
    if (reply.status >= 0) {
        const bool has_started = !program->confined || read(started[0], &(char){0}, 1) == 1;
        reply.ending = judge_exit(program, reply.status, has_started, &error);
    }
    protocol_send(CHANNEL_SOCKET, MESSAGE_REPLY, &reply, sizeof reply, error.cause,
                  strlen(error.cause));
}
