#include "players/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "players/affinity.h"
#include "players/linux.h"
#include "players/protocol.h"

enum { FIRST_FREE_DESCRIPTOR = 4, FOLDERS_UP = 2 };

/* The helpers that fork guests: the first for threads that roam, then one for each core. */
static struct server {
    pid_t process;
    int socket;
} servers[1 + HOME_CORES_MAX];
static pthread_mutex_t servers_lock = PTHREAD_MUTEX_INITIALIZER;

/* Test programs lie one folder deeper than the tools. */
static bool find_helper(struct text *path, struct error *error) {
    char own[PATH_MAX];
    if (!realpath(OWN_PROGRAM_LINK, own))
        return fail(error, "cannot find this program's folder: %s", strerror(errno));
    *strrchr(own, '/') = '\0';
    for (int up = 0; up < FOLDERS_UP && strchr(own, '/'); up++) {
        *strrchr(own, '/') = '\0';
        text_cut(path, 0);
        text_printf(path, "%s/libexec/gamebox-sandbox", own);
        if (access(path->bytes, X_OK) == 0)
            return true;
    }
    return fail(error, "gamebox-sandbox is missing from ../libexec, beside this tool's folder");
}

static int spawn(const char *path, const char *const *arguments, const int *descriptors, int count,
                 pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < count; i++) {
        if (descriptors[i] < 0)
            posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    }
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
    return status;
}

static bool start_helper(const char *const *arguments, const int *descriptors, int count,
                         pid_t *process, struct error *error) {
    struct text path = {0};
    bool good = find_helper(&path, error);
    const int status = good ? spawn(path.bytes, arguments, descriptors, count, process) : 0;
    if (status)
        good = fail(error, "cannot start %s: %s", path.bytes, strerror(status));
    text_free(&path);
    return good;
}

bool helper_spawn(const char *const *arguments, const int *descriptors, int count, pid_t *process,
                  struct error *error) {
    home_leave(); /* so that every student's program sees the same cores */
    return start_helper(arguments, descriptors, count, process, error);
}

bool helper_join(int ends[2], bool both_ways, struct error *error) {
    if (both_ways ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                  : pipe2(ends, O_CLOEXEC))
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

/* Waiting for it makes the scripts' time count as the tool's, as time(1) reports it. */
static void stop_server(const struct server *server) {
    if (!server->process)
        return;
    shutdown(server->socket, SHUT_RDWR);
    waitpid(server->process, NULL, 0);
}

static void stop_servers(void) {
    for (size_t i = 0; i < COUNT_OF(servers); i++)
        stop_server(&servers[i]);
}

static bool start_server(struct server *server, struct error *error) {
    static bool stops_at_exit;
    int pair[2];
    pid_t process;
    if (!helper_join(pair, true, error))
        return false;
    const bool started = start_helper((const char *[]){"gamebox-sandbox", "serve", NULL},
                                      (int[]){pair[1], -1}, 2, &process, error);
    close(pair[1]);
    if (!started) {
        close(pair[0]);
        return false;
    }
    if (server->process) {
        stop_server(server);
        close(server->socket);
    }
    stops_at_exit = stops_at_exit || atexit(stop_servers) == 0;
    *server = (struct server){process, pair[0]};
    return true;
}

int helper_new_guest(struct error *error) {
    int pair[2];
    if (!helper_join(pair, true, error))
        return -1;
    struct server *server = &servers[1 + home_core()];
    pthread_mutex_lock(&servers_lock);
    bool sent = server->process && wire_send_descriptor(server->socket, pair[1]);
    if (!sent && start_server(server, error))
        sent = wire_send_descriptor(server->socket, pair[1]) ||
               fail(error, "gamebox-sandbox does not answer: %s", strerror(errno));
    pthread_mutex_unlock(&servers_lock);
    close(pair[1]);
    if (!sent)
        close(pair[0]);
    return sent ? pair[0] : -1;
}
