/* The helper program that runs players for the tools: as a fork server for Lua scripts, or as the
 * supervisor of one external program. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/cli.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/library.h"
#include "players/sandbox/lockdown.h"
#include "players/sandbox/quota.h"
#include "players/sandbox/roles.h"

/* Lua calls these two for os.time, os.clock, math.randomseed() and the pivots of table.sort.
 * Defined here, they override the C library's, and so make all of those deterministic. */
__attribute__((visibility("default"))) time_t time(time_t *timer) {
    if (timer)
        *timer = quota_time();
    return quota_time();
}

__attribute__((visibility("default"))) clock_t clock(void) {
    return (clock_t)(quota_seconds() * CLOCKS_PER_SEC);
}

static bool fork_guest(lua_State *lua, int socket, struct error *error) {
    const pid_t guest = fork();
    if (guest < 0)
        return fail(error, "cannot start a process for a script: %s", strerror(errno));
    if (guest > 0)
        return true;
    dup2(socket, CHANNEL_SOCKET);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    if (!SANITIZED)
        close(STDERR_FILENO);
    guest_run(lua);
}

/* Prepares Lua once, and forks a guest for each socket that arrives on stdin. The server never sees
 * a script, so no guest inherits anything from another. When stdin closes it ends every guest. */
static void serve(void) {
    static char *environment[] = {"TZ=UTC0", NULL}; /* a guest cannot open time zone files */
    const bool leads_group = setsid() >= 0;         /* so Ctrl-C reaches only the tool */
    quota_set_clock(getenv("GAMEBOX_CLOCK_SECONDS"));
    environ = environment;
    tzset();
    closefrom(CHANNEL_SOCKET);
    lockdown_compile_filter(CHANNEL_SOCKET);
    struct error error;
    lua_State *lua = quota_new_state(&error);
    if (lua)
        library_open(lua);

    for (int socket; protocol_pass_descriptor(STDIN_FILENO, false, &socket); close(socket)) {
        if (!lua || !fork_guest(lua, socket, &error))
            protocol_send_failure(socket, END_HOST_FAILURE, &error);
        while (waitpid(-1, NULL, WNOHANG) > 0) {
        }
    }
    signal(SIGTERM, SIG_IGN);
    if (leads_group && kill(0, SIGTERM) == 0 && kill(0, SIGCONT) == 0)
        while (wait(NULL) > 0) {
        }
}

int main(int argc, char **argv) {
    prctl(PR_SET_PDEATHSIG, SIGCONT); /* if stopped, it must wake to see that the tool has gone */
    if (argc == 2 && strcmp(argv[1], "serve") == 0) {
        serve();
        return STATUS_DONE;
    }
    if (argc == 6 && strcmp(argv[1], "supervise") == 0) {
        supervisor_run(&(struct program){.cpu_seconds = strtoull(argv[2], NULL, 10),
                                         .confined = strcmp(argv[3], "confined") == 0,
                                         .folder = *argv[4] ? argv[4] : NULL,
                                         .command = argv[5]});
        return STATUS_DONE;
    }
    const struct cli_tool tool = {.summary = "Run players for the Gamebox tools, which start it.",
                                  .examples = "reversi-play --new -1 my.lua"};
    cli_parse(argc, argv, &tool, (const struct cli_option[]){{0}});
    cli_usage_error("only the Gamebox tools run this program");
}
