/* Records come from a tournament or from files, and are summed into one table of ratings. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/file_names.h"
#include "cli/limits.h"
#include "cli/progress.h"
#include "cmd/play/position_input.h"
#include "core/record/text.h"
#include "games/catalog.h"
#include "grade/intake/paths.h"
#include "match/ratings.h"
#include "match/tournament.h"
#include "players/factory.h"
#include "report/page.h"

enum { DEFAULT_ROUNDS = 10, DEFAULT_RANDOM_MOVES = 4, OPENINGS_MAX = 100000 };

/* The values of enum table_format, and one more. */
enum { FORMAT_RECORD = TABLE_HTML + 1 };
static const char *const formats[] = {"table", "csv", "json", "html", "record", NULL};

struct match_run {
    struct tournament tournament;
    const char *openings_path, *records_path, *output_path;
    int format;
    bool read, quiet, has_seed;
    FILE *records; /* for --records */
    struct crosstable table;
    uint64_t done; /* games */
};

static bool add_record(struct match_run *run, const struct record *record, struct error *error) {
    if (!crosstable_add(&run->table, record, error))
        return false;
    struct text text = {0};
    if (run->records || run->format == FORMAT_RECORD)
        record_write(record, &text);
    if (run->format == FORMAT_RECORD)
        text_write(&text, stdout);
    if (run->records)
        text_write(&text, run->records);
    text_free(&text);
    /* Flush each record, so that finished games survive if the tournament is killed. */
    if (run->records && fflush(run->records) != 0)
        return fail(error, "%s: %s", run->records_path, strerror(errno));
    return true;
}

static void write_ratings(const struct match_run *run) {
    struct text head = {0}, tail = {0};
    if (run->format == TABLE_HTML) {
        page_begin(&head, "Ratings");
        page_end(&tail);
    }
    text_write(&head, stdout);
    ratings_write(&run->table, run->format, stdout);
    text_write(&tail, stdout);
    text_free(&head);
    text_free(&tail);
}

static bool on_game_over(void *context, const struct record *record, const struct error *cause) {
    struct match_run *run = context;
    struct error error;
    if (!add_record(run, record, &error)) {
        progress_clear();
        cli_error(&error);
        return false;
    }
    if (run->quiet)
        return !ferror(stdout);
    const struct crosstable_row *loser = run->table.rows[run->table.last.rows[record->winner == 1]];
    if (ending_is_fault(record->ending) && loser->faults == 1) { /* report only the first */
        progress_clear();
        cli_note("%s loses a game by '%s': %s", loser->name, ending_names[record->ending],
                 cause->cause);
    }
    progress_bar(++run->done, tournament_games(&run->tournament), "games");
    return !ferror(stdout);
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

static void play_tournament(struct match_run *run, struct cli_operands players) {
    struct tournament *tournament = &run->tournament;
    struct error error;
    cli_print_seed(tournament->seed, run->has_seed || run->quiet);
    if (players.count < 2 || players.count > CROSSTABLE_PLAYERS_MAX)
        cli_usage_error("name from 2 to %d players after the game", CROSSTABLE_PLAYERS_MAX);
    tournament->count = players.count;
    tournament->factories = allocate(players.count, sizeof(struct player_factory *));
    for (int i = 0; i < players.count; i++)
        tournament->factories[i] = open_player(tournament->game, players.words, i);
    if (run->openings_path)
        read_openings(run->openings_path, tournament);
    if (run->records_path && !(run->records = fopen(run->records_path, "we"))) {
        error_set(&error, "%s: %s", run->records_path, strerror(errno));
        cli_die(&error);
    }
    const bool played = tournament_run(tournament, on_game_over, run, &error);
    progress_clear();
    if (!played)
        cli_error(&error);
    if (run->records)
        fclose(run->records);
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
    struct fields fields = {0};
    struct record record = {0};
    struct error error;
    enum read_status status;
    for (struct reader *reader; (reader = cli_next_input(&inputs));) {
        while ((status = fields_read(reader, &fields, &error)) != READ_END) {
            if (status == READ_OK && add_fields(run, &fields, &record, &error))
                continue;
            if (status == READ_OK)
                error_locate(&error, reader_name(reader), fields.line_number);
            cli_error(&error);
        }
    }
    record_free(&record);
    fields_free(&fields);
}

/* Exits if `output` would overwrite an operand or the file of openings. */
static void check_output_path(const char *output, const char *openings,
                              struct cli_operands inputs) {
    struct error error;
    for (int i = 0; i <= inputs.count; i++)
        if (!path_check_overwrite(output, i < inputs.count ? inputs.words[i] : openings, &error))
            cli_die(&error);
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
         cli_flag(&tournament->gauntlet)},
        {0, "opening", "N", "begin with N random moves (4; with --openings, 0)",
         cli_given(&has_random_moves, cli_number(&tournament->random_moves, 0, UINT32_MAX))},
        {0, "openings", "FILE", "start from the positions in FILE",
         cli_string(&run->openings_path)},
        cli_include(rules.rows + 1), /* all but --new */
        cli_seed_option(&tournament->seed, &run->has_seed),
        cli_jobs_option(&tournament->threads),
        {0, "read", NULL, "rate the records in the files instead of playing", cli_flag(&run->read)},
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
    if (!tournament->rounds)
        tournament->rounds = run->openings_path ? 1 : DEFAULT_ROUNDS;
    if (!has_random_moves && !run->openings_path)
        tournament->random_moves = DEFAULT_RANDOM_MOVES;
    return operands;
}

int main(int argc, char **argv) {
    struct match_run run = {.tournament = {.limits = DEFAULT_LIMITS, .threads = 1}, .format = -1};
    const struct cli_operands inputs = parse_options(&run, argc, argv);
    if (run.format < 0)
        run.format = file_name_format(run.output_path, formats, TABLE_TEXT);
    if (run.read && run.records_path)
        cli_usage_error("give either --read or --records");
    if (run.output_path && run.records_path && strcmp(run.output_path, run.records_path) == 0)
        cli_usage_error("-o and --records need different files");
    check_output_path(run.output_path, run.openings_path, inputs);
    check_output_path(run.records_path, run.openings_path, inputs);

    cli_redirect(run.output_path);
    if (run.read)
        read_records(&run, inputs);
    else
        play_tournament(&run, inputs);
    if (run.format != FORMAT_RECORD)
        write_ratings(&run);
    crosstable_free(&run.table);
    return cli_finish();
}
