#include "grade/intake/class.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"
#include "base/rng.h"
#include "grade/intake/paths.h"
#include "grade/intake/requires.h"

enum { PROJECT_UPLOADS_MAX = 64 };

/* Assigns an upload to the student called `name`. `place` distinguishes students of one name. */
static void add_handin(struct class *class, size_t place, const char *name, const char *file,
                       size_t upload, bool alone) {
    struct text owner = {0};
    text_printf(&owner, "%020zu %s", place, name);
    handins_add(&class->handins, (struct handin){.owner = owner.bytes,
                                                 .name = (char *)name,
                                                 .id = "",
                                                 .file = (char *)file,
                                                 .upload = upload,
                                                 .alone = alone});
    text_free(&owner);
}

static void remove_suffix(char *name, bool any_language) {
    const size_t suffix = MAX(path_lua_suffix(name), path_archive_suffix(name));
    char *dot = strrchr(name, '.');
    if (suffix && suffix < strlen(name))
        name[strlen(name) - suffix] = '\0';
    else if (any_language && dot && dot > name)
        *dot = '\0';
}

/* Without a site's naming scheme, each file, folder and archive in the listing is a student. */
static void assign_by_path(struct class *class, const struct listing *listing, size_t upload) {
    const char *path = listing_path(listing, upload), *slash = strchr(path, '/');
    const struct upload *item = &class->uploads.items[upload];
    const bool is_code = path_lua_suffix(path) || class->uploads.any_language || item->source;
    if (!*path)
        return;
    if (!slash && (item->state == UPLOAD_IGNORED || (item->state == UPLOAD_STORED && !is_code))) {
        class->strays = reserve(class->strays, &class->stray_capacity, class->stray_count + 1,
                                sizeof *class->strays);
        class->strays[class->stray_count++] = upload;
        return;
    }
    char *name = duplicate(path, strcspn(path, "/"));
    remove_suffix(name, class->uploads.any_language && !slash);
    add_handin(class, slash ? listing->first : upload, name, slash ? slash + 1 : path, upload,
               !slash);
    free(name);
}

static void assign_to_one(struct class *class, const struct listing *listing, const char *name) {
    if (listing->first == listing->end) /* an empty folder is a student too */
        uploads_add(&class->uploads, "", UPLOAD_IGNORED, NULL);
    for (size_t i = listing->first; i < MAX(listing->end, listing->first + 1); i++)
        add_handin(class, listing->first, name, listing_path(listing, i), i, false);
}

/* If the whole listing is inside one folder or archive, descends into it and sets `name`. */
static bool enter_only_folder(struct listing *listing, struct text *name) {
    const char *folder = NULL;
    size_t length = 0;
    for (size_t i = listing->first; i < listing->end; i++) {
        const char *path = listing_path(listing, i);
        if (!folder && strchr(path, '/'))
            length = strcspn(folder = path, "/") + 1;
        if (*path && (!folder || strncmp(path, folder, length) != 0))
            return false;
    }
    if (!folder)
        return false;
    listing->prefix += length;
    text_truncate(name, 0);
    text_add_bytes(name, folder, length - 1);
    return true;
}

/* Whether the files are one program, rather than a class of single-file players. */
static bool is_one_project(const struct class *class, const struct listing *listing) {
    if (listing->end - listing->first > PROJECT_UPLOADS_MAX)
        return false;
    struct handins handins = {0};
    for (size_t i = listing->first; i < listing->end; i++)
        handins_add(&handins, (struct handin){.owner = "",
                                              .name = "",
                                              .id = "",
                                              .file = (char *)listing_path(listing, i),
                                              .upload = i});
    struct submission submission;
    submission_open(&submission, &class->uploads, handins.items, handins.count, NULL);
    bool has_modules = false;
    for (size_t i = 1; i < submission.count; i++)
        has_modules |= submission.files[i].required;
    const char *pattern = class->player_pattern;
    bool is_one = submission.has_player && !strchr(submission.files[0].handin->file, '/');
    if (is_one && !has_modules)
        is_one = pattern && fnmatch(pattern, submission.files[0].name, FNM_CASEFOLD) == 0;
    submission_free(&submission);
    handins_free(&handins);
    return is_one;
}

/* Assigns the uploads from `first` on. A download may be wrapped in further folders or archives. */
static void assign_uploads(struct class *class, size_t first) {
    const struct listing outermost = {
        .uploads = &class->uploads, .first = first, .end = class->uploads.count};
    struct listing listing = outermost;
    struct text name = {0};
    bool from_site, unpacked = false;
    while (!(from_site = lms_recognise(&listing)) && enter_only_folder(&listing, &name))
        unpacked |= path_archive_suffix(name.bytes) || class->uploads.items[first].source;

    bool *assigned = allocate(listing.end + 1, sizeof *assigned);
    if (from_site)
        lms_assign(&listing, &class->handins, assigned);
    else if (!unpacked)
        listing = outermost;
    if (!from_site && unpacked && is_one_project(class, &listing)) {
        remove_suffix(name.bytes, false);
        assign_to_one(class, &listing, name.bytes);
    } else {
        for (size_t i = first; i < listing.end; i++)
            if (!assigned[i])
                assign_by_path(class, &listing, i);
    }
    free(assigned);
    text_free(&name);
}

/* The name of a folder or archive, even if it is given as "." or with a trailing slash. */
static char *name_of(const char *operand) {
    char *real = realpath(operand, NULL);
    struct text name = {0};
    path_add_sanitized(&name, strcmp(operand, "-") == 0 ? "stdin" : path_base(operand));
    if (!name.length && real)
        path_add_sanitized(&name, path_base(real));
    if (!name.length)
        text_add(&name, "student");
    free(real);
    return name.bytes;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_loose_file(const char *operand) {
    return path_lua_suffix(operand) && !is_folder(operand);
}

static bool read_operand(struct class *class, const char *operand, struct error *error) {
    const size_t first = class->uploads.count;
    char *name = name_of(operand);
    const bool folder = is_folder(operand);
    const bool ok = folder ? collect_folder(&class->uploads, operand, !class->one_student, error)
                           : collect_file(&class->uploads, operand, name, error);
    if (ok && class->one_student && (folder || ends_with(class->uploads.items[first].path, "/"))) {
        struct listing listing = {
            .uploads = &class->uploads, .first = first, .end = class->uploads.count};
        listing.prefix = folder ? 0 : strlen(name) + 1;
        remove_suffix(name, false);
        assign_to_one(class, &listing, name);
    } else if (ok && !is_loose_file(operand)) {
        assign_uploads(class, first);
    }
    free(name);
    return ok;
}

/* Whether the path is a regular file that is not itself an operand. */
static bool is_module(const char *path, char *const *operands, int count) {
    struct stat file;
    bool found = lstat(path, &file) == 0 && S_ISREG(file.st_mode);
    for (int i = 0; found && i < count; i++)
        found = !path_is_same_file(operands[i], &file);
    return found;
}

/* Adds the modules that a file named on the command line requires from its own folder, recursively,
 * except files that are being graded too. */
static void add_required(struct class *class, size_t index, char *const *operands, int count) {
    struct handin handin = class->handins.items[index];
    const char *main_file = class->uploads.items[handin.upload].source;
    const size_t first = class->handins.count;
    struct text file = {0}, path = {0};
    json_t *seen = json_object();
    handin.alone = false;
    for (size_t next = first, upload = handin.upload;;
         upload = class->handins.items[next++].upload) {
        struct text source = {0};
        struct error ignored; /* a module that cannot be read is the script's error */
        read_text_file(class->uploads.items[upload].source, UPLOAD_BYTES_MAX, &source, &ignored);
        for (const char *cursor = text_string(&source); requires_next(&cursor, &file);) {
            text_truncate(&path, 0);
            path_add_sibling(&path, main_file, file.bytes);
            handin.file = file.bytes;
            handin.upload = class->uploads.count;
            if (*file.bytes == '/' || json_object_get(seen, file.bytes))
                continue;
            json_object_set_new_nocheck(seen, file.bytes, json_true());
            if (is_module(path.bytes, operands, count) &&
                collect_file(&class->uploads, path.bytes, file.bytes, &ignored))
                handins_add(&class->handins, handin);
        }
        text_free(&source);
        if (next == class->handins.count)
            break;
    }
    json_decref(seen);
    text_free(&file);
    text_free(&path);
}

static int compare_handins(const void *left, const void *right) {
    const struct handin *a = left, *b = right;
    const int order = strcmp(a->owner, b->owner);
    return order ? order : (a->upload > b->upload) - (a->upload < b->upload);
}

static char *printable(const char *string) {
    struct text text = {0};
    text_extend(&text, 0);
    text_add_printable(&text, string, strlen(string), "");
    return text.bytes;
}

struct student *class_add_student(struct class *class, const char *name, const char *id) {
    class->students =
        reserve(class->students, &class->capacity, class->count + 1, sizeof *class->students);
    class->students[class->count] = (struct student){.name = printable(name), .id = printable(id)};
    return &class->students[class->count++];
}

static void group_handins(struct class *class) {
    if (class->handins.count)
        qsort(class->handins.items, class->handins.count, sizeof(struct handin), compare_handins);
    struct student *student = NULL;
    for (size_t i = 0; i < class->handins.count; i++) {
        const struct handin *handin = &class->handins.items[i];
        if (!student || strcmp(student->handins->owner, handin->owner) != 0) {
            student = class_add_student(class, handin->name, handin->id);
            student->handins = handin;
        }
        student->handin_count++;
        student->late |= handin->late;
    }
}

/* Students with the same name and no id get their path as an id. */
static void disambiguate_names(struct class *class) {
    struct student *students = class->students;
    for (size_t i = 0; i < class->count; i++) {
        const bool clashes =
            (i > 0 && strcmp(students[i].name, students[i - 1].name) == 0) ||
            (i + 1 < class->count && strcmp(students[i].name, students[i + 1].name) == 0);
        if (clashes && !*students[i].id) {
            free(students[i].id);
            students[i].id =
                printable(uploads_origin(&class->uploads, students[i].handins->upload));
        }
    }
}

void class_read(struct class *class, char *const *operands, int count,
                grade_error_handler *report) {
    struct error error;
    /* Loose files are assigned together, because a glob may have selected them from a download. */
    for (int i = 0; i < count; i++)
        if (is_loose_file(operands[i]) && !collect_is_excluded(&class->uploads, operands[i]) &&
            !read_operand(class, operands[i], &error))
            report(&error);
    assign_uploads(class, 0);
    for (size_t i = 0, loose = class->handins.count; i < loose; i++)
        if (class->handins.items[i].alone)
            add_required(class, i, operands, count);
    for (int i = 0; i < count; i++)
        if (!is_loose_file(operands[i]) && !read_operand(class, operands[i], &error))
            report(&error);
    group_handins(class);
    class_sort(class);
    disambiguate_names(class);
    class_sort(class);
}

static int compare_students(const void *left, const void *right) {
    const struct student *a = left, *b = right;
    const int order = strcmp(a->name, b->name) ? strcmp(a->name, b->name) : strcmp(a->id, b->id);
    return order ? order : (a->handins > b->handins) - (a->handins < b->handins);
}

void class_sort(struct class *class) {
    if (class->count)
        qsort(class->students, class->count, sizeof *class->students, compare_students);
}

void class_open_submission(const struct class *class, const struct student *student,
                           struct submission *submission) {
    submission_open(submission, &class->uploads, student->handins, student->handin_count,
                    class->player_pattern);
}

uint64_t class_hash_student(const struct class *class, const struct student *student) {
    uint64_t hash = hash_bytes(student->late, student->name, strlen(student->name));
    hash = hash_bytes(hash, student->id, strlen(student->id));
    for (size_t i = 0; i < student->handin_count; i++) {
        const struct handin *handin = &student->handins[i];
        const struct upload *upload = &class->uploads.items[handin->upload];
        hash = hash_bytes(mix64(hash + upload->state) ^ upload->hash, handin->file,
                          strlen(handin->file));
        hash = mix64(mix64(hash + handin->attempt) + handin->order);
    }
    return hash;
}

void class_free(struct class *class) {
    for (size_t i = 0; i < class->count; i++) {
        free(class->students[i].name);
        free(class->students[i].id);
    }
    free(class->students);
    free(class->strays);
    handins_free(&class->handins);
    uploads_free(&class->uploads);
}
