/* The body of game-match: records come from a tournament or from files, and make one table. */
#pragma once

#include "cli/cli.h"
#include "match/ratings.h"
#include "match/tournament.h"

enum { MATCH_FORMAT_RECORDS = TABLE_HTML + 1 };
extern const char *const match_formats[]; /* those of a table, then "rec" */

struct match_request {
    struct tournament tournament; /* less its contestants and starts */
    const char *openings;         /* a file of positions; may be NULL */
    const char *records;          /* a file to keep the games in; may be NULL */
    int format;
    bool quiet;
};

void match_play(struct match_request *request, struct cli_operands players);
void match_read(const struct match_request *request, struct cli_operands files);
