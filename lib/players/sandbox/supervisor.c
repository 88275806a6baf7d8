#include "players/sandbox/roles.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/lockdown.h"
#include "players/sandbox/process_tree.h"

enum {
    WATCH_MILLISECONDS = 25,
    EXIT_GRACE_MILLISECONDS = 200, /* to exit by itself, once its input has closed */
    PROCESSES_MAX = 64,
    PROGRAM_MEGABYTES = 1024,
    FILE_BYTES_MAX = 64 << 20,
};

/* Executes the command under bubblewrap: no network, the system's programs read-only, and a
 * writable copy of the working directory. Returns only on failure. */
static void exec_confined(const char *command) {
    static const char *const system[] = {
        "/usr", "/bin", "/sbin", "/lib*", "/etc/alternatives", "/etc/ld.so.*", "/etc/java*"};
    static char fixed[] =
        "bwrap --unshare-all --cap-drop ALL --die-with-parent --new-session "
        "--setenv PATH /usr/local/bin:/usr/bin:/bin:/usr/games --setenv HOME /tmp "
        "--setenv LANG C.UTF-8 --proc /proc --dev /dev --remount-ro /dev "
        "--size 268435456 --tmpfs /tmp --dir /tmp/player --chdir /tmp/player";
    const char *launch = "cp -R /submission/. . && chmod -R u+w . && exec /bin/sh -c \"$0\"";
    const char *last[] = {"--ro-bind", ".",  "/submission", "--remount-ro", "/",
                          "/bin/sh",   "-c", launch,        command,        NULL};
    glob_t found = {0};
    for (size_t i = 0; i < COUNT_OF(system); i++)
        glob(system[i], found.gl_pathc ? GLOB_APPEND : 0, NULL, &found);
    const char **words =
        allocate(sizeof fixed + 3 * found.gl_pathc + COUNT_OF(last), sizeof *words);
    size_t count = 0;
    for (char *rest = fixed; rest;)
        words[count++] = strsep(&rest, " ");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        words[count++] = "--ro-bind-try";
        words[count++] = found.gl_pathv[i];
        words[count++] = found.gl_pathv[i];
    }
    memcpy(words + count, last, sizeof last);
    /* bwrap stays inside as process 1, where the program could read its environment. */
    execvpe("bwrap", (char *const *)words, (char *[]){NULL});
    free(words);
    globfree(&found);
}

static _Noreturn void exec_program(const struct program *program) {
    struct error error;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lockdown_limit(RLIMIT_CORE, 0, 0);
    if (program->cpu_seconds) /* in case /proc cannot be read */
        lockdown_limit(RLIMIT_CPU, program->cpu_seconds + 1, program->cpu_seconds + 2);
    if (chdir(program->folder) != 0) {
        error_set(&error, "cannot enter %s: %s", program->folder, strerror(errno));
    } else if (program->confined) {
        lockdown_limit(RLIMIT_FSIZE, FILE_BYTES_MAX, FILE_BYTES_MAX);
        exec_confined(program->command);
        error_set(&error, "cannot run bwrap: %s; install bubblewrap", strerror(errno));
    } else {
        execl("/bin/sh", "sh", "-c", program->command, (char *)NULL);
        error_set(&error, "cannot run /bin/sh: %s", strerror(errno));
    }
    protocol_send_failure(CHANNEL_SOCKET, END_HOST_FAILURE, &error);
    _exit(1);
}

static enum ending check_usage(const struct program *program, struct error *error) {
    const struct process_tree_usage usage = process_tree_measure(PROCESSES_MAX + 1);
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

static void interrupt_poll(int signal) {
    (void)signal;
}

static enum ending watch(const struct program *program, pid_t child, struct error *error) {
    struct pollfd control = {.fd = CHANNEL_SOCKET, .events = POLLIN};
    enum ending ending = END_NORMAL;
    while (ending == END_NORMAL && !has_ended(child, error)) {
        if (poll(&control, 1, WATCH_MILLISECONDS) > 0) {
            const double end = machine_seconds() + EXIT_GRACE_MILLISECONDS / 1000.0;
            while (!has_ended(child, error) && machine_seconds() < end)
                poll(NULL, 0, WATCH_MILLISECONDS);
            break;
        }
        if (program->confined || program->cpu_seconds)
            ending = check_usage(program, error);
    }
    return ending == END_NORMAL ? END_ERROR : ending;
}

void supervisor_run(const struct program *program) {
    struct error error = {""};
    setsid(); /* so Ctrl-C reaches only the tool */
    closefrom(CHANNEL_SOCKET + 1);
    fcntl(CHANNEL_SOCKET, F_SETFD, FD_CLOEXEC);
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* orphaned descendants become children of this process */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt_poll}, NULL);
    const pid_t child = fork();
    if (child == 0)
        exec_program(program);
    if (child < 0) {
        error_set(&error, "cannot start a process for a program: %s", strerror(errno));
        protocol_send_failure(CHANNEL_SOCKET, END_HOST_FAILURE, &error);
        return;
    }
    const enum ending ending = watch(program, child, &error);
    kill(-child, SIGKILL);
    process_tree_kill();
    protocol_send_failure(CHANNEL_SOCKET, ending, &error);
}
