#include "cmd/play/play.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/file_names.h"
#include "cli/limits.h"
#include "cmd/play/batch.h"
#include "cmd/play/chance_file.h"
#include "cmd/play/line_player.h"
#include "cmd/play/lobby.h"
#include "cmd/play/position_input.h"
#include "core/fixed_chance.h"
#include "players/factory.h"

/* What the options say, beyond what goes straight into the batch. */
struct request {
    struct batch batch;
    struct rule_options start;
    struct lobby lobby;
    const char *players[2], *output, *dice, *deal;
    int form;
    bool plain, seeded;
};

static void describe_players(const struct game *game, struct text *out) {
    const struct strategy *strategy;
    text_add(out, "who plays side 1: human[:NAME], ");
    for (size_t i = 0; (strategy = builtin_at(game, i)); i++)
        text_printf(out, "%s, ", strategy->name);
    text_add(out, "FILE.lua[:KEY=VALUE,...] or exec:COMMAND");
}

/* Those whose names are whole as they stand: minimax needs a depth. */
static void name_players(const struct game *game, struct text *out) {
    const struct strategy *strategy;
    text_add(out, "human");
    for (size_t i = 0; (strategy = builtin_at(game, i)); i++)
        if (!strchr(strategy->name, ':'))
            text_printf(out, " %s", strategy->name);
}

/* A row that is in the table only for the games that it fits. */
static struct cli_option only_if(bool fits, struct cli_option row) {
    return fits ? row : (struct cli_option){.name = ""};
}

static void parse_request(struct request *request, int argc, char **argv, const char *examples) {
    struct batch *batch = &request->batch;
    const struct game *game = batch->game;
    const struct fixed_chance *fixed_chance = game->fixed_chance;
    struct text players = {0}, names = {0}, summary = {0};
    describe_players(game, &players);
    name_players(game, &names);
    text_printf(&summary,
                "Play %s from the opening or from each position in FILE, and write a "
                "record of each game.",
                game->title);
    const struct cli_option options[] = {
        {'1', "player1", "PLAYER", players.bytes,
         cli_offering(&names, cli_string(&request->players[0]))},
        only_if(game->seats == 2,
                (struct cli_option){'2', "player2", "PLAYER", "who plays side 2 (default beginner)",
                                    cli_offering(&names, cli_string(&request->players[1]))}),
        rule_options_rows(&request->start, game),
        only_if(fixed_chance && fixed_chance->roll,
                (struct cli_option){0, "dice", "FILE", "roll the numbers in FILE",
                                    cli_string(&request->dice)}),
        only_if(fixed_chance && fixed_chance->deal,
                (struct cli_option){0, "deal", "FILE", "deal the deck in FILE, top card first",
                                    cli_string(&request->deal)}),
        {'n', "count", "N", "play N games from each position",
         cli_number(&batch->games, 1, UINT32_MAX)},
        only_if(game->seats == 2,
                (struct cli_option){0, "swap", NULL, "play each game again with sides exchanged",
                                    cli_flag(&batch->swap)}),
        {0, "moves", "MOVES", "first play these moves", cli_string(&batch->moves)},
        {0, "opening", "N", "then play N moves at random",
         cli_number(&batch->opening, 0, UINT32_MAX)},
        {'m', "max-moves", "N", "then let the players make only N moves",
         cli_number(&batch->move_limit, 0, UINT32_MAX)},
        {0, "plain", NULL, "prompt people line by line, and read their moves from stdin",
         cli_flag(&request->plain)},
        lobby_options(&request->lobby, game),
        {'f', "format", "FORMAT", "what to write", cli_choice(&request->form, record_formats)},
        {0, "trace", NULL, "write a line for each move, round or roll", cli_flag(&batch->trace)},
        {0, "explain", NULL, "trace, with the built-in players' reasons",
         cli_flag(&batch->explain)},
        {0, "time", "SECONDS", "give built-in players and outside programs a clock for each move",
         cli_decimal(&batch->seconds, 0.001, 86400)},
        cli_limit_options(&batch->limits, true),
        cli_seed_option(&batch->seed, &request->seeded),
        cli_jobs_option(&batch->jobs),
        cli_output_option(&request->output),
        {'q', "quiet", NULL, "keep players' prints and faults, and summaries, off stderr",
         cli_flag(&batch->quiet)},
        {0},
    };
    const struct cli_tool tool = {"[FILE...]", summary.bytes, examples};
    batch->files = cli_parse(argc, argv, &tool, options);
    text_free(&players);
    text_free(&names);
    text_free(&summary);
}

static void check_request(const struct request *request) {
    const struct batch *batch = &request->batch;
    for (int i = 0; i < batch->files.count; i++)
        if (script_is_named(batch->files.words[i]))
            cli_usage_error("%s is a player, not a file of positions: give -1 %s",
                            batch->files.words[i], batch->files.words[i]);
    if (request->deal && batch->files.count)
        cli_usage_error("give either --deal or a file of positions");
    if (request->lobby.resume && (batch->files.count || batch->moves || batch->opening))
        cli_usage_error("--resume goes on from the saved game, so it takes no other start");
}

static int form_of_file(const char *path) {
    file_name_refuse_picture(path, "game-show");
    if (path && ends_with(path, ".csv"))
        cli_usage_error("game-report writes CSV: %s ... | game-report --view games -o %s",
                        cli_name(), path);
    return file_name_format(path, record_formats, RECORD_FORMAT_RECORD);
}

static struct player_factory *open_player(const struct game *game, const char *player,
                                          struct error *error) {
    if (strcmp(player, "human") == 0 || starts_with(player, "human:"))
        return plain_person(player[5] && player[6] ? player + 6 : "human");
    return player_factory_open(game, player, error);
}

/* Plays the games between the players that the screen's seating names. */
static bool play_games(struct request *request, struct error *error) {
    struct batch *batch = &request->batch;
    struct screen *screen = &request->lobby.screen;
    struct player_factory **factories = batch->factories;
    factories[0] = open_player(batch->game, screen->seating.players[0].bytes, error);
    factories[1] =
        factories[0] ? open_player(batch->game, screen->seating.players[1].bytes, error) : NULL;
    const bool seated = factories[1];
    if (seated) {
        const bool has_person = factories[0]->is_person || factories[1]->is_person;
        batch->screen =
            !request->plain && (has_person || lobby_watches(&request->lobby)) ? screen : NULL;
        screen->first = factories[0];
        batch->resumed = request->lobby.resumed.game ? &request->lobby.resumed : NULL;
        batch->rules = batch->resumed ? batch->resumed->rules : batch->rules;
        batch_run(batch);
    } else {
        error_set(error, "-%d: %s", factories[0] ? 2 : 1, error->cause);
    }
    player_factory_free(factories[0]);
    player_factory_free(factories[1]);
    return seated;
}

static void play_from_lobby(struct request *request) {
    struct error error;
    while (lobby_welcome(&request->lobby, &request->batch.rules)) {
        if (!play_games(request, &error))
            screen_tell(&request->lobby.screen, &error);
        request->batch.seed = rng_fresh_seed();
    }
}

static void play_as_asked(struct request *request) {
    const bool attended = isatty(STDOUT_FILENO) && !request->output;
    struct error error;
    lobby_seat(&request->lobby, request->players,
               request->plain ? "human"
               : attended     ? NULL
                              : "beginner");
    cli_redirect(request->output);
    if (!play_games(request, &error)) {
        screen_close(&request->lobby.screen);
        cli_usage_error("%s", error.cause);
    }
}

int play_main(int argc, char **argv, const struct game *game, const char *examples) {
    struct request request = {
        {game, .games = 1, .move_limit = NO_MOVE_LIMIT, .jobs = 1, .limits = DEFAULT_LIMITS},
        .form = -1};
    struct batch *batch = &request.batch;
    parse_request(&request, argc, argv, examples);
    check_request(&request);

    batch->rules = request.start.rules;
    batch->trace |= batch->explain;
    batch->form = request.form >= 0 ? request.form : form_of_file(request.output);
    batch->reads_stdin = !request.start.fresh && !request.plain && !request.deal &&
                         !request.lobby.resume && !(request.dice && strcmp(request.dice, "-") == 0);
    batch->dice = request.dice ? luck_read_dice(game, request.dice) : NULL;
    void *dealt = request.deal ? luck_read_deal(game, &batch->rules, request.deal) : NULL;
    batch->dealt = dealt;

    if (argc == 1 && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        play_from_lobby(&request);
    else
        play_as_asked(&request);

    free(dealt);
    if (batch->dice)
        batch->dice->destroy(batch->dice);
    lobby_close(&request.lobby);
    return cli_finish();
}
