#include "players/launch/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "players/protocol.h"

enum { FIRST_FREE_DESCRIPTOR = 4, FOLDERS_UP = 3, PINNED_CPUS_MAX = 256 };

/* Short runs are not pinned, or many concurrent ones would all crowd onto the first CPUs. */
enum { GUESTS_WHEN_BUSY = 32 };

static _Thread_local struct {
    uint64_t guests;
    int rank;          /* among the busy threads */
    int server;        /* an index in `servers`; 0 unless the thread is pinned */
    cpu_set_t allowed; /* its CPUs before it was pinned */
    bool never_pin;
} thread;

/* The fork servers: the first is for unpinned threads, and then there is one for each CPU. */
static struct server {
    pid_t process;
    int socket;
} servers[1 + PINNED_CPUS_MAX];
static pthread_mutex_t servers_lock = PTHREAD_MUTEX_INITIALIZER;

/* A thread and its guest take turns, and waking another CPU for each turn costs more than a quick
 * move does. So once every CPU has a thread that plays many games, each is pinned to one. The
 * server that it then starts inherits its mask. */
static void pin_if_busy(void) {
    static atomic_int busy_threads;
    if (++thread.guests == GUESTS_WHEN_BUSY)
        thread.rank = busy_threads++;
    if (thread.guests < GUESTS_WHEN_BUSY || thread.server || thread.never_pin)
        return;
    const int cpus = machine_cores();
    if (cpus == 1 || cpus > PINNED_CPUS_MAX || busy_threads < cpus)
        return;
    thread.server = 1 + thread.rank % cpus;
    sched_getaffinity(0, sizeof thread.allowed, &thread.allowed);
    cpu_set_t mask = thread.allowed;
    for (int cpu = 0, seen = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &mask) && ++seen != thread.server)
            CPU_CLR(cpu, &mask);
    sched_setaffinity(0, sizeof mask, &mask);
}

void helper_unpin(void) {
    if (thread.server)
        sched_setaffinity(0, sizeof thread.allowed, &thread.allowed);
    thread.server = 0;
    thread.never_pin = true;
}

const char *helper_search_origin;

/* Searches several folders up, since test programs and the Lua module lie deeper than the tools. */
static bool find_helper(char path[static PATH_MAX], struct error *error) {
    char own[PATH_MAX];
    if (!realpath(helper_search_origin ? helper_search_origin : OWN_PROGRAM_LINK, own))
        return fail(error, "cannot find this program's folder: %s", strerror(errno));
    *strrchr(own, '/') = '\0';
    for (int up = 0; up < FOLDERS_UP && strchr(own, '/'); up++) {
        *strrchr(own, '/') = '\0';
        const int length = snprintf(path, PATH_MAX, "%s/libexec/gamebox-sandbox", own);
        if (length < PATH_MAX && access(path, X_OK) == 0)
            return true;
    }
    return fail(error, "gamebox-sandbox is missing from ../libexec, beside this tool's folder");
}

bool helper_spawn(const char *const *arguments, const int *descriptors, int count, pid_t *process,
                  struct error *error) {
    char path[PATH_MAX];
    if (!find_helper(path, error))
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < count; i++)
        posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int status =
        posix_spawn(process, path, &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0)
        return fail(error, "cannot start %s: %s", path, strerror(status));
    return true;
}

void helper_wait(pid_t process) {
    int status = 0;
    do
        kill(process, SIGCONT);
    while (TEMP_FAILURE_RETRY(waitpid(process, &status, WUNTRACED)) > 0 && WIFSTOPPED(status));
}

bool helper_pipe(int ends[2], bool duplex, struct error *error) {
    if (duplex ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) : pipe2(ends, O_CLOEXEC))
        return fail(error, "cannot connect to a player: %s", strerror(errno));
    for (int i = 0; i < 2; i++) {
        const int low = ends[i];
        if (low < FIRST_FREE_DESCRIPTOR) {
            ends[i] = fcntl(low, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
            close(low);
        }
    }
    return true;
}

/* Waiting for the server adds the scripts' CPU time to the tool's, as time(1) reports it. */
static void stop_server(struct server *server) {
    if (!server->process)
        return;
    shutdown(server->socket, SHUT_RDWR);
    helper_wait(server->process);
    close(server->socket);
    server->process = 0;
}

static void stop_servers(void) {
    for (size_t i = 0; i < COUNT_OF(servers); i++)
        stop_server(&servers[i]);
}

/* Starts a server if there is none, or replaces one that has died. Call with the lock held. */
static bool send_to_server(struct server *server, int guest_socket, struct error *error) {
    static bool stops_at_exit;
    if (server->process && protocol_pass_descriptor(server->socket, true, &guest_socket))
        return true;
    int pair[2];
    pid_t process;
    if (!helper_pipe(pair, true, error))
        return false;
    const bool started = helper_spawn((const char *[]){"gamebox-sandbox", "serve", NULL},
                                      (int[]){pair[1], pair[1]}, 2, &process, error);
    close(pair[1]);
    if (!started) {
        close(pair[0]);
        return false;
    }
    stop_server(server);
    *server = (struct server){.process = process, .socket = pair[0]};
    if (!stops_at_exit)
        stops_at_exit = atexit(stop_servers) == 0;
    if (!protocol_pass_descriptor(server->socket, true, &guest_socket))
        return fail(error, "gamebox-sandbox does not answer: %s", strerror(errno));
    return true;
}

int helper_new_guest(struct error *error) {
    int pair[2];
    if (!helper_pipe(pair, true, error))
        return -1;
    pin_if_busy();
    pthread_mutex_lock(&servers_lock);
    const bool sent = send_to_server(&servers[thread.server], pair[1], error);
    pthread_mutex_unlock(&servers_lock);
    close(pair[1]);
    if (!sent)
        close(pair[0]);
    return sent ? pair[0] : -1;
}

void helper_resume(void) {
    pthread_mutex_lock(&servers_lock);
    const pid_t server = servers[thread.server].process;
    if (server && kill(-server, SIGCONT) != 0) /* it leads its guests' group, once it has started */
        kill(server, SIGCONT);
    pthread_mutex_unlock(&servers_lock);
}
