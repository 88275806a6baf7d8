#include "cmd/play/play.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/file_names.h"
#include "cli/limits.h"
#include "cmd/play/batch.h"
#include "cmd/play/position_input.h"
#include "players/factory.h"

struct play_options {
    struct play_batch batch;
    struct rule_options start;
    struct lobby lobby;
    const char *players[2], *output, *dice, *deal;
    int format;
    bool plain, seeded, profile;
};

/* The help for -1, and the names for shell completion, which omits minimax:DEPTH. */
static void list_players(const struct game *game, struct text *help, struct text *names) {
    const struct strategy *strategy;
    text_add(help, "who plays side 1: human[:NAME], ");
    text_add(names, "human");
    for (size_t i = 0; (strategy = builtin_at(game, i)); i++) {
        text_printf(help, "%s, ", strategy->name);
        if (!strchr(strategy->name, ':'))
            text_printf(names, " %s", strategy->name);
    }
    text_add(help, "FILE.lua[:KEY=VALUE,...] or exec:COMMAND");
}

/* Returns the row, or a placeholder that the option parser skips. */
static struct cli_option only_if(bool fits, struct cli_option row) {
    return fits ? row : (struct cli_option){.name = ""};
}

static void parse_options(struct play_options *options, int argc, char **argv,
                          const char *examples) {
    struct play_batch *batch = &options->batch;
    const struct game *game = batch->game;
    const struct fixed_chance *fixed_chance = game->fixed_chance;
    struct text players = {0}, names = {0}, summary = {0};
    list_players(game, &players, &names);
    text_printf(&summary,
                "Play %s from the opening or from each position in FILE, and write a "
                "record of each game.",
                game->title);
    const struct cli_option rows[] = {
        cli_heading("Players"),
        {'1', "player1", "PLAYER", players.bytes,
         cli_suggesting(&names, cli_string(&options->players[0]))},
        only_if(game->seats == 2,
                (struct cli_option){'2', "player2", "PLAYER", "who plays side 2 (default beginner)",
                                    cli_suggesting(&names, cli_string(&options->players[1]))}),
        {0, "time", "SECONDS", "time per move for built-in players and external programs",
         cli_decimal(&batch->seconds, 0.001, 86400)},
        cli_limit_options(&batch->limits, true),
        cli_heading("Games to play"),
        rule_options_rows(&options->start, game),
        only_if(fixed_chance && fixed_chance->roll,
                (struct cli_option){0, "dice", "FILE", "take the dice rolls from FILE",
                                    cli_string(&options->dice)}),
        only_if(fixed_chance && fixed_chance->deal,
                (struct cli_option){0, "deal", "FILE", "deal the deck in FILE, top card first",
                                    cli_string(&options->deal)}),
        {'n', "count", "N", "play N games from each position",
         cli_number(&batch->games, 1, UINT32_MAX)},
        only_if(game->seats == 2,
                (struct cli_option){0, "swap", NULL, "play each game again with the sides swapped",
                                    cli_flag(&batch->swap)}),
        {0, "moves", "MOVES", "first play these moves", cli_string(&batch->moves)},
        {0, "opening", "N", "then play N moves at random",
         cli_number(&batch->opening, 0, UINT32_MAX)},
        {'m', "max-moves", "N", "then let the players make at most N moves",
         cli_number(&batch->move_limit, 0, UINT32_MAX)},
        cli_seed_option(&batch->seed, &options->seeded),
        cli_jobs_option(&batch->jobs),
        cli_heading("Output"),
        {'f', "format", "FORMAT", "output format", cli_choice(&options->format, record_formats)},
        {0, "trace", NULL, "write a line for each move, round or roll", cli_flag(&batch->trace)},
        {0, "explain", NULL, "like --trace, with the built-in players' reasons",
         cli_flag(&batch->explain)},
        {0, "profile", NULL, "show on stderr where each script's steps went",
         cli_flag(&options->profile), .since = RELEASE_1_1},
        cli_print_limit_option(&batch->limits),
        cli_output_option(&options->output),
        {'q', "quiet", NULL, "do not print players' output, faults or summaries on stderr",
         cli_flag(&batch->quiet)},
        cli_heading("Interactive play"),
        {0, "plain", NULL, "prompt people line by line, and read their moves from stdin",
         cli_flag(&options->plain)},
        lobby_options(&options->lobby, game),
        {0},
    };
    const struct cli_tool tool = {
        .operands = "[FILE...]", .summary = summary.bytes, .examples = examples};
    batch->files = cli_parse(argc, argv, &tool, rows);
    text_free(&players);
    text_free(&names);
    text_free(&summary);
}

static void check_options(const struct play_options *options) {
    const struct play_batch *batch = &options->batch;
    for (int i = 0; i < batch->files.count; i++)
        if (script_is_named(batch->files.words[i]))
            cli_usage_error("%s is a player, not a file of positions: give -1 %s",
                            batch->files.words[i], batch->files.words[i]);
    if (options->deal && batch->files.count)
        cli_usage_error("give either --deal or a file of positions");
    if (options->lobby.resume && (batch->files.count || batch->moves || batch->opening))
        cli_usage_error("--resume cannot be combined with a file, --moves or --opening");
}

static int format_of_file(const char *path) {
    file_name_refuse_picture(path, "game-show");
    if (path && ends_with(path, ".csv"))
        cli_usage_error("game-report writes CSV: %s ... | game-report --view games -o %s",
                        cli_name(), path);
    return file_name_format(path, record_formats, RECORD_FORMAT_RECORD);
}

static struct player_factory *open_player(const struct play_options *options, int side,
                                          struct error *error) {
    const char *spec = options->lobby.screen.players.specs[side - 1].bytes;
    if (strcmp(spec, "human") == 0 || starts_with(spec, "human:"))
        return line_player_factory(spec[5] && spec[6] ? spec + 6 : "human");
    struct player_factory *factory = player_factory_open(options->batch.game, spec, error);
    if (!factory)
        error_set(error, "-%d: %s", side, error->cause);
    else
        player_factory_inspect(factory, options->profile);
    return factory;
}

static void report_on_players(const struct play_options *options) {
    struct text profiles = {0};
    struct error warning;
    fflush(stdout);
    for (int i = 0; i < 2; i++) {
        player_factory_add_profile(options->batch.factories[i], &profiles);
        if (!player_factory_check_options(options->batch.factories[i], &warning))
            cli_note("%s", warning.cause);
    }
    if (options->profile && !profiles.length)
        cli_note("--profile counts the steps of Lua players, and neither player is one");
    line_player_print(&profiles);
}

/* Plays the batch between the players that the lobby chose. */
static bool play_games(struct play_options *options, struct error *error) {
    struct play_batch *batch = &options->batch;
    struct lobby *lobby = &options->lobby;
    struct player_factory **factories = batch->factories;
    factories[0] = open_player(options, 1, error);
    factories[1] = factories[0] ? open_player(options, 2, error) : NULL;
    const bool opened = factories[1];
    if (opened) {
        const bool watches = lobby->watch || !setup_applies(&lobby->setup, SETUP_NAME);
        const bool is_shown = factories[0]->is_person || factories[1]->is_person || watches;
        batch->screen = is_shown && !options->plain ? &lobby->screen : NULL;
        lobby->screen.first = factories[0];
        batch->resumed = lobby->resumed.game ? &lobby->resumed : NULL;
        batch->rules = batch->resumed ? batch->resumed->rules : batch->rules;
        batch_run(batch);
        report_on_players(options);
    }
    player_factory_free(factories[0]);
    player_factory_free(factories[1]);
    return opened;
}

static void play_from_lobby(struct play_options *options) {
    struct error error;
    while (lobby_welcome(&options->lobby, &options->batch.rules)) {
        if (!play_games(options, &error))
            dialog_error(&options->lobby.screen.terminal, &error);
        options->batch.seed = rng_fresh_seed();
    }
}

static void play_from_options(struct play_options *options) {
    const char *player1 = isatty(STDOUT_FILENO) && !options->output ? NULL : "beginner";
    struct error error;
    lobby_choose_players(&options->lobby, options->players, options->plain ? "human" : player1);
    cli_redirect(options->output);
    if (!play_games(options, &error)) {
        screen_close();
        cli_usage_error("%s", error.cause);
    }
}

int play_main(int argc, char **argv, const struct game *game, const char *examples) {
    struct play_options options = {.batch = {.game = game,
                                             .games = 1,
                                             .move_limit = NO_MOVE_LIMIT,
                                             .jobs = 1,
                                             .limits = DEFAULT_LIMITS},
                                   .format = -1};
    struct play_batch *batch = &options.batch;
    parse_options(&options, argc, argv, examples);
    check_options(&options);

    batch->rules = options.start.rules;
    batch->trace |= batch->explain;
    batch->format = options.format >= 0 ? options.format : format_of_file(options.output);
    const bool stdin_is_taken = options.plain || (options.dice && strcmp(options.dice, "-") == 0);
    const bool has_start = options.deal || options.lobby.resume;
    batch->reads_stdin = !stdin_is_taken && !has_start &&
                         !rule_options_skip_stdin(&options.start, game, batch->files);
    batch->dice = options.dice ? chance_file_read_dice(game, options.dice) : NULL;
    void *dealt = options.deal ? chance_file_read_deal(game, &batch->rules, options.deal) : NULL;
    batch->dealt = dealt;

    if (argc == 1 && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        play_from_lobby(&options);
    else
        play_from_options(&options);

    free(dealt);
    if (batch->dice)
        batch->dice->destroy(batch->dice);
    lobby_close(&options.lobby);
    return cli_finish();
}
