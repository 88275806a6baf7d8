#include "grade/intake/lms.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"

enum { PARTS_MAX = 8 };

/* An upload whose path matched a site's pattern. */
struct site_file {
    const struct listing *listing;
    struct handins *handins;
    size_t upload;
    char *part[PARTS_MAX]; /* the pattern's groups */
    const char *rest;      /* the student's own path */
    json_t *submitters;    /* Gradescope's metadata, read on first use */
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
}

/* Two students may share a name, so the site's id is the key wherever there is one. */
static void add_handin(const struct site_file *file, const char *key, struct handin handin) {
    struct text owner = {0};
    text_printf(&owner, "%s %s", key, *handin.id ? handin.id : handin.name);
    handin.owner = owner.bytes;
    handin.file = (char *)file->rest;
    handin.upload = file->upload;
    handins_add(file->handins, handin);
    text_free(&owner);
}

/* Adds the text of the file with that name in the listing, if it exists. */
static void read_site_file(const struct listing *listing, const char *name, struct text *out) {
    for (size_t i = listing->first; i < listing->end && !out->length; i++) {
        const struct upload *upload = &listing->uploads->items[i];
        struct text bytes = {0};
        struct error ignored;
        if (upload->state != UPLOAD_STORED || strcmp(listing_path(listing, i), name) != 0)
            continue;
        uploads_read(listing->uploads, upload, &bytes, &ignored);
        struct reader *reader = reader_from_bytes(name, bytes.bytes, bytes.length);
        reader_rest(reader, UPLOAD_BYTES_MAX, out, &ignored);
        reader_close(reader);
        text_free(&bytes);
    }
}

/* Typed text and links have a file name in place of the upload's number. */
static void assign_canvas(struct site_file *file) {
    char **part = file->part;
    const bool is_anonymous = !*part[5];
    const char *number = part[is_anonymous ? 3 : 6];
    if (ends_with(number, ".html"))
        file->rest = number;
    add_handin(file, "canvas",
               (struct handin){.name = is_anonymous ? "anon" : part[1],
                               .id = part[is_anonymous ? 2 : 5],
                               .late = *part[is_anonymous ? 1 : 4],
                               .numbered = true,
                               .order = strtoull(number, NULL, 10)});
}

static void assign_moodle(struct site_file *file) {
    add_handin(file, "moodle", (struct handin){.name = file->part[1], .id = file->part[3]});
}

/* The assignment's title and the username may both contain underscores. The attempt's receipt
 * separates them, with a line "Name: Student One (studentone)". */
static void assign_blackboard(struct site_file *file) {
    char *head = file->part[1], *stamp = file->part[2];
    struct text receipt_name = {0}, receipt = {0};
    text_printf(&receipt_name, "%s_attempt_%s.txt", head, stamp);
    read_site_file(file->listing, receipt_name.bytes, &receipt);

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
    add_handin(file, "blackboard", handin);
    text_free(&receipt_name);
    text_free(&receipt);
}

/* Every member of a team gets the upload. Without metadata, the folder's name is the student's. */
static void assign_gradescope(struct site_file *file) {
    if (!file->submitters) {
        struct text metadata = {0};
        read_site_file(file->listing, "submission_metadata.yml", &metadata);
        file->submitters = gradescope_read_submitters(text_string(&metadata));
        text_free(&metadata);
    }
    const json_t *team = json_object_get(file->submitters, file->part[1]);
    for (size_t i = 0; i < json_array_size(team); i++) {
        struct handin handin = {0};
        json_unpack(json_array_get(team, i), "{s:s, s:s}", "name", &handin.name, "id", &handin.id);
        add_handin(file, file->part[1], handin);
    }
    if (!json_array_size(team))
        add_handin(file, "gradescope", (struct handin){.name = file->part[1], .id = ""});
}

/* Each pattern ends where the student's own path begins. The first match is used. */
static const struct {
    const char *pattern;
    void (*assign)(struct site_file *file); /* NULL for a file that is no student's */
} layouts[] = {
    /* NAME_PARTICIPANT_assignsubmission_KIND, with or without a folder */
    {"^([^_/]+)(_([0-9]+))?_assignsubmission_[a-z]+(_?/|_)", assign_moodle},
    /* ASSIGNMENT_USERNAME_attempt_STAMP, then a file name or the receipt's suffix */
    {"^([^/]+_[^/]+)_attempt_([0-9]{4}(-[0-9]{2}){5})(_|\\.txt$)", assign_blackboard},
    {"^(submission_[0-9]+)/", assign_gradescope},
    {"^submission_metadata\\.yml$", NULL},
    /* [LATE_]anon_ANONID_FILEID_ */
    {"^(LATE_)?anon_([[:alnum:]]+)_([0-9]+_|(text|link)\\.html$)", assign_canvas},
    /* NAME[_LATE]_USERID_FILEID_, where a short number belongs to a name such as team_7 */
    {"^([^_/]+(_([^0-9A-Z_/][^_/]*|[0-9]{1,2}))*)(_LATE)?_([0-9]+)_([0-9]+_|(text|link)\\.html$)",
     assign_canvas},
};

enum { LAYOUT_COUNT = COUNT_OF(layouts) };

/* LAYOUT_COUNT if no pattern matches. Compiles the patterns on first use: not thread-safe. */
static int find_layout(const char *path, regmatch_t spans[PARTS_MAX]) {
    static regex_t patterns[LAYOUT_COUNT];
    static int compiled;
    for (; compiled < LAYOUT_COUNT; compiled++)
        if (regcomp(&patterns[compiled], layouts[compiled].pattern, REG_EXTENDED) != 0)
            memory_exhausted();
    int layout = 0;
    while (layout < LAYOUT_COUNT && regexec(&patterns[layout], path, PARTS_MAX, spans, 0) != 0)
        layout++;
    return layout;
}

bool lms_recognise(const struct listing *listing) {
    regmatch_t spans[PARTS_MAX];
    size_t named = 0, others = 0;
    for (size_t i = listing->first; i < listing->end; i++) {
        if (find_layout(listing_path(listing, i), spans) < LAYOUT_COUNT)
            named++;
        else
            others += listing->uploads->items[i].state != UPLOAD_IGNORED;
    }
    return named > 0 && named >= others;
}

void lms_assign(const struct listing *listing, struct handins *handins, bool *assigned) {
    regmatch_t spans[PARTS_MAX];
    struct site_file file = {.listing = listing, .handins = handins};
    for (file.upload = listing->first; file.upload < listing->end; file.upload++) {
        const char *path = listing_path(listing, file.upload);
        const int layout = find_layout(path, spans);
        if (layout == LAYOUT_COUNT)
            continue;
        for (int i = 0; i < PARTS_MAX; i++)
            file.part[i] =
                duplicate(path + MAX(spans[i].rm_so, 0), spans[i].rm_eo - spans[i].rm_so);
        file.rest = path + spans[0].rm_eo;
        if (layouts[layout].assign)
            layouts[layout].assign(&file);
        assigned[file.upload] = true;
        for (int i = 0; i < PARTS_MAX; i++)
            free(file.part[i]);
    }
    json_decref(file.submitters);
}
