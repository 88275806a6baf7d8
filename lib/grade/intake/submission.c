#include "grade/intake/submission.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/modules.h"
#include "grade/intake/paths.h"

enum { UUID_LENGTH = 36 };

void handins_add(struct handins *handins, struct handin handin) {
    char **strings[] = {&handin.owner, &handin.name,  &handin.id,
                        &handin.file,  &handin.entry, &handin.time};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = duplicate_string(*strings[i] ? *strings[i] : "");
    handin.site = handin.site ? handin.site : "";
    handins->items =
        reserve(handins->items, &handins->capacity, handins->count + 1, sizeof *handins->items);
    handins->items[handins->count++] = handin;
}

void handins_free(struct handins *handins) {
    for (size_t i = 0; i < handins->count; i++) {
        const struct handin *handin = &handins->items[i];
        char *strings[] = {handin->owner, handin->name,  handin->id,
                           handin->file,  handin->entry, handin->time};
        for (size_t j = 0; j < COUNT_OF(strings); j++)
            free(strings[j]);
    }
    free(handins->items);
}

/* Removes archive names from the path, and reduces a Lua suffix to ".lua". The path is sanitized
 * again, because removing a site's prefix from "one_1001_51_../x" exposes a "..". */
char *submission_file_name(const char *path) {
    struct text sanitized = {0}, name = {0};
    path_add_sanitized(&sanitized, path);
    for (const char *part = text_string(&sanitized); *part;) {
        const size_t start = name.length, length = strcspn(part, "/");
        text_add_bytes(&name, part, length);
        if (part[length] && path_archive_suffix(text_string(&name)))
            text_truncate(&name, start);
        else if (part[length])
            text_add_char(&name, '/');
        part += length + (part[length] != '\0');
    }
    const size_t suffix = path_lua_suffix(text_string(&name));
    text_truncate(&name, name.length - suffix);
    if (suffix || !name.length)
        text_add(&name, suffix ? ".lua" : "unnamed");
    /* A replay names the file as a player, where "exec:" or ":key=value" would change its meaning.
     */
    for (char *at = name.bytes; suffix && *at; at++)
        if (*at == ':' || iscntrl((unsigned char)*at))
            *at = '_';
    text_free(&sanitized);
    return name.bytes;
}

static bool is_code(const struct uploads *uploads, const struct handin *handin) {
    return uploads->any_language || handin->alone || path_lua_suffix(handin->file);
}

/* An unusable file sets the cause, in case no usable file follows. False on a fatal problem. */
static bool select_handin(struct submission *submission, const struct uploads *uploads,
                          const struct handin *handin, uint64_t *bytes) {
    const struct upload *upload = &uploads->items[handin->upload];
    const bool wanted = is_code(uploads, handin);
    const char *problem = upload->problem;
    if (!problem && wanted && upload->length > UPLOAD_BYTES_MAX)
        problem = "the file is larger than the limit of 16 MB";
    if (problem) {
        submission->status = upload->state == UPLOAD_UNREADABLE ? GRADE_UNGRADED : GRADE_ERROR;
        error_set(&submission->cause, "%s: %s", *handin->file ? handin->file : upload->path,
                  problem);
        return upload->state != UPLOAD_UNREADABLE && !wanted;
    }
    if (!wanted) {
        if (submission->status == GRADE_MISSING)
            error_set(&submission->cause, "no Lua file was handed in, only others such as %s",
                      handin->file);
        return true;
    }
    *bytes += upload->length;
    if (*bytes > SUBMISSION_BYTES_MAX || submission->count == SUBMISSION_FILES_MAX) {
        submission->status = GRADE_ERROR;
        return fail(&submission->cause, "the submission is past the limit of %d files or %d MB",
                    SUBMISSION_FILES_MAX, SUBMISSION_BYTES_MAX >> 20);
    }
    submission->files[submission->count++] =
        (struct submitted_file){.name = submission_file_name(handin->file),
                                .handin = handin,
                                .is_secret = upload->is_secret};
    return true;
}

/* A later attempt that only adds a comment or a report does not replace the code. */
static uint64_t latest_attempt(const struct uploads *uploads, const struct handin *handins,
                               size_t count) {
    uint64_t latest = 0, latest_with_code = 0;
    for (size_t i = 0; i < count; i++) {
        const struct handin *handin = &handins[i];
        latest = MAX(latest, handin->attempt);
        if (!upload_is_file(&uploads->items[handin->upload]))
            continue;
        if (uploads->items[handin->upload].problem || path_lua_suffix(handin->file) ||
            (uploads->any_language && *handin->file && !path_is_auxiliary(handin->file)))
            latest_with_code = MAX(latest_with_code, handin->attempt);
    }
    return latest_with_code ? latest_with_code : latest;
}

/* Lists the code of the latest attempt, without reading it. False if there is nothing to run. */
static bool select_files(struct submission *submission, const struct uploads *uploads,
                         const struct handin *handins, size_t count) {
    const uint64_t latest = latest_attempt(uploads, handins, count);
    uint64_t bytes = 0;
    *submission = (struct submission){
        .files = allocate(MIN(count, SUBMISSION_FILES_MAX) + 1, sizeof *submission->files),
        .status = GRADE_MISSING,
        .cause = {SUBMISSION_ABSENT}};
    for (size_t i = 0; i < count; i++)
        if (handins[i].attempt == latest && upload_is_file(&uploads->items[handins[i].upload]) &&
            !select_handin(submission, uploads, &handins[i], &bytes))
            return false;
    return submission->count > 0;
}

uint64_t submission_plan(struct uploads *uploads, const struct handin *handins, size_t count) {
    struct submission submission;
    if (select_files(&submission, uploads, handins, count))
        for (size_t i = 0; i < submission.count; i++)
            uploads->items[submission.files[i].handin->upload].state = UPLOAD_WANTED;
    submission_free(&submission);
    return latest_attempt(uploads, handins, count);
}

static bool read_files(struct submission *submission, const struct uploads *uploads) {
    double spare_seconds = OUTLINE_SPARE_SECONDS;
    for (size_t i = 0; i < submission->count; i++) {
        struct submitted_file *file = &submission->files[i];
        const struct upload *upload = &uploads->items[file->handin->upload];
        if (!uploads_read(uploads, upload, &file->bytes, &submission->cause)) {
            submission->status = GRADE_UNGRADED;
            return false;
        }
        if (submission->count > 1 && path_lua_suffix(file->name))
            file->outline = outline_read(file->bytes.bytes, file->bytes.length, &spare_seconds);
    }
    return true;
}

/* Finds the suffix of a repeated upload in a name: a browser's " (1)", or Canvas's "-1" or "-UUID".
 * If there is none, *start equals *end. */
static void find_copy_suffix(const struct submitted_file *file, size_t *start, size_t *end) {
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

static void drop_file(struct submission *submission, size_t index) {
    struct submitted_file *file = &submission->files[index];
    free(file->name);
    text_free(&file->bytes);
    outline_free(&file->outline);
    memmove(file, file + 1, (--submission->count - index) * sizeof *file);
}

static bool matches_pattern(const struct submitted_file *file, const char *pattern) {
    return pattern && fnmatch(pattern, path_base(file->name), FNM_CASEFOLD) == 0;
}

/* Removes the suffixes of repeated uploads, unless the file is required or expected under exactly
 * that name. Of files that then share a name, keeps the latest. */
static void restore_names(struct submission *submission, const char *pattern) {
    uint64_t *copies = allocate(submission->count, sizeof *copies);
    for (size_t i = 0, start, end; i < submission->count; i++) {
        struct submitted_file *file = &submission->files[i];
        find_copy_suffix(file, &start, &end);
        if (start == end || file->required || file->handin->alone || matches_pattern(file, pattern))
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

bool looks_like_rubric(const char *source) {
    return strstr(source, "tests") && strstr(source, "points") && !strstr(source, "function");
}

enum { RANK_AUXILIARY, RANK_UNREQUIRED = RANK_AUXILIARY + 1 + REQUIRED_BY_NAME };

/* The file with the highest rank is the player. */
static size_t player_rank(const struct submitted_file *file, const char *pattern) {
    if (file->handin->alone)
        return SIZE_MAX;
    const bool is_handout =
        path_lua_suffix(file->name) && looks_like_rubric(text_string(&file->bytes));
    if ((is_handout || file->is_secret || path_is_auxiliary(file->name)) &&
        !(pattern && strcasecmp(path_base(file->name), pattern) == 0))
        return RANK_AUXILIARY;
    if (!matches_pattern(file, pattern))
        return RANK_UNREQUIRED - file->required;
    size_t rank = SIZE_MAX - 1; /* less for each folder that the file is in */
    for (const char *at = file->name; *at; at++)
        rank -= *at == '/';
    return rank;
}

/* What a file with a syntax error requires is unknown. Running it shows the student that error. */
static bool find_broken_file(const struct submission *submission, size_t *index) {
    for (size_t i = 0; i < submission->count; i++) {
        if (submission->files[i].outline.modules && !submission->files[i].outline.compiles) {
            *index = i;
            return true;
        }
    }
    return false;
}

/* Finds the only file of that rank that defines a graded function, unlike a leftover module. */
static bool find_defining_file(const struct submission *submission, const char *pattern,
                               size_t rank, const json_t *functions, size_t *index) {
    size_t found = 0;
    for (size_t i = 0; i < submission->count; i++) {
        const struct submitted_file *file = &submission->files[i];
        if (player_rank(file, pattern) == rank && outline_defines(&file->outline, functions)) {
            *index = i;
            found++;
        }
    }
    return found == 1;
}

static bool choose_player(struct submission *submission, const char *pattern,
                          const json_t *functions, size_t *player) {
    size_t best = 0, candidates = 0;
    for (size_t i = 0; i < submission->count; i++)
        best = MAX(best, player_rank(&submission->files[i], pattern));
    struct text names = {0};
    for (size_t i = 0; i < submission->count; i++) {
        if (player_rank(&submission->files[i], pattern) == best) {
            text_printf(&names, "%s%s", candidates++ ? ", " : "", submission->files[i].name);
            *player = i;
        }
    }
    const bool chosen =
        candidates == 1 || (best <= RANK_UNREQUIRED && find_broken_file(submission, player)) ||
        (best > RANK_AUXILIARY && find_defining_file(submission, pattern, best, functions, player));
    if (!chosen) {
        submission->status = GRADE_ERROR;
        error_set(&submission->cause, "cannot tell which file is the player among %.300s%s%s",
                  names.bytes, pattern ? ": call just one " : "", pattern ? pattern : "");
    }
    text_free(&names);
    return chosen;
}

/* Keeps the files in the first file's folder, and makes their names relative to it. */
static void enter_folder(struct submission *submission, size_t prefix) {
    for (size_t i = submission->count; i-- > 0;) {
        char *name = submission->files[i].name;
        if (strncmp(name, submission->files[0].name, prefix) != 0)
            drop_file(submission, i);
        else
            memmove(name, name + prefix, strlen(name + prefix) + 1);
    }
}

/* The length of the folder prefix that all files share: --run's command gets every file. */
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
                     const struct handin *handins, size_t count, const char *pattern,
                     const json_t *functions) {
    if (!select_files(submission, uploads, handins, count) || !read_files(submission, uploads))
        return;
    modules_mark_required(submission->files, submission->count, false);
    restore_names(submission, pattern);
    modules_mark_required(submission->files, submission->count, false);
    size_t player = 0;
    submission->has_player = choose_player(submission, pattern, functions, &player);
    if (!submission->has_player && !uploads->any_language)
        return;
    const struct submitted_file first = submission->files[player];
    memmove(submission->files + 1, submission->files, player * sizeof first);
    submission->files[0] = first;
    for (size_t i = submission->count; !first.is_secret && i-- > 1;)
        if (submission->files[i].is_secret)
            drop_file(submission, i);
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
