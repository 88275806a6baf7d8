/* What game-match makes of its records: the table of ratings, and the verdict of --sprt. */
#pragma once

#include "match/ratings.h"
#include "match/sprt.h"

/* The values of enum table_format, and one more. */
enum { FORMAT_RECORD = TABLE_HTML + 1 };

/* Set the first three members; the rest start as zeros. */
struct match_results {
    int format;
    bool has_sprt;
    struct sprt sprt;

    struct crosstable table;
    uint64_t done; /* games */
    enum sprt_verdict verdict;
    int repeats; /* pairs of games since the last that was not a repeat */
};

bool match_results_add(struct match_results *results, const struct record *record,
                       struct error *error);

/* Whether --sprt has its verdict, or has given up. */
bool match_results_are_final(const struct match_results *results);

/* Notes the record's fault on stderr, if it is the loser's first. Add the record first. */
void match_results_note_fault(const struct match_results *results, const struct record *record,
                              const struct error *cause);

/* `ratings` come from ratings_fit. `notes_lead` adds the winner's lead on stderr. */
void match_results_write(const struct match_results *results, const struct rating *ratings,
                         bool notes_lead);
