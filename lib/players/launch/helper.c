#include "players/launch/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "players/back_end.h"
#include "players/lua/sandbox.h"
#include "players/protocol.h"

enum { FIRST_FREE_DESCRIPTOR = 4, FOLDERS_UP = 3, PINNED_CPUS_MAX = 256 };

/* Short runs are not pinned, or many concurrent ones would all crowd onto the first CPUs. */
enum { GUESTS_WHEN_BUSY = 32 };

static _Thread_local struct {
    uint64_t guests;
    int rank;   /* among the busy threads */
    int server; /* an index in `servers`; 0 unless the thread is pinned */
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
    machine_pin_thread(thread.server - 1);
}

void helper_unpin(void) {
    if (thread.server)
        machine_unpin_thread();
    thread.server = 0;
    thread.never_pin = true;
}

const char *helper_search_origin;

/* Searches several folders up, since test programs and the Lua module lie deeper than the tools. */
static bool find_helper(char path[static PATH_MAX], struct error *error) {
    char *own = helper_search_origin ? realpath(helper_search_origin, NULL) : machine_own_program();
    if (!own)
        return fail(error, "cannot find this program's folder: %s", strerror(errno));
    *strrchr(own, '/') = '\0';
    bool found = false;
    for (int up = 0; up < FOLDERS_UP && strchr(own, '/') && !found; up++) {
        *strrchr(own, '/') = '\0';
        const int length = snprintf(path, PATH_MAX, "%s/libexec/gamebox-sandbox", own);
        found = length < PATH_MAX && access(path, X_OK) == 0;
    }
    free(own);
    if (!found)
        return fail(error, "gamebox-sandbox is missing from ../libexec, beside this tool's folder");
    return true;
}

static void warn_of_back_end(void) {
    const char *warning = back_end_warning();
    if (warning && sandbox_warn)
        sandbox_warn(warning);
}

bool helper_spawn(const char *const *arguments, const int *descriptors, int count, pid_t *process,
                  struct error *error) {
    static pthread_once_t warned = PTHREAD_ONCE_INIT;
    pthread_once(&warned, warn_of_back_end);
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

/* Another thread may spawn a helper before the ends are marked, but a helper closes such strays. */
bool helper_pipe(int ends[2], bool duplex, struct error *error) {
    if (duplex ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends))
        return fail(error, "cannot connect to a player: %s", strerror(errno));
    for (int i = 0; i < 2; i++) {
        const int low = ends[i];
        if (low < FIRST_FREE_DESCRIPTOR) {
            ends[i] = fcntl(low, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
            close(low);
        } else {
            fcntl(low, F_SETFD, FD_CLOEXEC);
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

/* macOS may discard a socket that is closed while in transit, so the portable server acknowledges
 * each one. The wait is bounded, since the server may have been stopped. */
static bool pass_socket(const struct server *server, int guest_socket) {
    if (!protocol_pass_descriptor(server->socket, true, &guest_socket))
        return false;
    struct pollfd receipt = {.fd = server->socket, .events = POLLIN};
    if (back_end_is_portable() && TEMP_FAILURE_RETRY(poll(&receipt, 1, STALL_SECONDS * 1000)) > 0)
        return read(server->socket, &(char){0}, 1) == 1;
    return true;
}

/* Starts a server if there is none, or replaces one that has died. Call with the lock held. */
static bool send_to_server(struct server *server, int guest_socket, struct error *error) {
    static bool stops_at_exit;
    if (server->process && pass_socket(server, guest_socket))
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
    if (!pass_socket(server, guest_socket))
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
