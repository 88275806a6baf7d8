#include <string.h>

#include "cli/file_names.h"
#include "cli/limits.h"
#include "cmd/play/match.h"
#include "cmd/play/position_input.h"
#include "games/catalog.h"
#include "grade/intake/paths.h"

enum { USUAL_ROUNDS = 10, USUAL_RANDOM_MOVES = 4 };

/* The game is found before the options are read, because its rules add to them. */
static const struct game *find_game(int argc, char **argv) {
    const struct game *game = NULL;
    for (int i = 1; i < argc && !game; i++)
        game = catalog_game(argv[i]);
    return game;
}

static void check_game(const struct game *game, struct cli_operands operands) {
    struct text names = {0};
    for (const struct game *const *known = catalog_games; *known; known++)
        if ((*known)->seats == 2)
            text_printf(&names, "%s%s", names.length ? ", " : "", (*known)->name);
    if (!game || operands.count == 0 || catalog_game(operands.words[0]) != game || game->seats != 2)
        cli_usage_error("name a game for two players first: %s", text_string(&names));
    text_free(&names);
}

static void spare_inputs(const char *output, const char *openings, struct cli_operands operands) {
    struct error error;
    for (int i = 0; i <= operands.count; i++)
        if (!path_spares(output, i < operands.count ? operands.words[i] : openings, &error))
            cli_die(&error);
}

int main(int argc, char **argv) {
    const struct game *game = find_game(argc, argv);
    struct match_request request = {{game, .limits = DEFAULT_LIMITS}, .format = -1};
    struct tournament *tournament = &request.tournament;
    struct rule_options rules = {0};
    const char *output = NULL;
    uint64_t jobs = 1;
    bool reads = false, seeded = false, has_random_moves = false;
    if (game)
        rule_options_rows(&rules, game);
    const struct cli_option options[] = {
        {'n', "count", "N", "play N openings (10), or each of FILE's N times, from both sides",
         cli_number(&tournament->rounds, 1, UINT32_MAX)},
        {0, "gauntlet", NULL, "only the first player meets each of the others",
         cli_flag(&tournament->gauntlet)},
        {0, "opening", "N", "begin with N random moves (4; with --openings, 0)",
         cli_given(&has_random_moves, cli_number(&tournament->random_moves, 0, UINT32_MAX))},
        {0, "openings", "FILE", "start from the positions in FILE", cli_string(&request.openings)},
        cli_include(rules.rows + 1), /* all but --new */
        {0, "records", "FILE", "also write each game to FILE", cli_string(&request.records)},
        {0, "read", NULL, "play nothing, and rate the records in the files", cli_flag(&reads)},
        {0, "time", "SECONDS", "give built-in players and outside programs a clock for each move",
         cli_decimal(&tournament->seconds, 0.001, 86400)},
        cli_limit_options(&tournament->limits, true),
        {'f', "format", "FORMAT", "what to write", cli_choice(&request.format, match_formats)},
        cli_seed_option(&tournament->seed, &seeded),
        cli_jobs_option(&jobs),
        cli_output_option(&output),
        {'q', "quiet", NULL, "keep faults and progress off stderr", cli_flag(&request.quiet)},
        {0},
    };
    struct text games = catalog_names(CATALOG_DUELS);
    const struct cli_tool tool = {
        "GAME PLAYER... | --read [FILE...]",
        "Play a tournament and rate its players. With a GAME, --help lists its rules too.",
        "game-match mancala my.lua greedy minimax:4 intermediate -n 50\n"
        "game-match dots -z 5 --gauntlet new.lua old.lua advanced --records games.rec\n"
        "game-match --read games.rec -o ratings.html",
        text_string(&games)};
    const struct cli_operands operands = cli_parse(argc, argv, &tool, options);
    text_free(&games);
    if (request.format < 0)
        request.format = file_name_format(output, match_formats, TABLE_TEXT);
    if (reads && request.records)
        cli_usage_error("give either --read or --records");
    if (!reads)
        check_game(game, operands);
    if (output && request.records && strcmp(output, request.records) == 0)
        cli_usage_error("give -o and --records a file each");
    const struct cli_operands inputs =
        reads ? operands : (struct cli_operands){operands.words + 1, operands.count - 1};
    spare_inputs(output, request.openings, inputs);
    spare_inputs(request.records, request.openings, inputs);

    cli_redirect(output);
    if (reads) {
        match_read(&request, inputs);
        return cli_finish();
    }
    tournament->rules = rules.rules;
    tournament->threads = (int)jobs;
    if (!tournament->rounds)
        tournament->rounds = request.openings ? 1 : USUAL_ROUNDS;
    if (!has_random_moves && !request.openings)
        tournament->random_moves = USUAL_RANDOM_MOVES;
    cli_print_seed(tournament->seed, seeded || request.quiet);
    match_play(&request, inputs);
    return cli_finish();
}
