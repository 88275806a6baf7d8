#include "grade/intake/roster/matcher.h"

#include <stdlib.h>

#include "base/memory.h"

static char *absence_key(const char *name, const char *id) {
    struct text key = {0};
    text_add_printable(&key, name, strlen(name), "");
    text_add_char(&key, '\n');
    text_add_printable(&key, id, strlen(id), "");
    return key.bytes;
}

/* Gives each row its claim of absence, if there is one, and marks those claims. */
static void place_absent(struct roster *roster, const struct claim *claims, size_t count,
                         bool *is_placed) {
    json_t *rows = json_object();
    for (size_t i = 0; i < roster->count; i++) {
        char *key = absence_key(roster->enrolments[i].name, roster->enrolments[i].id);
        if (!json_object_get(rows, key))
            json_object_set_new_nocheck(rows, key, json_array());
        json_array_append_new(json_object_get(rows, key), json_integer((json_int_t)i));
        roster->enrolments[i].state = ROW_UNCLAIMED;
        roster->enrolments[i].has_stand_in = false;
        free(key);
    }
    for (size_t i = 0; i < count; i++) {
        char *key = absence_key(claims[i].name, claims[i].id);
        json_t *found = claims[i].is_empty && !*claims[i].site ? json_object_get(rows, key) : NULL;
        is_placed[i] = json_array_size(found) > 0;
        if (is_placed[i]) {
            struct enrolment *row = &roster->enrolments[row_at(found, 0)];
            row->state = ROW_ABSENT;
            row->claim = row->stand_in = i;
            row->has_stand_in = true;
            json_array_remove(found, 0);
        }
        free(key);
    }
    json_decref(rows);
}

/* Gives the claim those of its rows that no other claim matches as well. Returns a claim that
 * matches one of them too, or NULL. */
static const struct claim *award(struct roster *roster, const struct claim *claims, size_t index,
                                 const struct placement *placement, enum evidence *held) {
    const struct claim *rival = NULL;
    for (size_t i = 0; i < json_array_size(placement->rows); i++) {
        const size_t at = row_at(placement->rows, i);
        struct enrolment *row = &roster->enrolments[at];
        if (held[at])
            rival = &claims[row->claim];
        if (placement->evidence == held[at]) {
            row->state = ROW_CONTESTED;
        } else if (placement->evidence > held[at]) {
            held[at] = placement->evidence;
            row->state = ROW_MATCHED;
            row->claim = index;
        }
    }
    return rival;
}

static void ignore(const char *format, ...) {
    (void)format;
}

static const char *shown_id(const struct claim *claim) {
    return strcmp(claim->id, claim->name) != 0 ? claim->id : "";
}

#define CLAIM_FORMAT "%s%s%s"
#define CLAIM_WORDS(claim) (claim)->name, *shown_id(claim) ? " " : "", shown_id(claim)

size_t roster_match(struct roster *roster, const struct claim *claims, size_t count,
                    bool has_unplaced, grade_warning_handler *warn) {
    struct matcher matcher = {.roster = roster};
    bool *is_placed = allocate(count + 1, sizeof *is_placed), in_doubt = has_unplaced;
    enum evidence *held = allocate(roster->count, sizeof *held);
    size_t matched = 0, renamed = 0;
    warn = warn ? warn : ignore;
    matcher_index_people(&matcher);
    matcher_index_groups(&matcher, claims, count);
    place_absent(roster, claims, count, is_placed);
    for (const struct claim *claim = claims; claim < claims + count; claim++) {
        matched += claim->is_team;
        if (is_placed[claim - claims] || claim->is_team)
            continue;
        const struct placement placement = matcher_place(&matcher, claim);
        const struct enrolment *row = &roster->enrolments[row_at(placement.rows, 0)];
        const struct claim *rival = award(roster, claims, claim - claims, &placement, held);
        if (!placement.evidence) {
            warn(CLAIM_FORMAT " matches no one on the roster, or more than one",
                 CLAIM_WORDS(claim));
            in_doubt |= matcher.has_groups || !matcher_is_outsider(&matcher, claim);
        } else if (rival) {
            warn(CLAIM_FORMAT " is a second submission for the roster row that " CLAIM_FORMAT
                              " matches; game-grade --list shows whether either counts",
                 CLAIM_WORDS(claim), CLAIM_WORDS(rival));
            in_doubt = true;
        }
        const bool may_be_group = placement.evidence == BY_ID && strcmp(row->name, row->id) != 0 &&
                                  !claim->has_team &&
                                  (!*claim->site || has_own_numbers(claim->site));
        if (may_be_group && !renamed++)
            warn(CLAIM_FORMAT " has the id of %s but not the name, so it may be a group's work",
                 CLAIM_WORDS(claim), row->name);
        matched += placement.evidence != BY_NOTHING;
        json_decref(placement.rows);
    }
    if (renamed > 1)
        warn("the same goes for %zu more; see game-grade --list", renamed - 1);
    for (size_t i = 0; (in_doubt || renamed) && i < roster->count; i++) {
        /* An absence that was recorded with another roster matches its row as a submission does. */
        struct enrolment *row = &roster->enrolments[i];
        if (enrolment_has_student(row) && claims[row->claim].is_empty && !*claims[row->claim].site)
            row->state = ROW_IN_DOUBT;
    }
    name_index_free(&matcher.people);
    name_index_free(&matcher.ids);
    name_index_free(&matcher.groups);
    free(held);
    free(is_placed);
    return matched;
}
