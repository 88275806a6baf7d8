/* The helper program that runs players for the tools: as a fork server for Lua scripts, or as the
 * supervisor of one external program. */
#include <errno.h>
#include <inttypes.h>
#include <lauxlib.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "players/back_end.h"
#include "players/sandbox/arena.h"
#include "players/sandbox/channel.h"
#include "players/sandbox/library.h"
#include "players/sandbox/linux.h"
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

/* Lua writes every address with snprintf and the format "%p", so that is overridden too, to hide
 * where the heap lies. A Lua built with _FORTIFY_SOURCE calls the second form. The C library's
 * headers may make macros of both names, so these functions take them only in the object file. */
#define QUOTE(text) #text
#define LABEL(prefix, name) QUOTE(prefix) name /* NOLINT: strings are joined, not computed */
#define OVERRIDES(name)                                                                            \
    __asm__(LABEL(__USER_LABEL_PREFIX__, name)) __attribute__((visibility("default")))

int override_snprintf(char *out, size_t size, const char *format, ...) OVERRIDES("snprintf");
int override_snprintf_chk(char *out, size_t size, int flag, size_t room, const char *format, ...)
    OVERRIDES("__snprintf_chk");

static int format_plainly(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(out, size, format, arguments);
    va_end(arguments);
    return length;
}

static int format_for_lua(char *out, size_t size, const char *format, va_list arguments) {
    if (*format != '%' || strcmp(format + strspn(format, "%-0123456789"), "p") != 0)
        return vsnprintf(out, size, format, arguments);
    const uintptr_t address = arena_visible_address(va_arg(arguments, void *));
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return format_plainly(out, size, format, (void *)address);
}

int override_snprintf(char *out, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = format_for_lua(out, size, format, arguments);
    va_end(arguments);
    return length;
}

int override_snprintf_chk(char *out, size_t size, int flag, size_t room, const char *format, ...) {
    (void)flag;
    va_list arguments;
    va_start(arguments, format);
    const int length = format_for_lua(out, MIN(size, room), format, arguments);
    va_end(arguments);
    return length;
}

/* Whether Lua was linked so that it calls the overrides. A spare state leaves the heap as it is. */
static bool lua_sees_overrides(const void *in_heap) {
    lua_State *spare = check_allocation(luaL_newstate());
    const uintptr_t shown = strtoumax(lua_pushfstring(spare, "%p", in_heap), NULL, 16);
    lua_close(spare);
    return shown == arena_visible_address(in_heap);
}

static lua_State *prepare_lua(struct error *error) {
    lua_State *lua = quota_new_state(error);
    if (!lua)
        return NULL;
    if (!lua_sees_overrides(lua)) {
        error_set(error, "this build of Lua cannot be made deterministic: link it statically");
        return NULL;
    }
    library_open(lua);
    return lua;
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
    const bool is_portable = back_end_is_portable(); /* read before the environment goes */
    environ = environment;
    tzset();
    closefrom(CHANNEL_SOCKET);
    if (!is_portable)
        linux_compile_filter(CHANNEL_SOCKET);
    struct error error;
    lua_State *lua = prepare_lua(&error);

    for (int socket; protocol_pass_descriptor(STDIN_FILENO, false, &socket); close(socket)) {
        if (is_portable) /* the tool waits for a receipt */
            send(STDIN_FILENO, "", 1, MSG_NOSIGNAL);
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
    linux_signal_when_orphaned(SIGCONT); /* if stopped, it must wake to see that the tool is gone */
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
