/* Plays the games of one run of a -play tool, in parallel, and writes them in order. */
#pragma once

#include "cli/cli.h"
#include "cmd/play/screen.h"
#include "report/writers.h"

struct play_batch {
    const struct game *game;
    struct rules rules;
    struct player_factory *factories[2];
    struct player *dice;          /* NULL to roll from the seed */
    const void *dealt;            /* NULL to deal from the seed */
    const struct record *resumed; /* if not NULL, the first game continues this record */
    struct screen *screen;        /* NULL unless the games are played full-screen */
    struct cli_operands files;    /* of positions */
    bool reads_stdin;             /* when there are no files */
    const char *moves;            /* NULL for none */
    uint64_t games, opening, move_limit, seed, jobs;
    struct limits limits;
    double seconds;
    bool swap, trace, explain, quiet;
    enum record_format format;
};

void batch_run(const struct play_batch *batch);

/* line_player.c: the person of --plain, who is prompted on stderr and answers on stdin. */
struct player_factory *line_player_factory(const char *name);
void line_player_print(struct text *text); /* to stderr, with controls escaped; frees the text */

/* chance_file.c: the files of --dice and --deal. Each exits if its file is bad. */
struct player *chance_file_read_dice(const struct game *game, const char *path);
void *chance_file_read_deal(const struct game *game, const struct rules *rules, const char *path);
