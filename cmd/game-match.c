/* Records come from a tournament or from files, and are summed into one table of ratings. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/guard.h"
#include "base/memory.h"
#include "cli/file_names.h"
#include "cli/limits.h"
#include "cli/progress.h"
#include "cmd/match/places.h"
#include "cmd/match/players.h"
#include "cmd/match/results.h"
#include "cmd/play/position_input.h"
#include "core/record/text.h"
#include "games/catalog.h"
#include "grade/intake/download/site.h"
#include "grade/intake/paths.h"
#include "match/tournament.h"
#include "report/repeats.h"

enum { DEFAULT_ROUNDS = 10, DEFAULT_RANDOM_MOVES = 4, OPENINGS_MAX = 100000 };

/* --sprt needs many different openings. */
enum { SPRT_ROUNDS = 50000, SPRT_RANDOM_MOVES = 6, SPRT_ELO_MAX = 1000 };

static const char *const formats[] = {"table", "csv", "json", "html", "record", NULL};

struct match_run {
    struct tournament tournament;
    const char *openings_path, *records_path, *resume_path, *output_path, *sweep;
    bool read, quiet, gauntlet, has_seed;
    struct match_results results;
    struct match_class class;
    struct places places;
};

static bool on_game_over(void *context, const struct record *record, const struct error *cause) {
    struct match_run *run = context;
    struct match_results *results = &run->results;
    struct error error;
    if (!match_results_add(results, record, &error)) {
        progress_clear();
        cli_error(&error);
        return false;
    }
    if (!run->quiet && ending_is_fault(record->ending))
        match_results_note_fault(results, record, cause);
    if (!run->quiet && results->has_sprt)
        progress_status("%" PRIu64 " games, LLR %.2f; it ends at %.2f or %.2f", results->done,
                        sprt_llr(&results->sprt), -SPRT_BOUND, SPRT_BOUND);
    else if (!run->quiet)
        progress_bar(results->done, tournament_games(&run->tournament), "games");
    return !ferror(stdout) && !match_results_are_final(results);
}

/* Exits on a bad opening, before any game is played: skipping it would affect every pairing. */
static void read_openings(const char *path, struct tournament *tournament) {
    struct error error;
    struct position_reader positions = {
        .game = tournament->game, .rules = tournament->rules, .reader = reader_open(path, &error)};
    if (!positions.reader)
        cli_die(&error);
    struct record start = {0};
    size_t capacity = 0;
    enum read_status status;
    while ((status = positions_read(&positions, &start, &error)) == READ_OK) {
        if (start.ending != END_UNFINISHED || tournament->start_count == OPENINGS_MAX) {
            if (start.ending != END_UNFINISHED)
                error_set(&error, "a finished game cannot be an opening");
            else
                error_set(&error, "there are more openings than the limit of %d", OPENINGS_MAX);
            error_locate(&error, path, positions.line_number);
            cli_die(&error);
        }
        tournament->starts =
            reserve(tournament->starts, &capacity, tournament->start_count + 1, sizeof start);
        tournament->starts[tournament->start_count++] = start;
        start = (struct record){0};
    }
    if (status == READ_END && !tournament->starts)
        error_set(&error, "%s: the file has no positions", path);
    if (status == READ_BAD || !tournament->starts)
        cli_die(&error);
    record_free(&start);
    reader_close(positions.reader);
    positions_free(&positions);
}

/* A Lua file is read with the class, unless it has options, is the player under test, or does not
 * fit --pattern. */
static bool is_submission(const struct match_run *run, const char *operand, bool is_first) {
    if (!script_is_named(operand))
        return is_download(run->tournament.game, operand);
    const char *pattern = run->class.input.pattern;
    if (pattern && !site_writes_name(path_base(operand), pattern))
        return false;
    return path_lua_suffix(operand) && !(is_first && (run->gauntlet || run->sweep));
}

/* Returns how many players the first operand gave. They are entered first. */
static int enter_class(struct match_run *run, struct cli_operands operands) {
    struct tournament *tournament = &run->tournament;
    struct cli_operands submissions = {.words = allocate(operands.count + 1, sizeof(char *))};
    struct cli_operands guests = {.words = allocate(operands.count + 1, sizeof(char *))};
    for (int i = 0; i < operands.count; i++) {
        struct cli_operands *list =
            is_submission(run, operands.words[i], i == 0) ? &submissions : &guests;
        list->words[list->count++] = operands.words[i];
    }
    if (!submissions.count)
        cli_usage_error("name the class's files, folders or archives");
    const char *first = operands.words[0];
    const bool class_is_first = first == submissions.words[0];
    if (class_is_first && run->sweep)
        cli_usage_error("--sweep varies the first player: name it before the class");
    const char *const outputs[] = {run->output_path, run->records_path, run->places.path};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        class_exclude(&run->class.class, outputs[i]);
    match_class_open(&run->class, tournament->game, submissions, (int)tournament->threads);

    match_class_enter(&run->class, tournament, first, true);
    const int students = tournament->count;
    const int versions = players_enter_named(tournament, guests, run->sweep);
    match_class_enter(&run->class, tournament, first, false);
    free(submissions.words);
    free(guests.words);
    return class_is_first ? students : versions;
}

static void enter_players(struct match_run *run, struct cli_operands players) {
    struct tournament *tournament = &run->tournament;
    bool has_class = run->class.is_wanted;
    for (int i = 0; i < players.count; i++)
        has_class |= is_download(tournament->game, players.words[i]);
    const int versions = has_class ? enter_class(run, players)
                                   : players_enter_named(tournament, players, run->sweep);
    if (tournament->count < 2 && has_class)
        cli_die(&(struct error){"a tournament needs two players, and this class has fewer"});
    if (run->gauntlet && !versions)
        cli_usage_error("--gauntlet: %s has no player", players.words[0]);
    if (tournament->count < 2)
        cli_usage_error("name from 2 to %d players after the game", CROSSTABLE_PLAYERS_MAX);
    if (run->gauntlet && tournament->count == versions)
        cli_usage_error("--gauntlet needs an opponent after the first player");
    if (run->results.has_sprt && tournament->count != 2)
        cli_usage_error("--sprt compares two players: name the new one, then the old one");
    tournament->challengers = run->gauntlet ? versions : 0;
}

static void play_tournament(struct match_run *run, struct cli_operands players) {
    struct tournament *tournament = &run->tournament;
    struct journal journal = {0};
    struct error error;
    enter_players(run, players);
    if (run->openings_path)
        read_openings(run->openings_path, tournament);
    if (run->places.path)
        places_claim(&run->places);
    if (run->records_path) {
        if (!guard_claim_output(run->records_path, &error))
            cli_die(&error);
        if (!journal_open(&journal, run->records_path, run->resume_path != NULL, &error))
            cli_die(&error);
        tournament->journal = &journal;
    }
    if (run->resume_path && !run->has_seed)
        run->has_seed = journal_first_seed(&journal, tournament->game, &tournament->seed);
    cli_print_seed(tournament->seed, run->has_seed || run->quiet);
    const bool played = tournament_run(tournament, on_game_over, run, &error);
    progress_clear();
    if (!played && run->resume_path)
        cli_die(&error); /* a table of part of the file would mislead */
    if (!played)
        cli_error(&error);
    journal_close(&journal);
    tournament->journal = NULL;
    players_check_options(tournament);
    tournament_free(tournament);
}

static bool add_fields(struct match_run *run, const struct fields *fields, struct record *record,
                       struct error *error) {
    const char *name = fields_get(fields, "game");
    if (!name)
        return fail(error, "the record has no 'game' line");
    const struct game *game = catalog_game(name);
    if (!game)
        return fail(error, "there is no game '%.40s'", name);
    return record_from_fields(record, game, fields, error) &&
           match_results_add(&run->results, record, error);
}

static void read_records(struct match_run *run, struct cli_operands files) {
    struct cli_inputs inputs = {.files = files};
    struct repeats repeats = {0};
    struct fields fields = {0};
    struct record record = {0};
    struct error error;
    enum read_status status;
    for (struct reader *reader; (reader = cli_next_input(&inputs)); repeats.in_file = false) {
        while ((status = fields_read(reader, &fields, &error)) != READ_END) {
            if (status == READ_OK && repeats_find(&repeats, reader, &fields, &error))
                cli_note("%s", error.cause);
            if (status == READ_OK && add_fields(run, &fields, &record, &error))
                continue;
            if (status == READ_OK)
                error_locate(&error, reader_name(reader), fields.line_number);
            cli_error(&error);
        }
    }
    if (run->results.table.count == 0)
        cli_read_nothing();
    repeats_free(&repeats);
    record_free(&record);
    fields_free(&fields);
}

static bool parse_sprt(const struct cli_value *value, const char *text, struct error *error) {
    struct sprt *sprt = value->target;
    char *comma, *end = NULL;
    sprt->elo0 = strtod(text, &comma);
    if (comma > text && *comma == ',')
        sprt->elo1 = strtod(comma + 1, &end);
    if (!end || end == comma + 1 || *end)
        return fail(error, "'%.40s' is not ELO0,ELO1: write two numbers, such as 0,20", text);
    if (sprt->elo0 >= -SPRT_ELO_MAX && sprt->elo0 < sprt->elo1 && sprt->elo1 <= SPRT_ELO_MAX)
        return true;
    return fail(error, "ELO0 must be less than ELO1, and both within %d of 0", SPRT_ELO_MAX);
}

static bool parse_sweep(const struct cli_value *value, const char *text, struct error *error) {
    const char **sweep = value->target;
    if (*sweep)
        return fail(error, "only one option can be swept at a time");
    *sweep = text;
    return true;
}

/* Returns the players, or with --read the files. */
static struct cli_operands parse_options(struct match_run *run, int argc, char **argv) {
    struct tournament *tournament = &run->tournament;
    struct rule_options rules = {0};
    bool has_random_moves = false;
    /* The game must be found before parsing, because its rules add options. */
    const struct game *game = NULL;
    for (int i = 1; i < argc && !game; i++)
        game = catalog_game(argv[i]);
    if (game)
        rule_options_rows(&rules, game);
    const struct cli_option options[] = {
        cli_heading("Tournament"),
        {'n', "count", "N", "play N openings (10), or each of FILE's N times, from both sides",
         cli_number(&tournament->rounds, 1, UINT32_MAX)},
        {0, "gauntlet", NULL, "play only the first player against each of the others",
         cli_flag(&run->gauntlet)},
        {0, "opening", "N", "begin with N random moves (4; with --openings, 0)",
         cli_given(&has_random_moves, cli_number(&tournament->random_moves, 0, UINT32_MAX))},
        {0, "openings", "FILE", "start from the positions in FILE",
         cli_string(&run->openings_path)},
        cli_include(rules.rows + 1), /* all but --new */
        cli_seed_option(&tournament->seed, &run->has_seed),
        cli_jobs_option(&tournament->threads),
        {0, "read", NULL, "rate the records in the files instead of playing", cli_flag(&run->read)},
        {0, "resume", "FILE", "like --records, but keep the games in FILE and continue from them",
         cli_string(&run->resume_path), .since = RELEASE_1_1},
        match_class_options(&run->class),
        cli_heading("A class"),
        {0, "places", "FILE", "write each student's points to FILE, for game-grade --adjust",
         cli_given(&run->class.is_wanted, cli_string(&run->places.path)), .since = RELEASE_1_1},
        {0, "points", "SCALE", "the points for the places: a list, 10,6,3, or a range, 10..2",
         places_points_value(&run->places), .since = RELEASE_1_1},
        cli_heading("Comparing versions"),
        {0, "sprt", "ELO0,ELO1",
         "stop once the first player's lead is known to be one or the other",
         cli_given(&run->results.has_sprt,
                   (struct cli_value){.parse = parse_sprt, .target = &run->results.sprt}),
         .since = RELEASE_1_1},
        {0,
         "sweep",
         "KEY=VALUES",
         "enter the first player once for each value, as in depth=2..6",
         {.parse = parse_sweep, .target = &run->sweep},
         .since = RELEASE_1_1},
        cli_heading("Limits"),
        {0, "time", "SECONDS", "time for each move of a built-in player or external program",
         cli_decimal(&tournament->seconds, 0.001, 86400)},
        cli_limit_options(&tournament->limits, true),
        cli_heading("Output"),
        {'f', "format", "FORMAT", "output format", cli_choice(&run->results.format, formats)},
        cli_output_option(&run->output_path),
        {0, "records", "FILE", "also write each game to FILE", cli_string(&run->records_path)},
        {'q', "quiet", NULL, "do not print faults or progress", cli_flag(&run->quiet)},
        {0},
    };
    struct text games = catalog_names(CATALOG_DUELS);
    const struct cli_tool tool = {
        .operands = "GAME PLAYER|SUBMISSION... | --read [FILE...]",
        .summary =
            "Play a tournament and rate its players. With a GAME, --help lists its rules too.",
        .examples = "game-match mancala my.lua greedy minimax:4 intermediate -n 50\n"
                    "game-match dots -z 5 --gauntlet new.lua old.lua advanced --records games.rec\n"
                    "game-match reversi --sprt 0,20 new.lua old.lua\n"
                    "game-match dots class.zip --roster export.csv --points 5..1 --places cup.csv\n"
                    "game-match --read games.rec -o ratings.html",
        .offers = text_string(&games)};
    struct cli_operands operands = cli_parse(argc, argv, &tool, options);
    if (!run->read) {
        if (!game || !operands.count || catalog_game(operands.words[0]) != game || game->seats != 2)
            cli_usage_error("name a game for two players first: %s", text_string(&games));
        operands = (struct cli_operands){.words = operands.words + 1, .count = operands.count - 1};
    }
    text_free(&games);
    tournament->game = game;
    tournament->rules = rules.rules;
    if (!tournament->rounds && run->results.has_sprt)
        tournament->rounds = SPRT_ROUNDS;
    if (!tournament->rounds)
        tournament->rounds = run->openings_path ? 1 : DEFAULT_ROUNDS;
    if (!has_random_moves && !run->openings_path)
        tournament->random_moves = run->results.has_sprt ? SPRT_RANDOM_MOVES : DEFAULT_RANDOM_MOVES;
    return operands;
}

int main(int argc, char **argv) {
    struct match_run run = {.tournament = {.limits = DEFAULT_LIMITS, .threads = 1},
                            .results.format = -1};
    const struct cli_operands inputs = parse_options(&run, argc, argv);
    if (run.results.format < 0)
        run.results.format = file_name_format(run.output_path, formats, TABLE_TEXT);
    if (run.read + (run.records_path != NULL) + (run.resume_path != NULL) > 1)
        cli_usage_error("give only one of --read, --records and --resume");
    if (run.read && run.sweep)
        cli_usage_error("--sweep plays games, so it cannot be used with --read");
    if (run.read && run.class.is_wanted)
        cli_usage_error("--read takes no class: to use a class's records again, give --resume");
    if (!run.places.path != !run.places.count)
        cli_usage_error("give --places FILE and --points SCALE together");
    if (run.resume_path)
        run.records_path = run.resume_path;

    cli_redirect_report(run.output_path);
    if (run.read)
        read_records(&run, inputs);
    else
        play_tournament(&run, inputs);
    struct rating ratings[CROSSTABLE_PLAYERS_MAX];
    ratings_fit(&run.results.table, ratings);
    match_results_write(&run.results, ratings, !run.quiet && !run.read);
    struct error error;
    const bool is_complete = cli_status() == STATUS_DONE && !ferror(stdout);
    if (run.places.path && is_complete &&
        !places_write(&run.places, &run.class, ratings, run.results.table.count, &error))
        cli_error(&error);
    match_class_free(&run.class);
    crosstable_free(&run.results.table);
    return cli_finish();
}
