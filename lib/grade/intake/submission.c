#include "grade/intake/submission.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"
#include "grade/intake/paths.h"
#include "grade/intake/requires.h"

enum { UUID_LENGTH = 36, REQUIRES_MAX = 100 /* looked for in one file */ };

/* The student's path, less the archives that it lay in and with a plain ".lua" at its end. It is
 * tidied again, as taking a site's prefix off "one_1001_51_../x" bares a way up. */
static char *plain_name(const char *path) {
    struct text tidy = {0}, name = {0};
    path_add_tidy(&tidy, path);
    for (const char *part = text_string(&tidy); *part;) {
        const size_t start = name.length, length = strcspn(part, "/");
        text_add_bytes(&name, part, length);
        if (part[length] && path_archive_ending(text_string(&name)))
            text_cut(&name, start);
        else if (part[length])
            text_add_char(&name, '/');
        part += length + (part[length] != '\0');
    }
    const size_t ending = path_lua_ending(text_string(&name));
    text_cut(&name, name.length - ending);
    text_add(&name, ending ? ".lua" : name.length ? "" : "unnamed");
    text_free(&tidy);
    return name.bytes;
}

static bool read_file(struct submission *submission, const struct uploads *uploads,
                      const struct handin *handin) {
    const struct upload *upload = &uploads->items[handin->upload];
    uint64_t bytes = upload->length;
    for (size_t i = 0; i < submission->count; i++)
        bytes += submission->files[i].bytes.length;
    if (bytes > SUBMISSION_BYTES_MAX || submission->count == SUBMISSION_FILES_MAX) {
        submission->status = GRADE_ERROR;
        return fail(&submission->cause, "the submission is past the limit of %d files or %d MB",
                    SUBMISSION_FILES_MAX, SUBMISSION_BYTES_MAX >> 20);
    }
    struct submitted_file *file = &submission->files[submission->count++];
    *file = (struct submitted_file){plain_name(handin->file), handin};
    if (uploads_read(uploads, upload, &file->bytes, &submission->cause))
        return true;
    submission->status = GRADE_UNGRADED;
    return false;
}

/* One that is no use becomes the cause, in case nothing better comes. False if it spoils all. */
static bool take_handin(struct submission *submission, const struct uploads *uploads,
                        const struct handin *handin) {
    const struct upload *upload = &uploads->items[handin->upload];
    const bool is_code = uploads->any_language || handin->alone || path_lua_ending(handin->file);
    if (upload->problem) {
        submission->status = upload->state == UPLOAD_LOST ? GRADE_UNGRADED : GRADE_ERROR;
        error_set(&submission->cause, "%s: %s", *handin->file ? handin->file : upload->path,
                  upload->problem);
        return upload->state != UPLOAD_LOST && !is_code;
    }
    if (!*handin->file || ends_with(handin->file, "/"))
        return true;
    if (upload->state == UPLOAD_KEPT && is_code)
        return read_file(submission, uploads, handin);
    if (submission->status == GRADE_MISSING)
        error_set(&submission->cause, "no Lua file was handed in, only others such as %s",
                  handin->file);
    return true;
}

/* A later attempt that only adds a comment or a report does not take the code back. */
static uint64_t latest_attempt(const struct uploads *uploads, const struct handin *handins,
                               size_t count) {
    uint64_t latest = 0, latest_with_code = 0;
    for (size_t i = 0; i < count; i++) {
        const struct handin *handin = &handins[i];
        latest = MAX(latest, handin->attempt);
        if (uploads->items[handin->upload].problem || path_lua_ending(handin->file) ||
            (uploads->any_language && *handin->file && !path_is_no_program(handin->file)))
            latest_with_code = MAX(latest_with_code, handin->attempt);
    }
    return latest_with_code ? latest_with_code : latest;
}

static bool read_latest_attempt(struct submission *submission, const struct uploads *uploads,
                                const struct handin *handins, size_t count) {
    const uint64_t latest = latest_attempt(uploads, handins, count);
    *submission = (struct submission){allocate(count + 1, sizeof *submission->files),
                                      .status = GRADE_MISSING, .cause = {"nothing was handed in"}};
    for (size_t i = 0; i < count; i++)
        if (handins[i].attempt == latest && !take_handin(submission, uploads, &handins[i]))
            return false;
    return submission->count > 0;
}

/* Where the mark of a repeated upload begins in a name, and ends: a browser's " (1)", or Canvas's
 * "-1" or "-UUID". Both are the end of the name's stem if there is none. */
static void find_copy_mark(const struct submitted_file *file, size_t *start, size_t *end) {
    const char *name = file->name, *base = path_base(name);
    const char *stem_end = base + strcspn(base, "."), *at = stem_end;
    if (file->handin->numbered && !strchr(file->handin->file, '/')) {
        const char *mark = stem_end;
        while (mark > base && isdigit((unsigned char)mark[-1]))
            mark--;
        if (stem_end - base > UUID_LENGTH &&
            strspn(stem_end - UUID_LENGTH, "0123456789abcdef-") == UUID_LENGTH)
            mark = stem_end - UUID_LENGTH;
        if (mark < stem_end && mark > base + 1 && mark[-1] == '-')
            at = mark - 1;
    }
    const char *bracket = memrchr(base, '(', at - base);
    if (bracket && bracket > base + 1 && at[-1] == ')' &&
        bracket + 1 + strspn(bracket + 1, "0123456789") == at - 1)
        at = bracket - (bracket[-1] == ' ');
    *start = at - name;
    *end = stem_end - name;
}

static void mark_required(struct submission *submission) {
    struct submitted_file *files = submission->files, *end = files + submission->count;
    struct text module = {0};
    for (struct submitted_file *file = files; file < end; file++)
        file->required = false;
    for (struct submitted_file *file = files; file < end; file++) {
        struct reader *reader = reader_from_bytes("", file->bytes.bytes, file->bytes.length);
        struct text source = {0};
        struct error unused; /* it is reported if the file is run */
        reader_rest(reader, UPLOAD_BYTES_MAX, &source, &unused);
        const char *cursor = text_string(&source);
        for (int asked = 0; asked < REQUIRES_MAX && requires_next(&cursor, &module); asked++) {
            for (struct submitted_file *other = files; other < end; other++) {
                if (other == file || !ends_with(other->name, module.bytes))
                    continue;
                const char *tail = other->name + strlen(other->name) - module.length;
                other->required |= tail == other->name || tail[-1] == '/';
            }
        }
        reader_close(reader);
        text_free(&source);
    }
    text_free(&module);
}

static void drop_file(struct submission *submission, size_t index) {
    struct submitted_file *file = &submission->files[index];
    free(file->name);
    text_free(&file->bytes);
    memmove(file, file + 1, (--submission->count - index) * sizeof *file);
}

static bool is_wanted(const struct submitted_file *file, const char *wanted) {
    return wanted && fnmatch(wanted, path_base(file->name), FNM_CASEFOLD) == 0;
}

/* Takes the marks off repeated uploads, unless the student asks for the file by that very name,
 * and keeps the latest of those that then share one. */
static void restore_names(struct submission *submission, const char *wanted) {
    uint64_t *copies = allocate(submission->count, sizeof *copies);
    for (size_t i = 0, start, end; i < submission->count; i++) {
        struct submitted_file *file = &submission->files[i];
        find_copy_mark(file, &start, &end);
        if (start == end || file->required || file->handin->alone || is_wanted(file, wanted))
            continue;
        copies[i] = strtoull(file->name + start + strspn(file->name + start, "- ("), NULL, 10);
        memmove(file->name + start, file->name + end, strlen(file->name + end) + 1);
    }
    bool *outdated = allocate(submission->count, sizeof *outdated);
    for (size_t i = 0; i < submission->count; i++) {
        for (size_t j = i + 1; j < submission->count; j++) {
            const struct submitted_file *a = &submission->files[i], *b = &submission->files[j];
            const bool first_is_later = a->handin->order != b->handin->order
                                            ? a->handin->order > b->handin->order
                                            : copies[i] > copies[j];
            if (strcmp(a->name, b->name) == 0)
                outdated[first_is_later ? j : i] = true;
        }
    }
    for (size_t i = submission->count; i-- > 0;)
        if (outdated[i])
            drop_file(submission, i);
    free(outdated);
    free(copies);
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

bool looks_like_rubric(const char *source) {
    return strstr(source, "tests") && strstr(source, "points") && !strstr(source, "function");
}

/* What students hand in beside their player: the handout, a report, a header. */
static bool is_bystander(const struct submitted_file *file) {
    return path_is_no_program(file->name) ||
           (path_lua_ending(file->name) && looks_like_rubric(text_string(&file->bytes)));
}

/* The higher, the better the file's claim to be the player. */
static size_t claim_of(const struct submitted_file *file, const char *wanted) {
    if (file->handin->alone)
        return SIZE_MAX;
    if (is_bystander(file) && !(wanted && strcasecmp(path_base(file->name), wanted) == 0))
        return 0;
    if (is_wanted(file, wanted))
        return SIZE_MAX - 1 - depth_of(file->name);
    return file->required ? 1 : 2;
}

static bool choose_player(struct submission *submission, const char *wanted, size_t *player) {
    size_t best = 0, rivals = 0;
    for (size_t i = 0; i < submission->count; i++)
        best = MAX(best, claim_of(&submission->files[i], wanted));
    struct text names = {0};
    for (size_t i = 0; i < submission->count; i++) {
        if (claim_of(&submission->files[i], wanted) == best) {
            text_printf(&names, "%s%s", rivals++ ? ", " : "", submission->files[i].name);
            *player = i;
        }
    }
    if (rivals > 1) {
        submission->status = GRADE_ERROR;
        error_set(&submission->cause, "cannot tell which file is the player among %.300s%s%s",
                  names.bytes, wanted ? ": call just one " : "", wanted ? wanted : "");
    }
    text_free(&names);
    return rivals == 1;
}

/* Keeps what lies in the first file's folder, with names that start from there. */
static void enter_folder(struct submission *submission, size_t prefix) {
    for (size_t i = submission->count; i-- > 0;) {
        char *name = submission->files[i].name;
        if (strncmp(name, submission->files[0].name, prefix) != 0)
            drop_file(submission, i);
        else
            memmove(name, name + prefix, strlen(name + prefix) + 1);
    }
}

/* A command says for itself what to run, so it is given all the files. */
static size_t shared_folder(const struct submission *submission) {
    const char *first = submission->files[0].name;
    size_t prefix = path_base(first) - first;
    for (size_t i = 1; i < submission->count; i++)
        while (prefix &&
               (first[prefix - 1] != '/' || strncmp(first, submission->files[i].name, prefix) != 0))
            prefix--;
    return prefix;
}

void submission_open(struct submission *submission, const struct uploads *uploads,
                     const struct handin *handins, size_t count, const char *wanted) {
    if (!read_latest_attempt(submission, uploads, handins, count))
        return;
    mark_required(submission);
    restore_names(submission, wanted);
    mark_required(submission);
    size_t player = 0;
    submission->has_player = choose_player(submission, wanted, &player);
    if (!submission->has_player && !uploads->any_language)
        return;
    const struct submitted_file first = submission->files[player];
    memmove(submission->files + 1, submission->files, player * sizeof first);
    submission->files[0] = first;
    enter_folder(submission, uploads->any_language ? shared_folder(submission)
                                                   : (size_t)(path_base(first.name) - first.name));
    submission->status = GRADE_OK;
}

void submission_free(struct submission *submission) {
    while (submission->count)
        drop_file(submission, submission->count - 1);
    free(submission->files);
}

void submission_make_script(const struct submission *submission, struct script *script) {
    for (const struct submitted_file *file = submission->files;
         file < submission->files + submission->count; file++)
        script_add_file(script, file->name, text_string(&file->bytes), file->bytes.length);
}
