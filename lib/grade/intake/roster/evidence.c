#include "grade/intake/roster/matcher.h"

#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"

enum id_kind { ID_NUMBER, ID_EMAIL, ID_WORD };

static enum id_kind kind_of(const char *id) {
    if (strchr(id, '@'))
        return ID_EMAIL;
    return *id && !id[strspn(id, "0123456789")] ? ID_NUMBER : ID_WORD;
}

static const char *id_at(const struct enrolment *row, size_t i) {
    return json_string_value(json_array_get(row->ids, i));
}

static bool has_kind(const struct enrolment *row, enum id_kind kind) {
    for (size_t i = 0; i < json_array_size(row->ids); i++)
        if (*id_at(row, i) && kind_of(id_at(row, i)) == kind)
            return true;
    return false;
}

static bool is_from_same_site(const struct roster *roster, const struct claim *claim) {
    return *claim->site && strcmp(claim->site, roster->site) == 0;
}

/* Whether the claim's id and the row's i-th id could be from one series. */
static bool is_comparable(const struct roster *roster, const struct claim *claim, size_t i) {
    if (!*claim->site || !*roster->site)
        return true;
    if (i == 0 && has_own_numbers(roster->site))
        return is_from_same_site(roster, claim);
    return !has_own_numbers(claim->site);
}

/* A login also matches the start of an email address, but two addresses must be equal. */
static bool has_id(const struct roster *roster, const struct enrolment *row,
                   const struct claim *claim) {
    const size_t local = strcspn(claim->id, "@");
    const bool both_have_email = claim->id[local] && has_kind(row, ID_EMAIL);
    for (size_t i = 0; i < json_array_size(row->ids); i++) {
        const char *id = id_at(row, i);
        const bool equal =
            both_have_email ? strcasecmp(id, claim->id) == 0
                            : strcspn(id, "@") == local && strncasecmp(id, claim->id, local) == 0;
        if (equal && is_comparable(roster, claim, i))
            return true;
    }
    return false;
}

/* Whether an id settles the row although the name differs, as it does for a Canvas group. A Moodle
 * folder's number may be a group's, and another list's numbers may be of any series. */
static bool id_suffices(const struct matcher *matcher, const struct claim *claim) {
    const struct roster *roster = matcher->roster;
    const bool names_another = name_index_find(&matcher->people, claim->name);
    if (kind_of(claim->id) != ID_NUMBER)
        return true;
    if (is_moodle(claim->site) || (!*claim->site && is_moodle(roster->site)))
        return !matcher->has_groups && !matcher->has_team_folders && !names_another &&
               strlen(claim->id) >= DISTINCTIVE_DIGITS;
    if (!*claim->site)
        return strlen(claim->id) >= DISTINCTIVE_DIGITS || !names_another;
    return !has_own_numbers(claim->site) || is_from_same_site(roster, claim) || !names_another;
}

/* Whether the row's id shows that its student is a namesake of the claim's. */
static bool is_namesake(const struct roster *roster, const struct enrolment *row,
                        const struct claim *claim) {
    if (!*claim->id)
        return false;
    if (is_from_same_site(roster, claim))
        return has_kind(row, kind_of(claim->id));
    return !is_moodle(claim->site) && is_comparable(roster, claim, 0) &&
           kind_of(claim->id) == ID_NUMBER && kind_of(row->id) == ID_NUMBER &&
           strlen(claim->id) == strlen(row->id);
}

static void consider(struct placement *best, size_t row, enum evidence evidence) {
    if (evidence > best->evidence) {
        json_decref(best->rows);
        *best = (struct placement){.evidence = evidence, .rows = json_array()};
    }
    if (evidence && evidence == best->evidence)
        json_array_append_new(best->rows, json_integer((json_int_t)row));
}

static struct placement drop(struct placement placement) {
    json_decref(placement.rows);
    return (struct placement){0};
}

/* For teams, older releases of Moodle give each member a folder called GROUP-NAME. */
static bool has_name(const struct matcher *matcher, const struct claim *claim, size_t row) {
    if (name_index_has(&matcher->people, claim->name, row))
        return true;
    for (const char *at = claim->name; is_moodle(claim->site) && (at = strchr(at, '-'));)
        if (name_index_has(&matcher->people, ++at, row))
            return true;
    return false;
}

/* Several rows are one person only if they have one id, as a student in two sections does. */
static struct placement find_person(const struct matcher *matcher, const struct claim *claim) {
    const struct roster *roster = matcher->roster;
    struct placement best = {0};
    char *local = duplicate(claim->id, strcspn(claim->id, "@"));
    const json_t *rows = name_index_find(&matcher->ids, local);
    free(local);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const size_t row = row_at(rows, i);
        const bool agrees = has_name(matcher, claim, row);
        if (has_id(roster, &roster->enrolments[row], claim))
            consider(&best, row, agrees ? BY_NAME_AND_ID : BY_ID);
        else if (agrees && !*claim->site) /* --unpack rewrites an id's punctuation */
            consider(&best, row, BY_GROUP);
    }
    if (best.evidence == BY_ID && !id_suffices(matcher, claim))
        return drop(best);
    rows = best.evidence ? NULL : name_index_find(&matcher->people, claim->name);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (!is_namesake(roster, &roster->enrolments[row_at(rows, i)], claim))
            consider(&best, row_at(rows, i), BY_NAME);
    for (size_t i = 1; i < json_array_size(best.rows); i++) {
        const char *id = roster->enrolments[row_at(best.rows, 0)].id;
        if (!*id || strcmp(id, roster->enrolments[row_at(best.rows, i)].id) != 0)
            return drop(best);
    }
    return best;
}

static const char *group_of(const struct matcher *matcher, const json_t *rows, size_t i) {
    return roster_cell(matcher->roster, row_at(rows, i), matcher->roster->group_column);
}

/* A group is found by its name alone. A Gradescope or Blackboard name is always a person's. */
static struct placement find_group_or_person(const struct matcher *matcher,
                                             const struct claim *claim) {
    const struct placement person = find_person(matcher, claim);
    const json_t *members = name_index_find(&matcher->groups, claim->name);
    if (!members || (*claim->site && !has_own_numbers(claim->site)))
        return person;
    if (person.evidence == BY_NAME_AND_ID &&
        !(is_moodle(matcher->roster->site) && *group_of(matcher, person.rows, 0)))
        return person;
    drop(person);
    for (size_t i = 1; i < json_array_size(members); i++)
        if (strcmp(group_of(matcher, members, 0), group_of(matcher, members, i)) != 0)
            return (struct placement){0};
    return (struct placement){.evidence = BY_GROUP, .rows = json_copy((json_t *)members)};
}

/* A folder that --unpack wrote is called NAME-ID, and both parts may contain dashes. */
static struct placement find_unpacked(const struct matcher *matcher, const char *folder) {
    struct placement found = {0};
    for (const char *dash = folder; !found.evidence && (dash = strchr(dash + 1, '-'));) {
        char *name = duplicate(folder, dash - folder);
        const struct claim claim = {.name = name, .id = dash + 1, .site = ""};
        const bool is_number = kind_of(claim.id) == ID_NUMBER;
        found = is_number ? find_group_or_person(matcher, &claim) : find_person(matcher, &claim);
        if (found.evidence == BY_ID ? !is_number || strlen(claim.id) < DISTINCTIVE_DIGITS ||
                                          name_index_find(&matcher->people, name)
                                    : found.evidence == BY_NAME && !is_number)
            found = drop(found);
        free(name);
    }
    return found;
}

/* With --id-column, the rows that have the id in that column, unless they are several people's. */
static struct placement find_in_id_column(const struct matcher *matcher, const char *id) {
    const struct roster *roster = matcher->roster;
    struct placement best = {0};
    const json_t *rows = name_index_find(&matcher->ids, id);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const struct enrolment *row = &roster->enrolments[row_at(rows, i)];
        if (*roster_cell(roster, row_at(rows, i), roster->id_column) && !strcasecmp(row->id, id))
            consider(&best, row_at(rows, i), BY_NAME_AND_ID);
    }
    for (size_t i = 1; i < json_array_size(best.rows); i++)
        if (strcmp(roster->enrolments[row_at(best.rows, 0)].name,
                   roster->enrolments[row_at(best.rows, i)].name) != 0)
            return drop(best);
    return best;
}

struct placement matcher_place(const struct matcher *matcher, const struct claim *claim) {
    if (matcher->roster->id_column >= 0) {
        const struct placement keyed =
            find_in_id_column(matcher, *claim->id ? claim->id : claim->name);
        if (keyed.evidence || *claim->id)
            return keyed;
    }
    const struct placement found = find_group_or_person(matcher, claim);
    if (found.evidence || *claim->id || *claim->site || !*claim->name)
        return found;
    return find_unpacked(matcher, claim->name);
}

void matcher_index_people(struct matcher *matcher) {
    const struct roster *roster = matcher->roster;
    for (size_t i = 0; i < roster->count; i++) {
        const struct enrolment *row = &roster->enrolments[i];
        name_index_add_person(&matcher->people, row->name, i);
        for (size_t j = 0; j < json_array_size(row->ids); j++) {
            char *local = duplicate(id_at(row, j), strcspn(id_at(row, j), "@"));
            name_index_add(&matcher->ids, local, NAME_LETTERS, i);
            name_index_add(&matcher->ids, id_at(row, j), NAME_LETTERS, i);
            /* A file may be named after any of them. */
            name_index_add(&matcher->people, local, NAME_EXACT, i);
            name_index_add(&matcher->people, id_at(row, j), NAME_EXACT, i);
            free(local);
        }
        /* Under blind marking, a folder's name is the identifier's word. */
        const char *identifier = roster_cell(roster, i, roster->identifier_column);
        char *word = duplicate(identifier, strcspn(identifier, "0123456789"));
        name_index_add(&matcher->people, word, NAME_LETTERS, i);
        free(word);
    }
}

/* A number of the roster's own series that is on no row belongs to a student who has left. */
bool matcher_is_outsider(const struct matcher *matcher, const struct claim *claim) {
    const struct roster *roster = matcher->roster;
    return kind_of(claim->id) == ID_NUMBER && !is_moodle(claim->site) &&
           is_namesake(roster, &roster->enrolments[0], claim);
}
