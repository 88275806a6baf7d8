#include "grade/intake/roster/matcher.h"

#include "base/memory.h"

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
        const struct placement person = matcher_place(matcher, &claims[i]);
        if (person.evidence != BY_NAME_AND_ID && !claims[i].is_empty)
            json_array_append_new(names, json_string_nocheck(claims[i].name));
        if (!person.evidence && !*claims[i].site && strchr(claims[i].name, '-')) /* NAME-ID */
            json_array_append_new(
                names, json_stringn_nocheck(claims[i].name,
                                            strrchr(claims[i].name, '-') - claims[i].name));
        json_decref(person.rows);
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

void matcher_index_groups(struct matcher *matcher, const struct claim *claims, size_t count) {
    struct roster *roster = matcher->roster;
    matcher->has_team_folders = are_team_folders(matcher, claims, count);
    if (roster->group_column < 0 && is_moodle(roster->site))
        roster->group_column = find_group_column(matcher, claims, count);
    index_groups(matcher, roster->group_column);
}
