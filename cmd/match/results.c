#include "cmd/match/results.h"

#include <inttypes.h>
#include <math.h>

#include "cli/cli.h"
#include "cli/progress.h"
#include "core/record/text.h"
#include "match/ratings_page.h"

enum { SPRT_REPEATS_MAX = 200 }; /* pairs of games in a row, after which --sprt gives up */

/* The test is of the first player, and counts each pair of games once, however often it recurs. */
static bool update_sprt(struct match_results *results, struct error *error) {
    const struct observation *pair = &results->table.last;
    if (results->table.count > 2)
        return fail(error, "--sprt compares two players, and this record brings a third");
    if (pair->games < 2 || results->verdict != SPRT_UNDECIDED)
        return true;
    results->repeats = pair->is_repeat ? results->repeats + 1 : 0;
    if (pair->is_repeat)
        return true;
    const double points = pair->rows[0] == 0 ? pair->points : 2 - pair->points;
    results->sprt.pairs[lround(2 * points)]++;
    results->verdict = sprt_verdict(&results->sprt);
    return true;
}

bool match_results_add(struct match_results *results, const struct record *record,
                       struct error *error) {
    if (!crosstable_add(&results->table, record, error))
        return false;
    results->done++;
    if (results->format == FORMAT_RECORD) {
        struct text text = {0};
        record_write(record, &text);
        text_write(&text, stdout);
        text_free(&text);
    }
    return !results->has_sprt || update_sprt(results, error);
}

bool match_results_are_final(const struct match_results *results) {
    return results->verdict != SPRT_UNDECIDED || results->repeats >= SPRT_REPEATS_MAX;
}

static void write_ratings(const struct match_results *results, const struct rating *ratings) {
    if (results->format == TABLE_HTML)
        ratings_page_write(ratings, results->table.count, stdout);
    else
        ratings_write(ratings, results->table.count, results->format, stdout);
}

static void note_lead(const struct match_results *results, const struct rating *ratings) {
    int64_t distinct = 0;
    for (int i = 0; i < results->table.count; i++)
        distinct += ratings[i].row->distinct;
    distinct /= 2; /* each game has two players */
    if (distinct * 4 < (int64_t)results->done * 3)
        cli_note("only %" PRId64 " of the %" PRIu64 " games are different, and repeats do not "
                 "narrow the margins: raise --opening",
                 distinct, results->done);
    if (lround(ratings[0].lead) == 0)
        cli_note("%s and %s have the same rating", ratings[0].row->name, ratings[1].row->name);
    else
        cli_note("%s leads %s by %ld +/- %ld Elo%s", ratings[0].row->name, ratings[1].row->name,
                 lround(ratings[0].lead), lround(ratings[0].lead_margin),
                 ratings[0].lead > ratings[0].lead_margin ? "" : ", which may be luck");
}

/* The verdict follows a table for people, and stays out of the formats that programs read. */
static void write_verdict(const struct match_results *results) {
    const struct sprt *sprt = &results->sprt;
    const char *name = results->table.rows[0]->name, *rival = results->table.rows[1]->name;
    struct text line = {0};
    if (results->verdict == SPRT_ACCEPT_H1)
        text_printf(&line, "H1 accepted: %s leads %s by more than %g Elo", name, rival, sprt->elo0);
    else if (results->verdict == SPRT_ACCEPT_H0)
        text_printf(&line, "H0 accepted: %s does not lead %s by %g Elo", name, rival, sprt->elo1);
    else if (results->repeats >= SPRT_REPEATS_MAX)
        text_add(&line, "undecided: the players only repeat their games, so raise --opening");
    else
        text_add(&line, "undecided: more games are needed");
    text_printf(&line, " (%" PRIu64 " games, LLR %.2f, bounds %.2f and %.2f)", results->done,
                sprt_llr(sprt), -SPRT_BOUND, SPRT_BOUND);
    if (results->format == TABLE_TEXT) {
        struct text printable = {0};
        text_add_printable(&printable, line.bytes, line.length, "");
        printf("\nSPRT: %s\n", text_string(&printable));
        text_free(&printable);
    } else {
        cli_note("SPRT: %s", line.bytes);
    }
    text_free(&line);
}

void match_results_write(const struct match_results *results, const struct rating *ratings,
                         bool notes_lead) {
    if (results->format != FORMAT_RECORD)
        write_ratings(results, ratings);
    if (results->table.count < 2)
        return;
    fflush(stdout);
    if (notes_lead)
        note_lead(results, ratings);
    if (results->has_sprt)
        write_verdict(results);
}

void match_results_note_fault(const struct match_results *results, const struct record *record,
                              const struct error *cause) {
    const char *loser = record->players[record->winner == 1].bytes;
    if (results->table.rows[crosstable_find(&results->table, loser)]->faults > 1)
        return;
    progress_clear();
    cli_note("%s loses a game by '%s': %s", loser, ending_names[record->ending], cause->cause);
}
