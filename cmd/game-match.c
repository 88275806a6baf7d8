/* Records come from a tournament or from files, and are summed into one table of ratings. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/guard.h"
#include "base/memory.h"
#include "cli/file_names.h"
#include "cli/limits.h"
#include "cli/progress.h"
#include "cmd/play/position_input.h"
#include "core/record/text.h"
#include "games/catalog.h"
#include "match/ratings.h"
#include "match/sprt.h"
#include "match/sweep.h"
#include "match/tournament.h"
#include "players/factory.h"
#include "report/page.h"
#include "report/repeats.h"

enum { DEFAULT_ROUNDS = 10, DEFAULT_RANDOM_MOVES = 4, OPENINGS_MAX = 100000 };

/* --sprt needs many different openings, and gives up after a long run of repeats. */
enum { SPRT_ROUNDS = 50000, SPRT_RANDOM_MOVES = 6, SPRT_REPEATS_MAX = 200, SPRT_ELO_MAX = 1000 };

/* The values of enum table_format, and one more. */
enum { FORMAT_RECORD = TABLE_HTML + 1 };
static const char *const formats[] = {"table", "csv", "json", "html", "record", NULL};

struct match_run {
    struct tournament tournament;
    const char *openings_path, *records_path, *resume_path, *output_path, *sweep;
    int format;
    bool read, quiet, gauntlet, has_seed, has_sprt;
    struct crosstable table;
    uint64_t done; /* games */
    struct sprt sprt;
    enum sprt_verdict verdict;
    int repeats; /* pairs of games since the last that was not a repeat */
};

/* The test is of the first player, and counts each pair of games once, however often it recurs. */
static bool update_sprt(struct match_run *run, struct error *error) {
    const struct observation *pair = &run->table.last;
    if (run->table.count > 2)
        return fail(error, "--sprt compares two players, and this record brings a third");
    if (pair->games < 2 || run->verdict != SPRT_UNDECIDED)
        return true;
    run->repeats = pair->is_repeat ? run->repeats + 1 : 0;
    if (pair->is_repeat)
        return true;
    const double points = pair->rows[0] == 0 ? pair->points : 2 - pair->points;
    run->sprt.pairs[lround(2 * points)]++;
    run->verdict = sprt_verdict(&run->sprt);
    return true;
}

static bool add_record(struct match_run *run, const struct record *record, struct error *error) {
    if (!crosstable_add(&run->table, record, error))
        return false;
    run->done++;
    if (run->format == FORMAT_RECORD) {
        struct text text = {0};
        record_write(record, &text);
        text_write(&text, stdout);
        text_free(&text);
    }
    return !run->has_sprt || update_sprt(run, error);
}

static void write_ratings(const struct match_run *run, const struct rating *ratings) {
    struct text head = {0}, tail = {0};
    if (run->format == TABLE_HTML) {
        page_begin(&head, "Ratings");
        page_end(&tail);
    }
    text_write(&head, stdout);
    ratings_write(ratings, run->table.count, run->format, stdout);
    text_write(&tail, stdout);
    text_free(&head);
    text_free(&tail);
}

static void note_lead(const struct match_run *run, const struct rating *ratings) {
    int64_t distinct = 0;
    for (int i = 0; i < run->table.count; i++)
        distinct += ratings[i].row->distinct;
    distinct /= 2; /* each game has two players */
    if (distinct * 4 < (int64_t)run->done * 3)
        cli_note("only %" PRId64 " of the %" PRIu64 " games are different, and repeats do not "
                 "narrow the margins: raise --opening",
                 distinct, run->done);
    cli_note("%s leads %s by %ld +/- %ld Elo%s", ratings[0].row->name, ratings[1].row->name,
             lround(ratings[0].lead), lround(ratings[0].lead_margin),
             ratings[0].lead > ratings[0].lead_margin ? "" : ", which may be luck");
}

/* The verdict follows a table for people, and stays out of the formats that programs read. */
static void write_verdict(const struct match_run *run) {
    const struct sprt *sprt = &run->sprt;
    const char *name = run->table.rows[0]->name, *rival = run->table.rows[1]->name;
    struct text line = {0};
    if (run->verdict == SPRT_ACCEPT_H1)
        text_printf(&line, "H1 accepted: %s leads %s by more than %g Elo", name, rival, sprt->elo0);
    else if (run->verdict == SPRT_ACCEPT_H0)
        text_printf(&line, "H0 accepted: %s does not lead %s by %g Elo", name, rival, sprt->elo1);
    else if (run->repeats >= SPRT_REPEATS_MAX)
        text_add(&line, "undecided: the players only repeat their games, so raise --opening");
    else
        text_add(&line, "undecided: more games are needed");
    text_printf(&line, " (%" PRIu64 " games, LLR %.2f, bounds %.2f and %.2f)", run->done,
                sprt_llr(sprt), -SPRT_BOUND, SPRT_BOUND);
    if (run->format == TABLE_TEXT) {
        struct text printable = {0};
        text_add_printable(&printable, line.bytes, line.length, "");
        printf("\nSPRT: %s\n", text_string(&printable));
        text_free(&printable);
    } else {
        cli_note("SPRT: %s", line.bytes);
    }
    text_free(&line);
}

static void write_results(const struct match_run *run) {
    struct rating ratings[CROSSTABLE_PLAYERS_MAX];
    ratings_fit(&run->table, ratings);
    if (run->format != FORMAT_RECORD)
        write_ratings(run, ratings);
    if (run->table.count < 2)
        return;
    fflush(stdout);
    if (!run->quiet && !run->read)
        note_lead(run, ratings);
    if (run->has_sprt)
        write_verdict(run);
}

static void note_first_fault(const struct match_run *run, const struct record *record,
                             const struct error *cause) {
    const char *loser = record->players[record->winner == 1].bytes;
    if (run->table.rows[crosstable_find(&run->table, loser)]->faults > 1)
        return;
    progress_clear();
    cli_note("%s loses a game by '%s': %s", loser, ending_names[record->ending], cause->cause);
}

static bool on_game_over(void *context, const struct record *record, const struct error *cause) {
    struct match_run *run = context;
    struct error error;
    if (!add_record(run, record, &error)) {
        progress_clear();
        cli_error(&error);
        return false;
    }
    if (!run->quiet && ending_is_fault(record->ending))
        note_first_fault(run, record, cause);
    if (!run->quiet && run->has_sprt)
        progress_status("%" PRIu64 " games, LLR %.2f; it ends at %.2f or %.2f", run->done,
                        sprt_llr(&run->sprt), -SPRT_BOUND, SPRT_BOUND);
    else if (!run->quiet)
        progress_bar(run->done, tournament_games(&run->tournament), "games");
    return !ferror(stdout) && run->verdict == SPRT_UNDECIDED && run->repeats < SPRT_REPEATS_MAX;
}

/* A repeated player becomes "NAME #2", so that records distinguish the two. */
static struct player_factory *open_player(const struct game *game, char *const *names, int index) {
    struct error error;
    struct player_factory *factory = player_factory_open(game, names[index], &error);
    if (!factory)
        cli_usage_error("%s", error.cause);
    int copies = 1;
    for (int i = 0; i < index; i++)
        copies += strcmp(names[i], names[index]) == 0;
    if (copies > 1) {
        struct text name = {0};
        text_printf(&name, "%s #%d", factory->name, copies);
        free(factory->name);
        factory->name = name.bytes;
    }
    return factory;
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

/* --sweep replaces the first player by one version for each of its values. */
static void open_players(struct match_run *run, struct cli_operands players) {
    struct tournament *tournament = &run->tournament;
    struct sweep sweep = {0};
    struct error error;
    char *names[CROSSTABLE_PLAYERS_MAX];
    if (run->sweep && players.count && !sweep_expand(run->sweep, players.words[0], &sweep, &error))
        cli_usage_error("--sweep: %s", error.cause);
    const int versions = MAX(sweep.count, 1);
    tournament->count = versions + players.count - 1;
    if (tournament->count < 2 || tournament->count > CROSSTABLE_PLAYERS_MAX)
        cli_usage_error("name from 2 to %d players after the game", CROSSTABLE_PLAYERS_MAX);
    if (run->gauntlet && players.count < 2)
        cli_usage_error("--gauntlet needs an opponent after the first player");
    if (run->has_sprt && tournament->count != 2)
        cli_usage_error("--sprt compares two players: name the new one, then the old one");
    tournament->challengers = run->gauntlet ? versions : 0;
    tournament->factories = allocate(tournament->count, sizeof(struct player_factory *));
    for (int i = 0; i < tournament->count; i++) {
        names[i] = i < sweep.count ? sweep.players[i] : players.words[i - versions + 1];
        tournament->factories[i] = open_player(tournament->game, names, i);
    }
    sweep_free(&sweep);
}

static void play_tournament(struct match_run *run, struct cli_operands players) {
    struct tournament *tournament = &run->tournament;
    struct journal journal = {0};
    struct error error;
    open_players(run, players);
    if (run->openings_path)
        read_openings(run->openings_path, tournament);
    if (run->records_path) {
        if (!guard_check_output(run->records_path, &error))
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
    return record_from_fields(record, game, fields, error) && add_record(run, record, error);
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
    if (run->table.count == 0)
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
        cli_heading("Comparing versions"),
        {0, "sprt", "ELO0,ELO1",
         "stop once the first player's lead is known to be one or the other",
         cli_given(&run->has_sprt, (struct cli_value){.parse = parse_sprt, .target = &run->sprt}),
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
        {'f', "format", "FORMAT", "output format", cli_choice(&run->format, formats)},
        cli_output_option(&run->output_path),
        {0, "records", "FILE", "also write each game to FILE", cli_string(&run->records_path)},
        {'q', "quiet", NULL, "do not print faults or progress", cli_flag(&run->quiet)},
        {0},
    };
    struct text games = catalog_names(CATALOG_DUELS);
    const struct cli_tool tool = {
        .operands = "GAME PLAYER... | --read [FILE...]",
        .summary =
            "Play a tournament and rate its players. With a GAME, --help lists its rules too.",
        .examples = "game-match mancala my.lua greedy minimax:4 intermediate -n 50\n"
                    "game-match dots -z 5 --gauntlet new.lua old.lua advanced --records games.rec\n"
                    "game-match reversi --sprt 0,20 new.lua old.lua\n"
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
    if (!tournament->rounds && run->has_sprt)
        tournament->rounds = SPRT_ROUNDS;
    if (!tournament->rounds)
        tournament->rounds = run->openings_path ? 1 : DEFAULT_ROUNDS;
    if (!has_random_moves && !run->openings_path)
        tournament->random_moves = run->has_sprt ? SPRT_RANDOM_MOVES : DEFAULT_RANDOM_MOVES;
    return operands;
}

int main(int argc, char **argv) {
    struct match_run run = {.tournament = {.limits = DEFAULT_LIMITS, .threads = 1}, .format = -1};
    const struct cli_operands inputs = parse_options(&run, argc, argv);
    if (run.format < 0)
        run.format = file_name_format(run.output_path, formats, TABLE_TEXT);
    if (run.read + (run.records_path != NULL) + (run.resume_path != NULL) > 1)
        cli_usage_error("give only one of --read, --records and --resume");
    if (run.read && run.sweep)
        cli_usage_error("--sweep plays games, so it cannot be used with --read");
    if (run.resume_path)
        run.records_path = run.resume_path;
    if (run.records_path && ends_with(run.records_path, ".lua")) /* which may be a module */
        cli_usage_error("records would overwrite %s: write to another file", run.records_path);

    cli_redirect_report(run.output_path);
    if (run.read)
        read_records(&run, inputs);
    else
        play_tournament(&run, inputs);
    write_results(&run);
    crosstable_free(&run.table);
    return cli_finish();
}
