#include "grade/intake/matching.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "grade/intake/name_index.h"

/* Shorter numbers, from unrelated series, are too often equal by chance. */
enum { DISTINCTIVE_DIGITS = 3 };

/* What shows that a submission is a row's. Stronger evidence wins a row. */
enum evidence { BY_NOTHING, BY_NAME, BY_GROUP, BY_ID, BY_NAME_AND_ID };

enum id_kind { ID_NUMBER, ID_EMAIL, ID_WORD };

struct matcher {
    struct roster *roster;
    struct name_index people, ids, groups;
    bool has_groups;
    bool has_team_folders; /* whether or not the roster lists the teams */
};

struct placement {
    enum evidence evidence;
    json_t *rows; /* indexes of enrolments */
};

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

static bool is_moodle(const char *site) {
    return strcmp(site, "moodle") == 0;
}

/* Canvas and Moodle number people themselves; the other sites use the school's ids. */
static bool has_own_numbers(const char *site) {
    return is_moodle(site) || strcmp(site, "canvas") == 0;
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

static struct placement place(const struct matcher *matcher, const struct claim *claim) {
    const struct placement found = find_group_or_person(matcher, claim);
    if (found.evidence || *claim->id || *claim->site || !*claim->name)
        return found;
    return find_unpacked(matcher, claim->name);
}

static void index_people(struct matcher *matcher) {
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

/* Moodle escapes a group's name as HTML, and then drops what a file name may not contain. Whether
 * it escapes quotes depends on its release. */
static void add_folder_name(struct name_index *index, const char *group, const char *escaped,
                            size_t row) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"amp;", "lt;", "gt;", "quot;", "#039;"};
    struct text name = {0};
    for (const char *at = group; *at; at++) {
        if (strchr(escaped, *at))
            text_add(&name, entities[strchr(special, *at) - special]);
        else if (!strchr("\"'`|:\\/", *at))
            text_add_char(&name, *at == '_' ? ' ' : *at);
    }
    name_index_add(index, text_string(&name), NAME_EXACT, row);
    text_free(&name);
}

static void index_groups(struct matcher *matcher, int column) {
    name_index_free(&matcher->groups);
    matcher->has_groups = false;
    for (size_t i = 0; i < matcher->roster->count; i++) {
        const char *group = roster_cell(matcher->roster, i, column);
        matcher->has_groups |= *group != '\0';
        name_index_add(&matcher->groups, group, NAME_EXACT, i);
        add_folder_name(&matcher->groups, group, "&<>", i);
        add_folder_name(&matcher->groups, group, "&<>\"'", i);
    }
}

/* A worksheet's column of groups is the one that holds the most names of submissions that are no
 * person's. It comes before the grade, and so before any text that students typed. */
static int find_group_column(struct matcher *matcher, const struct claim *claims, size_t count) {
    const struct roster *roster = matcher->roster;
    json_t *names = json_array();
    for (size_t i = 0; i < count; i++) {
        const struct placement person = place(matcher, &claims[i]);
        if (person.evidence != BY_NAME_AND_ID && !claims[i].is_empty)
            json_array_append_new(names, json_string_nocheck(claims[i].name));
        if (!person.evidence && !*claims[i].site && strchr(claims[i].name, '-')) /* NAME-ID */
            json_array_append_new(
                names, json_stringn_nocheck(claims[i].name,
                                            strrchr(claims[i].name, '-') - claims[i].name));
        drop(person);
    }
    const int end = roster->grade_column >= 0 ? roster->grade_column : roster_column_count(roster);
    int best = -1;
    size_t most = 0;
    for (int column = 1; json_array_size(names) && column < end; column++) {
        size_t found = 0;
        index_groups(matcher, column == roster->name_column ? -1 : column);
        for (size_t i = 0; i < json_array_size(names); i++)
            found +=
                !!name_index_find(&matcher->groups, json_string_value(json_array_get(names, i)));
        if (found > most)
            best = column;
        most = MAX(most, found);
    }
    json_decref(names);
    return best;
}

/* One folder with a strange name may be a renamed student's. If there are several, and no folder
 * has a person's name, they are teams. */
static bool are_team_folders(const struct matcher *matcher, const struct claim *claims,
                             size_t count) {
    size_t strangers = 0;
    for (const struct claim *claim = claims; claim < claims + count; claim++) {
        if (!is_moodle(claim->site))
            continue;
        if (name_index_find(&matcher->people, claim->name))
            return false;
        strangers += strlen(claim->id) >= DISTINCTIVE_DIGITS;
    }
    return strangers > 1 && matcher->roster->name_column >= 0;
}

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
        free(key);
    }
    for (size_t i = 0; i < count; i++) {
        char *key = absence_key(claims[i].name, claims[i].id);
        json_t *found = claims[i].is_empty && !*claims[i].site ? json_object_get(rows, key) : NULL;
        is_placed[i] = json_array_size(found) > 0;
        if (is_placed[i]) {
            roster->enrolments[row_at(found, 0)].state = ROW_ABSENT;
            roster->enrolments[row_at(found, 0)].claim = i;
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

/* A number of the roster's own series that is on no row belongs to a student who has left. */
static bool is_outsider(const struct roster *roster, const struct claim *claim) {
    return kind_of(claim->id) == ID_NUMBER && !is_moodle(claim->site) &&
           is_namesake(roster, &roster->enrolments[0], claim);
}

static void ignore(const char *format, ...) {
    (void)format;
}

#define CLAIM_FORMAT "%s%s%s"
#define CLAIM_WORDS(claim) (claim)->name, *(claim)->id ? " " : "", (claim)->id

size_t roster_match(struct roster *roster, const struct claim *claims, size_t count,
                    grade_warning_handler *warn) {
    struct matcher matcher = {.roster = roster};
    bool *is_placed = allocate(count + 1, sizeof *is_placed), in_doubt = false;
    enum evidence *held = allocate(roster->count, sizeof *held);
    size_t matched = 0, renamed = 0;
    warn = warn ? warn : ignore;
    index_people(&matcher);
    matcher.has_team_folders = are_team_folders(&matcher, claims, count);
    if (roster->group_column < 0 && is_moodle(roster->site))
        roster->group_column = find_group_column(&matcher, claims, count);
    index_groups(&matcher, roster->group_column);
    place_absent(roster, claims, count, is_placed);
    for (const struct claim *claim = claims; claim < claims + count; claim++) {
        if (is_placed[claim - claims])
            continue;
        const struct placement placement = place(&matcher, claim);
        const struct enrolment *row = &roster->enrolments[row_at(placement.rows, 0)];
        const struct claim *rival = award(roster, claims, claim - claims, &placement, held);
        if (!placement.evidence) {
            warn(CLAIM_FORMAT " matches no one on the roster, or more than one",
                 CLAIM_WORDS(claim));
            in_doubt |= matcher.has_groups || !is_outsider(roster, claim);
        } else if (rival) {
            warn(CLAIM_FORMAT " is a second submission for the roster row that " CLAIM_FORMAT
                              " matches; --list shows whether either counts",
                 CLAIM_WORDS(claim), CLAIM_WORDS(rival));
            in_doubt = true;
        }
        const bool may_be_group = placement.evidence == BY_ID && strcmp(row->name, row->id) != 0 &&
                                  (!*claim->site || has_own_numbers(claim->site));
        if (may_be_group && !renamed++)
            warn(CLAIM_FORMAT " has the id of %s but not the name, so it may be a group's work",
                 CLAIM_WORDS(claim), row->name);
        matched += placement.evidence != BY_NOTHING;
        drop(placement);
    }
    if (renamed > 1)
        warn("the same goes for %zu more; see --list", renamed - 1);
    for (size_t i = 0; (in_doubt || renamed) && i < roster->count; i++)
        if (roster->enrolments[i].state == ROW_ABSENT)
            roster->enrolments[i].state = ROW_IN_DOUBT;
    name_index_free(&matcher.people);
    name_index_free(&matcher.ids);
    name_index_free(&matcher.groups);
    free(held);
    free(is_placed);
    return matched;
}
