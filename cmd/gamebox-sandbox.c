/* The helper that runs players for the tools. People have no need to run it. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "cli/cli.h"
#include "players/sandbox/meter.h"
#include "players/sandbox/server.h"
#include "players/sandbox/supervisor.h"

/* Lua reads these two for os.time, os.clock, math.randomseed() and the pivots of table.sort.
 * Defined here, they take the place of the C library's, and so all of those repeat. */
time_t time(time_t *timer) {
    const time_t now = meter_time();
    return timer ? *timer = now : now;
}

clock_t clock(void) {
    return (clock_t)(meter_seconds() * CLOCKS_PER_SEC);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "serve") == 0) {
        server_run();
        return STATUS_DONE;
    }
    if (argc == 6 && strcmp(argv[1], "keep") == 0) {
        keeper_run(&(struct program){argv[5], argv[4], strcmp(argv[3], "confined") == 0,
                                     strtoull(argv[2], NULL, 10)});
        return STATUS_DONE;
    }
    const struct cli_tool tool = {NULL, "Run players for the Gamebox tools, which start it.",
                                  "reversi-play --new -1 my.lua"};
    cli_parse(argc, argv, &tool, (const struct cli_option[]){{0}});
    cli_usage_error("only the Gamebox tools run this program");
}
