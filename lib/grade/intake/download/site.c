#include "grade/intake/download/site.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/intake/download/name_pattern.h"
#include "grade/intake/paths.h"

enum { GROUPS_MAX = 12 };

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* No word of a name is a number, so the first number ends it: groups 1 and 2. */
#define CANVAS_NAME "[^_/]+(_[0-9]*[^-0-9A-Z_/][^_/]*|_)*"
/* The file's number, or the name that typed text and links get: three groups. */
#define CANVAS_FILE "(([0-9]+)_|(text\\.html|link\\.html)$)"

/* A Blackboard title such as "Week_1_2" fits Canvas's pattern. But Canvas writes names in lower
 * case, and gives each file a number of its own. */
static bool canvas_is_unlikely(const struct listing *listing) {
    json_t *prefixes = json_object();
    bool is_unlikely = false;
    for (size_t i = 0; i < listing->count && !is_unlikely; i++) {
        const struct listing_entry *entry = &listing->entries[i];
        if (!entry->written)
            continue;
        const bool has_capital = entry->key[strcspn(entry->key, "/" CAPITALS)] != '/';
        char *prefix = duplicate(entry->name, entry->written);
        is_unlikely = has_capital || json_object_get(prefixes, prefix);
        json_object_set_new_nocheck(prefixes, prefix, json_true());
        free(prefix);
    }
    json_decref(prefixes);
    return is_unlikely;
}

static struct site sites[] = {
    {.name = "moodle",
     /* NAME_NUMBER_assignsubmission_KIND, with or without a folder */
     .layouts = {{"^([^_/]+)(_([0-9]+))?_assignsubmission_[a-z]+(_?/|_)", .name = 1, .id = 3}}},
    {.name = "blackboard",
     /* ASSIGNMENT_USERNAME_attempt_STAMP, up to the first stamp, then a file's name or ".txt" */
     .layouts = {{"_([0-9]{4}(-[0-9]{2}){5})(_|\\.txt$)", .attempt = 1}},
     .confirm = blackboard_confirm,
     .read_files = blackboard_read_receipts},
    {.name = "gradescope",
     .layouts = {{"^(submission_[0-9]+)/", .name = 1}, {"^submission_metadata\\.yml$"}},
     .read_files = gradescope_read_metadata},
    {.name = "canvas",
     .layouts =
         {/* [LATE_]anon_ANONID_FILEID_ */
          {"^(LATE_)?(anon)_([[:alnum:]]+)_" CANVAS_FILE, .late = 1, .name = 2, .id = 3, .order = 5,
           .file = 6},
          /* A group such as team_7, whose number is too short to be the user id that follows. */
          {"^(" CANVAS_NAME "_[0-9]{1,2})(_LATE)?_([0-9]{3,})_" CANVAS_FILE, .name = 1, .late = 3,
           .id = 4, .order = 6, .file = 7},
          /* NAME[_LATE]_USERID_FILEID_ */
          {"^(" CANVAS_NAME ")(_LATE)?_([0-9]+)_" CANVAS_FILE, .name = 1, .late = 3, .id = 4,
           .order = 6, .file = 7}},
     .numbers_copies = true,
     .is_unlikely = canvas_is_unlikely},
};

static const struct site_layout *find_layout(struct site *site, const char *name,
                                             regmatch_t groups[GROUPS_MAX]) {
    for (int i = 0; !site->is_compiled && i < SITE_LAYOUTS_MAX && site->layouts[i].pattern; i++)
        if (regcomp(&site->compiled[i], site->layouts[i].pattern, REG_EXTENDED) != 0)
            memory_exhausted();
    site->is_compiled = true;
    for (int i = 0; i < SITE_LAYOUTS_MAX && site->layouts[i].pattern; i++)
        if (regexec(&site->compiled[i], name, GROUPS_MAX, groups, 0) == 0)
            return &site->layouts[i];
    return NULL;
}

/* A pattern may leave out a file's extension, which is then no part of the id. */
static bool fits_pattern(const char *pattern, const char *name, struct name_match *match) {
    const size_t length = strcspn(name, "/"),
                 known = path_lua_suffix(name) + path_archive_suffix(name);
    const char *dot = strrchr(name, '.');
    if (!name[length] && dot) {
        const size_t stem = known ? length - known : (size_t)(dot - name);
        if (name_pattern_match(pattern, name, stem, match)) {
            match->rest = match->rest < stem ? match->rest : length;
            return true;
        }
    }
    return name_pattern_match(pattern, name, length, match);
}

/* A file's own name is what a final * matches, or else the whole name. */
static bool read_by_pattern(const char *pattern, struct listing_entry *entry) {
    struct name_match match;
    listing_forget(entry);
    if (!fits_pattern(pattern, entry->name, &match))
        return false;
    const bool is_folder = strchr(entry->name, '/');
    entry->written = is_folder ? strlen(entry->name) : match.rest;
    if (!is_folder && !entry->name[match.rest])
        entry->file = duplicate_string(entry->name);
    entry->attempt = match.version;
    entry->key = duplicate(entry->name + match.id, match.id_end - match.id);
    listing_set_person(entry, entry->key, entry->key);
    return true;
}

static struct site *apply_pattern(const char *pattern, struct listing *listing) {
    static struct site site = {.name = "pattern"};
    size_t named = 0;
    for (size_t i = 0; i < listing->count; i++)
        named += read_by_pattern(pattern, &listing->entries[i]);
    return named ? &site : NULL;
}

bool site_writes_name(const char *name, const char *pattern) {
    if (pattern)
        return fits_pattern(pattern, name, &(struct name_match){0});
    regmatch_t groups[GROUPS_MAX];
    const bool is_folder = strchr(name, '/');
    for (size_t i = 0; i < COUNT_OF(sites); i++)
        if (find_layout(&sites[i], name, groups) && !(is_folder && name[groups[0].rm_eo]))
            return true;
    return false;
}

/* NULL if there is no such group, or it matched nothing. */
static char *copy_group(const char *name, const regmatch_t *groups, int group) {
    const regmatch_t span = groups[group];
    return group && span.rm_so < span.rm_eo ? duplicate(name + span.rm_so, span.rm_eo - span.rm_so)
                                            : NULL;
}

/* The number that all the group's digits spell. */
static uint64_t read_group(const char *name, const regmatch_t *groups, int group) {
    uint64_t number = 0;
    for (regoff_t i = groups[group].rm_so; group && i < groups[group].rm_eo; i++)
        if (isdigit((unsigned char)name[i]))
            number = number * 10 + (name[i] - '0');
    return number;
}

static void read_name(struct site *site, struct listing_entry *entry) {
    regmatch_t groups[GROUPS_MAX];
    const struct site_layout *layout = find_layout(site, entry->name, groups);
    if (!layout)
        return;
    entry->written = groups[0].rm_eo;
    entry->late = layout->late && groups[layout->late].rm_so >= 0;
    entry->attempt = read_group(entry->name, groups, layout->attempt);
    entry->order = read_group(entry->name, groups, layout->order);
    entry->file = copy_group(entry->name, groups, layout->file);
    char *name = copy_group(entry->name, groups, layout->name);
    char *id = copy_group(entry->name, groups, layout->id);
    if (name || id) {
        struct text key = {0};
        text_printf(&key, "%s/%s", name ? name : "", id ? id : "");
        entry->key = key.bytes;
        listing_set_person(entry, name ? name : id, id ? id : "");
    }
    free(name);
    free(id);
}

size_t site_apply(struct site *site, struct listing *listing) {
    size_t named = 0;
    for (size_t i = 0; i < listing->count; i++) {
        struct listing_entry *entry = &listing->entries[i];
        listing_forget(entry);
        read_name(site, entry);
        if (entry->written && site->confirm && !site->confirm(listing, entry))
            listing_forget(entry);
        named += entry->written > 0;
    }
    return named;
}

/* A student's text may imitate another site in that student's entries, but the real site named
 * every entry. If two sites name equally many, the real one is the one that wrote less, since a
 * student's text comes last. */
struct site *site_choose(struct listing *listing, const char *pattern) {
    if (pattern)
        return apply_pattern(pattern, listing);
    struct site *best = NULL;
    size_t most = 0, fewest_bytes = 0;
    for (struct site *site = sites; site < sites + COUNT_OF(sites); site++) {
        const size_t named = site_apply(site, listing);
        size_t bytes = 0, others = 0;
        bool has_own_files = false;
        for (size_t i = 0; i < listing->count; i++) {
            const struct listing_entry *entry = &listing->entries[i];
            bytes += entry->written;
            others += !entry->written && listing_may_hold_code(listing, entry);
            has_own_files |= entry->written && !entry->people;
        }
        if (site->is_unlikely && site->is_unlikely(listing))
            bytes = SIZE_MAX;
        const bool is_better = named > most || (named == most && bytes < fewest_bytes);
        if (is_better && (named >= others || has_own_files)) {
            best = site;
            most = named;
            fewest_bytes = bytes;
        }
    }
    for (size_t i = 0; i < listing->count; i++)
        listing_forget(&listing->entries[i]);
    if (best)
        site_apply(best, listing);
    return best;
}
