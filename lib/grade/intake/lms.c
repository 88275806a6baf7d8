#include "grade/intake/lms.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"
#include "grade/intake/paths.h"

enum { PARTS_MAX = 8 };

/* An upload whose path has been cut up by a site's pattern. */
struct sorting {
    const struct listing *listing;
    struct handins *handins;
    size_t upload;
    char *part[PARTS_MAX];
    const char *rest;   /* the student's own path */
    struct text export; /* Gradescope's list of submitters, once it is needed */
};

void handins_add(struct handins *handins, struct handin handin) {
    handin.owner = duplicate_string(handin.owner);
    handin.name = duplicate_string(handin.name);
    handin.id = duplicate_string(handin.id);
    handin.file = duplicate_string(handin.file);
    handins->items =
        reserve(handins->items, &handins->capacity, handins->count + 1, sizeof *handins->items);
    handins->items[handins->count++] = handin;
}

void handins_free(struct handins *handins) {
    for (size_t i = 0; i < handins->count; i++) {
        free(handins->items[i].owner);
        free(handins->items[i].name);
        free(handins->items[i].id);
        free(handins->items[i].file);
    }
    free(handins->items);
    *handins = (struct handins){0};
}

/* Two students may share a name, so the site's id is the key wherever there is one. */
static void hand_in(const struct sorting *sorting, const char *key, struct handin handin) {
    struct text owner = {0};
    text_printf(&owner, "%s %s", key, *handin.id ? handin.id : handin.name);
    handin.owner = owner.bytes;
    handin.file = (char *)sorting->rest;
    handin.upload = sorting->upload;
    handins_add(sorting->handins, handin);
    text_free(&owner);
}

/* Adds the text of the listing's file with that name, if there is one. */
static void read_note(const struct listing *listing, const char *name, struct text *out) {
    for (size_t i = listing->first; i < listing->end && !out->length; i++) {
        const struct upload *upload = &listing->uploads->items[i];
        struct text bytes = {0};
        struct error unused;
        if (upload->state != UPLOAD_KEPT || strcmp(listing_path(listing, i), name) != 0)
            continue;
        uploads_read(listing->uploads, upload, &bytes, &unused);
        struct reader *reader = reader_from_bytes(name, bytes.bytes, bytes.length);
        text_add_char(out, '\n');
        reader_rest(reader, UPLOAD_BYTES_MAX, out, &unused);
        reader_close(reader);
        text_free(&bytes);
    }
}

/* Typed text and links have their file's name where an upload has its number. */
static void sort_canvas(struct sorting *sorting) {
    char **part = sorting->part;
    sorting->rest = *part[7] ? part[6] : sorting->rest;
    hand_in(sorting, "canvas",
            (struct handin){.name = part[1],
                            .id = part[5],
                            .late = *part[4],
                            .numbered = true,
                            .order = strtoull(part[6], NULL, 10)});
}

static void sort_anonymous_canvas(struct sorting *sorting) {
    char **part = sorting->part;
    sorting->rest = *part[4] ? part[3] : sorting->rest;
    hand_in(sorting, "canvas",
            (struct handin){.name = "anon",
                            .id = part[2],
                            .late = *part[1],
                            .numbered = true,
                            .order = strtoull(part[3], NULL, 10)});
}

static void sort_moodle(struct sorting *sorting) {
    hand_in(sorting, "moodle", (struct handin){.name = sorting->part[1], .id = sorting->part[3]});
}

/* The assignment's title and the username may both hold underscores. The attempt's receipt settles
 * it, with a line "Name: Student One (studentone)". */
static void sort_blackboard(struct sorting *sorting) {
    char *head = sorting->part[1], *stamp = sorting->part[2];
    struct text receipt_name = {0}, receipt = {0};
    text_printf(&receipt_name, "%s_attempt_%s.txt", head, stamp);
    read_note(sorting->listing, receipt_name.bytes, &receipt);

    struct handin handin = {.name = strrchr(head, '_') + 1, .id = strrchr(head, '_') + 1};
    char *colon = strchr(text_string(&receipt), ':'), *bracket = NULL;
    if (colon) {
        colon[strcspn(colon, "\n")] = '\0';
        bracket = strrchr(colon, '(');
    }
    if (bracket) {
        *bracket++ = '\0';
        bracket[strcspn(bracket, ")")] = '\0';
        if (*bracket && ends_with(head, bracket))
            handin = (struct handin){.name = trim(colon + 1), .id = bracket};
    }
    for (; *stamp; stamp++)
        if (*stamp != '-')
            handin.attempt = handin.attempt * 10 + (*stamp - '0');
    hand_in(sorting, "blackboard", handin);
    text_free(&receipt_name);
    text_free(&receipt);
}

/* The value after a YAML key, without its quotes. */
static void set_scalar(struct text *out, const char *value) {
    value += strspn(value, " ");
    const char quote = *value == '\'' || *value == '"' ? *value++ : '\n';
    text_cut(out, 0);
    for (; *value && *value != '\n'; value++) {
        if ((quote == '\'' && starts_with(value, "''")) ||
            (quote == '"' && starts_with(value, "\\\"")))
            value++;
        else if (*value == quote)
            break;
        text_add_char(out, *value);
    }
}

/* Gradescope's YAML has stray lines that a YAML parser refuses, so this goes by indentation, which
 * also keeps a student's own output from passing for a submitter. Returns how many there are. */
static int hand_in_for_team(const struct sorting *sorting, const char *entry) {
    struct text name = {0}, id = {0}, email = {0};
    int count = 0;
    bool listing = false;
    for (const char *line = entry; line; line = *line == ' ' ? strchr(line, '\n') : NULL) {
        line++;
        if (name.length && !starts_with(line, "    ")) {
            hand_in(sorting, sorting->part[1],
                    (struct handin){.name = name.bytes,
                                    .id = (char *)text_string(id.length ? &id : &email)});
            count++;
            text_cut(&name, 0);
            text_cut(&id, 0);
            text_cut(&email, 0);
        }
        if (starts_with(line, "  :"))
            listing = starts_with(line, "  :submitters:");
        const char *field = listing && (starts_with(line, "  - :") || starts_with(line, "    :"))
                                ? line + strlen("  - ")
                                : "";
        if (scan_phrase(&field, ":name:"))
            set_scalar(&name, field);
        else if (scan_phrase(&field, ":sid:"))
            set_scalar(&id, field);
        else if (scan_phrase(&field, ":email:"))
            set_scalar(&email, field);
    }
    text_free(&name);
    text_free(&id);
    text_free(&email);
    return count;
}

static void sort_gradescope(struct sorting *sorting) {
    struct text heading = {0};
    text_printf(&heading, "\n%s:\n", sorting->part[1]);
    if (!sorting->export.length)
        read_note(sorting->listing, "submission_metadata.yml", &sorting->export);
    const char *entry = strstr(text_string(&sorting->export), heading.bytes);
    if (!entry || !hand_in_for_team(sorting, entry + heading.length - 1))
        hand_in(sorting, "gradescope", (struct handin){.name = sorting->part[1], .id = ""});
    text_free(&heading);
}

static void sort_nowhere(struct sorting *sorting) {
    (void)sorting;
}

/* Each pattern ends where the student's own path begins. The first that fits is taken. */
static const struct {
    const char *pattern;
    void (*sort)(struct sorting *sorting);
} layouts[] = {
    /* NAME_PARTICIPANT_assignsubmission_KIND, with or without a folder */
    {"^([^_/]+)(_([0-9]+))?_assignsubmission_[a-z]+(_?/|_)", sort_moodle},
    /* ASSIGNMENT_USERNAME_attempt_STAMP, then a file or the receipt's ending */
    {"^([^/]+_[^/]+)_attempt_([0-9]{4}(-[0-9]{2}){5})(_|\\.txt$)", sort_blackboard},
    {"^(submission_[0-9]+)/", sort_gradescope},
    {"^submission_metadata\\.yml$", sort_nowhere},
    /* [LATE_]anon_ANONID_FILEID_ */
    {"^(LATE_)?anon_([[:alnum:]]+)_([0-9]+_|(text|link)\\.html$)", sort_anonymous_canvas},
    /* NAME[_LATE]_USERID_FILEID_, where a short number belongs to a name such as team_7 */
    {"^([^_/]+(_([^0-9A-Z_/][^_/]*|[0-9]{1,2}))*)(_LATE)?_([0-9]+)_([0-9]+_|(text|link)\\.html$)",
     sort_canvas},
};

enum { LAYOUT_COUNT = COUNT_OF(layouts) };

static void compile(regex_t patterns[LAYOUT_COUNT]) {
    for (int i = 0; i < LAYOUT_COUNT; i++)
        if (regcomp(&patterns[i], layouts[i].pattern, REG_EXTENDED) != 0)
            memory_exhausted();
}

static void release(regex_t patterns[LAYOUT_COUNT]) {
    for (int i = 0; i < LAYOUT_COUNT; i++)
        regfree(&patterns[i]);
}

/* LAYOUT_COUNT if none fits. */
static int find_layout(const regex_t *patterns, const char *path, regmatch_t spans[PARTS_MAX]) {
    int layout = 0;
    while (layout < LAYOUT_COUNT && regexec(&patterns[layout], path, PARTS_MAX, spans, 0) != 0)
        layout++;
    return layout;
}

bool sites_recognise(const struct listing *listing) {
    regex_t patterns[LAYOUT_COUNT];
    regmatch_t spans[PARTS_MAX];
    size_t named = 0, others = 0;
    compile(patterns);
    for (size_t i = listing->first; i < listing->end; i++) {
        if (find_layout(patterns, listing_path(listing, i), spans) < LAYOUT_COUNT)
            named++;
        else
            others += listing->uploads->items[i].state != UPLOAD_IGNORED;
    }
    release(patterns);
    return named > 0 && named >= others;
}

void sites_sort_out(const struct listing *listing, struct handins *handins, bool *taken) {
    regex_t patterns[LAYOUT_COUNT];
    regmatch_t spans[PARTS_MAX];
    struct sorting sorting = {listing, handins};
    compile(patterns);
    for (sorting.upload = listing->first; sorting.upload < listing->end; sorting.upload++) {
        const char *path = listing_path(listing, sorting.upload);
        const int layout = find_layout(patterns, path, spans);
        if (layout == LAYOUT_COUNT)
            continue;
        for (int i = 0; i < PARTS_MAX; i++)
            sorting.part[i] =
                duplicate(path + MAX(spans[i].rm_so, 0), spans[i].rm_eo - spans[i].rm_so);
        sorting.rest = path + spans[0].rm_eo;
        layouts[layout].sort(&sorting);
        taken[sorting.upload] = true;
        for (int i = 0; i < PARTS_MAX; i++)
            free(sorting.part[i]);
    }
    release(patterns);
    text_free(&sorting.export);
}
