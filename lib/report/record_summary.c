#include "report/record_summary.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "games/catalog.h"

const struct table_column record_summary_columns[] = {
    {"game"},   {"player1"}, {"player2"}, {"score1", true}, {"score2", true},
    {"winner"}, {"end"},     {"date"},    {"seed", true},   {0}};

static bool summarise(const struct fields *fields, struct record_summary *summary,
                      struct error *error) {
    if (!record_check_header(fields, error) || !record_read_result(fields, &summary->result, error))
        return false;
    if (!summary->result.has_score)
        return fail(error, "the record has no 'score', so it may have been cut short");
    summary->game = fields_text(fields, "game");
    const struct game *game = catalog_game(summary->game);
    summary->is_puzzle = game && game->is_puzzle;
    summary->players[0] = fields_text(fields, "player1");
    summary->players[1] = summary->is_puzzle ? "" : fields_text(fields, "player2");
    summary->date = fields_text(fields, "date");
    summary->seed = fields_text(fields, "seed");
    summary->seats = game ? game->seats : 2;
    return true;
}

enum read_status record_summary_read(struct reader *reader, struct fields *fields,
                                     struct record_summary *summary, struct error *error) {
    const enum read_status status = fields_read(reader, fields, error);
    if (status != READ_OK || summarise(fields, summary, error))
        return status;
    error_locate(error, reader_name(reader), fields->line_number);
    return READ_BAD;
}

const char *record_summary_winner(const struct record_result *result, const char *first,
                                  const char *second) {
    const char *const names[] = {"draw", first, second};
    return result->ending == END_UNFINISHED ? "" : names[result->winner];
}

bool record_summary_matches(const struct record_summary *summary,
                            const struct record_summary_filter *filter) {
    const char *player = filter->player, *since = filter->since, *until = filter->until;
    if (filter->game && strcasecmp(summary->game, filter->game) != 0)
        return false;
    if (player && strcasecmp(summary->players[0], player) != 0 &&
        strcasecmp(summary->players[1], player) != 0)
        return false;
    if (since && strcmp(summary->date, since) < 0)
        return false;
    return !until || (*summary->date && strncmp(summary->date, until, strlen(until)) <= 0);
}

bool record_summary_check_date(const char *date, struct error *error) {
    static const char pattern[] =
        "[0-9][0-9][0-9][0-9]?(-@(0[1-9]|1[0-2])?(-@(0[1-9]|[12][0-9]|3[01])))";
    if (fnmatch(pattern, date, FNM_EXTMATCH) == 0)
        return true;
    return fail(error, "'%.40s' is not a date: write YEAR-MM-DD, YEAR-MM or YEAR", date);
}

void record_summary_add_row(struct table *table, const struct record_summary *summary) {
    const struct record_result *result = &summary->result;
    const bool over = result->ending != END_UNFINISHED;
    table_cell(table, "%s", summary->game);
    table_cell(table, "%s", summary->players[0]);
    table_cell(table, "%s", summary->players[1]);
    table_cell(table, "%d", result->scores[0]);
    table_cell(table, "%d", result->scores[1]);
    table_cell(table, "%s",
               record_summary_winner(result, summary->players[0], summary->players[1]));
    table_cell(table, "%s", over ? ending_names[result->ending] : "unfinished");
    table_cell(table, "%s", summary->date);
    table_cell(table, "%s", summary->seed);
}
