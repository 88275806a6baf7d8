#include "report/entry.h"

#include <string.h>
#include <strings.h>

#include "base/parse.h"

const struct table_column entry_columns[] = {
    {"game"},   {"player1"}, {"player2"}, {"score1", true}, {"score2", true},
    {"winner"}, {"end"},     {"date"},    {"seed", true},   {0}};

bool entry_read(const struct fields *fields, struct entry *entry, struct error *error) {
    if (!record_check_head(fields, error) || !record_read_outcome(fields, &entry->outcome, error))
        return false;
    if (!entry->outcome.has_score)
        return fail(error, "the record has no 'score', so it may have been cut short");
    entry->game = fields_text(fields, "game");
    entry->players[0] = fields_text(fields, "player1");
    entry->players[1] = fields_text(fields, "player2");
    entry->date = fields_text(fields, "date");
    entry->seed = fields_text(fields, "seed");
    entry->sides = *entry->players[0] && !*entry->players[1] ? 1 : 2;
    return true;
}

bool entry_passes(const struct entry *entry, const struct entry_filter *filter) {
    const char *player = filter->player, *since = filter->since, *until = filter->until;
    return (!filter->game || !strcasecmp(entry->game, filter->game)) &&
           (!player || !strcasecmp(entry->players[0], player) ||
            !strcasecmp(entry->players[1], player)) &&
           (!since || strcmp(entry->date, since) >= 0) &&
           (!until || (*entry->date && strncmp(entry->date, until, strlen(until)) <= 0));
}

bool entry_check_date(const char *date, struct error *error) {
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

void entry_add_row(struct table *table, const struct entry *entry) {
    const struct outcome *outcome = &entry->outcome;
    const bool over = outcome->ending != END_UNFINISHED;
    table_cell(table, "%s", entry->game);
    table_cell(table, "%s", entry->players[0]);
    table_cell(table, "%s", entry->players[1]);
    table_cell(table, "%d", outcome->scores[0]);
    table_cell(table, "%d", outcome->scores[1]);
    table_cell(table, "%s",
               !over             ? ""
               : outcome->winner ? entry->players[outcome->winner - 1]
                                 : "draw");
    table_cell(table, "%s", over ? ending_names[outcome->ending] : "unfinished");
    table_cell(table, "%s", entry->date);
    table_cell(table, "%s", entry->seed);
}
