#include "players/sandbox/server.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "players/linux.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/guest.h"
#include "players/sandbox/library.h"
#include "players/sandbox/meter.h"

/* The C library reads the time zone from files, which a guest cannot open. */
static void forget_surroundings(void) {
    static char *environment[] = {"TZ=UTC0", NULL};
    environ = environment;
    tzset();
    closefrom(CHANNEL_SOCKET);
}

static void refuse(int socket, const char *cause) {
    const struct outcome outcome = {END_HOST_FAILURE};
    wire_send(socket, MESSAGE_OUTCOME, &outcome, sizeof outcome, cause, strlen(cause));
}

static _Noreturn void become_guest(lua_State *lua, int socket) {
    dup2(socket, CHANNEL_SOCKET);
    close(STDIN_FILENO);
    if (!SANITIZED)
        close(STDERR_FILENO);
    guest_run(lua);
}

void server_run(void) {
    const bool leads_group = setsid() >= 0; /* which also keeps Ctrl-C for the tool alone */
    forget_surroundings();
    linux_compile_filter(CHANNEL_SOCKET);
    struct error error;
    lua_State *lua = meter_new_state(&error);
    if (lua)
        library_open(lua);

    for (int socket; (socket = wire_receive_descriptor(STDIN_FILENO)) >= 0; close(socket)) {
        const pid_t guest = lua ? fork() : -1;
        if (guest == 0)
            become_guest(lua, socket);
        if (guest < 0 && lua)
            error_set(&error, "cannot start a process for a script: %s", strerror(errno));
        if (guest < 0)
            refuse(socket, error.cause);
        while (waitpid(-1, NULL, WNOHANG) > 0) {
        }
    }
    signal(SIGTERM, SIG_IGN);
    if (leads_group && kill(0, SIGTERM) == 0)
        while (wait(NULL) > 0) {
        }
}
