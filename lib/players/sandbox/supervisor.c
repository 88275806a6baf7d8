#include "players/sandbox/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/machine.h"
#include "players/linux.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/lockdown.h"

enum {
    WATCH_MILLISECONDS = 25,
    PARTING_MILLISECONDS = 200, /* to end by itself, once its input has closed */
    PROCESSES_MAX = 64,
    PROGRAM_MEGABYTES = 1024,
    FILE_BYTES_MAX = 64 << 20,
};

static void tell(enum ending ending, const struct error *error) {
    const struct outcome outcome = {ending, .hit_clock = ending == END_TIMEOUT};
    wire_send(CHANNEL_SOCKET, MESSAGE_OUTCOME, &outcome, sizeof outcome, error->cause,
              strlen(error->cause));
}

static _Noreturn void become_program(const struct program *program) {
    struct error error;
    setpgid(0, 0);
    linux_die_with_parent();
    lockdown_limit(RLIMIT_CORE, 0, 0);
    if (program->cpu_seconds) /* in case /proc cannot be read */
        lockdown_limit(RLIMIT_CPU, program->cpu_seconds + 1, program->cpu_seconds + 2);
    if (chdir(program->folder) != 0) {
        error_set(&error, "cannot enter %s: %s", program->folder, strerror(errno));
    } else if (program->confined) {
        lockdown_limit(RLIMIT_FSIZE, FILE_BYTES_MAX, FILE_BYTES_MAX);
        linux_run_confined(program->command, ".");
        error_set(&error, "cannot run bwrap: %s; install bubblewrap", strerror(errno));
    } else {
        execl("/bin/sh", "sh", "-c", program->command, (char *)NULL);
        error_set(&error, "cannot run /bin/sh: %s", strerror(errno));
    }
    tell(END_HOST_FAILURE, &error);
    _exit(1);
}

static enum ending check_usage(const struct program *program, struct error *error) {
    const struct usage usage = linux_descendants_usage(PROCESSES_MAX + 1);
    if (usage.processes > PROCESSES_MAX) {
        error_set(error, "ran more than the limit of %d processes", PROCESSES_MAX);
        return END_ERROR;
    }
    if (usage.bytes >> 20 > PROGRAM_MEGABYTES) {
        error_set(error, "used more than the limit of %d MB of memory", PROGRAM_MEGABYTES);
        return END_MEMORY;
    }
    if (program->cpu_seconds && usage.seconds > (double)program->cpu_seconds) {
        error_set(error, "used more than the limit of %" PRIu64 " s on the processor's clock",
                  program->cpu_seconds);
        return END_TIMEOUT;
    }
    return END_NORMAL;
}

/* Reaps orphans too, so that their time is counted. */
static bool has_ended(pid_t child, struct error *error) {
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (ended != child)
            continue;
        if (WIFSIGNALED(status))
            error_set(error, "was ended by a signal (%s)", strsignal(WTERMSIG(status)));
        else
            error_set(error, "ended with status %d", WEXITSTATUS(status));
        return true;
    }
    return false;
}

static void wake(int signal) {
    (void)signal;
}

static enum ending watch(const struct program *program, pid_t child, struct error *error) {
    struct pollfd lifeline = {CHANNEL_SOCKET, POLLIN, 0};
    enum ending ending = END_NORMAL;
    while (ending == END_NORMAL && !has_ended(child, error)) {
        if (poll(&lifeline, 1, WATCH_MILLISECONDS) > 0) {
            const double end = machine_seconds() + PARTING_MILLISECONDS / 1000.0;
            while (!has_ended(child, error) && machine_seconds() < end)
                poll(NULL, 0, WATCH_MILLISECONDS);
            break;
        }
        if (program->confined || program->cpu_seconds)
            ending = check_usage(program, error);
    }
    return ending == END_NORMAL ? END_ERROR : ending;
}

void keeper_run(const struct program *program) {
    struct error error = {""};
    setsid(); /* Ctrl-C is for the tool alone */
    closefrom(CHANNEL_SOCKET + 1);
    fcntl(CHANNEL_SOCKET, F_SETFD, FD_CLOEXEC);
    linux_adopt_orphans();
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
    const pid_t child = fork();
    if (child == 0)
        become_program(program);
    if (child < 0) {
        error_set(&error, "cannot start a process for a program: %s", strerror(errno));
        tell(END_HOST_FAILURE, &error);
        return;
    }
    const enum ending ending = watch(program, child, &error);
    kill(-child, SIGKILL);
    linux_kill_children();
    tell(ending, &error);
}
