#include "report/record_summary.h"

#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "games/catalog.h"

const struct table_column record_summary_columns[] = {
    {"game"},   {"player1"}, {"player2"}, {"score1", true}, {"score2", true},
    {"winner"}, {"end"},     {"date"},    {"seed", true},   {0}};

static bool take_digest(const struct fields *fields, struct record_summary *digest,
                        struct error *error) {
    if (!record_check_head(fields, error) || !record_read_result(fields, &digest->outcome, error))
        return false;
    if (!digest->outcome.has_score)
        return fail(error, "the record has no 'score', so it may have been cut short");
    digest->game = fields_text(fields, "game");
    const struct game *game = catalog_game(digest->game);
    digest->is_puzzle = game && game->is_puzzle;
    digest->players[0] = fields_text(fields, "player1");
    digest->players[1] = digest->is_puzzle ? "" : fields_text(fields, "player2");
    digest->date = fields_text(fields, "date");
    digest->seed = fields_text(fields, "seed");
    digest->seats = game ? game->seats : 2;
    return true;
}

enum read_status record_summary_read(struct reader *reader, struct fields *fields,
                                     struct record_summary *digest, struct error *error) {
    const enum read_status status = fields_read(reader, fields, error);
    if (status != READ_OK || take_digest(fields, digest, error))
        return status;
    error_locate(error, reader_name(reader), fields->line_number);
    return READ_BAD;
}

const char *record_summary_winner(const struct record_result *outcome, const char *first,
                                  const char *second) {
    if (outcome->ending == END_UNFINISHED)
        return "";
    return outcome->winner == 1 ? first : outcome->winner == 2 ? second : "draw";
}

bool record_summary_matches(const struct record_summary *digest,
                            const struct record_summary_filter *filter) {
    const char *player = filter->player, *since = filter->since, *until = filter->until;
    return (!filter->game || !strcasecmp(digest->game, filter->game)) &&
           (!player || !strcasecmp(digest->players[0], player) ||
            !strcasecmp(digest->players[1], player)) &&
           (!since || strcmp(digest->date, since) >= 0) &&
           (!until || (*digest->date && strncmp(digest->date, until, strlen(until)) <= 0));
}

bool record_summary_check_date(const char *date, struct error *error) {
    static const struct {
        uint64_t max;
        int digits;
    } parts[] = {{9999, 4}, {12, 2}, {31, 2}};
    const char *at = date;
    for (int i = 0; i < 3; i++) {
        const char *start = at;
        uint64_t number;
        if (!scan_number(&at, parts[i].max, &number) || !number || at - start != parts[i].digits)
            break;
        if (!*at)
            return true;
        if (*at++ != '-')
            break;
    }
    return fail(error, "'%.40s' is not a date: write YEAR-MM-DD, YEAR-MM or YEAR", date);
}

void record_summary_add_row(struct table *table, const struct record_summary *digest) {
    const struct record_result *outcome = &digest->outcome;
    const bool over = outcome->ending != END_UNFINISHED;
    table_cell(table, "%s", digest->game);
    table_cell(table, "%s", digest->players[0]);
    table_cell(table, "%s", digest->players[1]);
    table_cell(table, "%d", outcome->scores[0]);
    table_cell(table, "%d", outcome->scores[1]);
    table_cell(table, "%s", record_summary_winner(outcome, digest->players[0], digest->players[1]));
    table_cell(table, "%s", over ? ending_names[outcome->ending] : "unfinished");
    table_cell(table, "%s", digest->date);
    table_cell(table, "%s", digest->seed);
}
