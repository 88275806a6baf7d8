#include "cmd/play/match.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/progress.h"
#include "core/record/positions.h"
#include "games/catalog.h"
#include "players/factory.h"
#include "report/page.h"

enum { OPENINGS_MAX = 100000 };

const char *const match_formats[] = {"table", "csv", "json", "html", "rec", NULL};

struct results {
    const struct match_request *request;
    struct crosstable table;
    FILE *kept; /* for --records */
    struct text text;
    uint64_t done;
};

/* Each record is flushed, so that a tournament which is killed keeps its finished games. */
static bool take_record(struct results *results, const struct record *record, struct error *error) {
    if (!crosstable_add(&results->table, record, error))
        return false;
    text_cut(&results->text, 0);
    if (results->kept || results->request->format == MATCH_FORMAT_RECORDS)
        record_write(record, &results->text);
    if (results->request->format == MATCH_FORMAT_RECORDS)
        text_write(&results->text, stdout);
    if (!results->kept)
        return true;
    text_write(&results->text, results->kept);
    return fflush(results->kept) == 0 ||
           fail(error, "%s: %s", results->request->records, strerror(errno));
}

static void write_table(struct results *results) {
    const int format = results->request->format;
    struct text *page = &results->text;
    text_cut(page, 0);
    if (format == TABLE_HTML)
        page_begin(page, "Ratings");
    text_write(page, stdout);
    if (format != MATCH_FORMAT_RECORDS)
        ratings_write(&results->table, format, stdout);
    text_cut(page, 0);
    if (format == TABLE_HTML)
        page_end(page);
    text_write(page, stdout);
    text_free(page);
    crosstable_free(&results->table);
}

static void tell_first_fault(const struct crosstable *table, const struct record *record,
                             const struct error *cause) {
    const struct entrant *loser =
        table->entrants[record->winner == 1 ? table->last.second : table->last.first];
    if (!ending_is_fault(record->ending) || loser->faults > 1)
        return;
    progress_clear();
    cli_note("%s loses a game by '%s': %s", loser->name, ending_names[record->ending],
             cause->cause);
}

static bool finished(void *context, const struct record *record, const struct error *cause) {
    struct results *results = context;
    struct error error;
    if (!take_record(results, record, &error)) {
        progress_clear();
        cli_error(&error);
        return false;
    }
    if (!results->request->quiet) {
        tell_first_fault(&results->table, record, cause);
        progress_bar(++results->done, tournament_games(&results->request->tournament), "games");
    }
    return !ferror(stdout);
}

/* A player that is named again becomes "NAME #2", so that the records tell the two apart. */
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

/* A bad opening ends the tool before any game is played, as it would change every pairing. */
static struct record *read_openings(const char *path, struct tournament *tournament) {
    struct error error;
    struct positions positions = {tournament->game, tournament->rules, reader_open(path, &error)};
    struct record *starts = NULL, start = {0};
    size_t capacity = 0;
    enum read_status status = positions.reader ? READ_OK : READ_BAD;
    while (status == READ_OK && (status = positions_read(&positions, &start, &error)) == READ_OK) {
        if (start.ending != END_UNFINISHED || tournament->start_count == OPENINGS_MAX) {
            error_set(&error,
                      start.ending != END_UNFINISHED
                          ? "the game is over, so it is no opening"
                          : "there are more openings than the limit of %d",
                      OPENINGS_MAX);
            error_locate(&error, path, positions.line_number);
            cli_die(&error);
        }
        starts = reserve(starts, &capacity, tournament->start_count + 1, sizeof *starts);
        starts[tournament->start_count++] = start;
        start = (struct record){0};
    }
    if (status == READ_END && !starts)
        error_set(&error, "%s: there is no position in it", path);
    if (status == READ_BAD || !starts)
        cli_die(&error);
    record_free(&start);
    reader_close(positions.reader);
    positions_free(&positions);
    return starts;
}

void match_play(struct match_request *request, struct cli_operands players) {
    struct tournament *tournament = &request->tournament;
    struct results results = {request};
    struct player_factory *factories[CROSSTABLE_PLAYERS_MAX];
    struct error error;
    if (players.count < 2 || players.count > CROSSTABLE_PLAYERS_MAX)
        cli_usage_error("name from 2 to %d players after the game", CROSSTABLE_PLAYERS_MAX);
    for (int i = 0; i < players.count; i++)
        factories[i] = open_player(tournament->game, players.words, i);
    struct record *starts = request->openings ? read_openings(request->openings, tournament) : NULL;
    if (request->records && !(results.kept = fopen(request->records, "we"))) {
        error_set(&error, "%s: %s", request->records, strerror(errno));
        cli_die(&error);
    }
    tournament->factories = factories;
    tournament->count = players.count;
    tournament->starts = starts;
    tournament->finished = finished;
    tournament->context = &results;

    const bool played = tournament_run(tournament, &error);
    progress_clear();
    if (!played)
        cli_error(&error);
    write_table(&results);
    if (results.kept)
        fclose(results.kept);
    for (int i = 0; i < players.count; i++)
        player_factory_free(factories[i]);
    for (size_t i = 0; starts && i < tournament->start_count; i++)
        record_free(&starts[i]);
    free(starts);
}

static bool take_fields(struct results *results, const struct fields *fields, struct record *record,
                        struct error *error) {
    const char *name = fields_get(fields, "game");
    const struct game *game = name ? catalog_game(name) : NULL;
    if (!game)
        return name ? fail(error, "there is no game '%.40s'", name)
                    : fail(error, "the record has no 'game' line");
    return record_from_fields(record, game, fields, error) && take_record(results, record, error);
}

void match_read(const struct match_request *request, struct cli_operands files) {
    struct results results = {request};
    struct cli_inputs inputs = {files};
    struct fields fields = {0};
    struct record record = {0};
    struct error error;
    for (struct reader *reader; (reader = cli_next_input(&inputs));) {
        for (enum read_status status;
             (status = fields_read(reader, &fields, &error)) != READ_END;) {
            if (status == READ_OK && take_fields(&results, &fields, &record, &error))
                continue;
            if (status == READ_OK)
                error_locate(&error, reader_name(reader), fields.line_number);
            cli_error(&error);
        }
    }
    write_table(&results);
    record_free(&record);
    fields_free(&fields);
}
