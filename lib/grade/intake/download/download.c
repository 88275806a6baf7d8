#include "grade/intake/download/download.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/download/project.h"
#include "grade/intake/download/site.h"
#include "grade/intake/modules.h"
#include "grade/intake/paths.h"

/* Adds the handin and, if it is an archive, one for everything in it. Copies the strings. */
static void add_handin(struct class *class, struct handin handin) {
    struct uploads *uploads = &class->uploads;
    if (uploads->items[handin.upload].state != UPLOAD_OPENED &&
        upload_is_archive(&uploads->items[handin.upload]))
        archive_open_student(uploads, handin.upload);
    struct upload *upload = &uploads->items[handin.upload];
    const size_t first = upload->first, end = upload->end, prefix = strlen(upload->path);
    upload->has_owner = true;
    handins_add(&class->handins, handin);
    for (size_t i = first; i < end; i++) {
        const char *path = uploads->items[i].path;
        struct text file = {0};
        text_printf(&file, "%s%s", handin.file, path + strnlen(path, prefix));
        struct handin inner = handin;
        inner.file = file.bytes + (*file.bytes == '/');
        inner.upload = i;
        inner.alone = false;
        add_handin(class, inner);
        text_free(&file);
    }
}

/* Every member of a team gets the upload. */
static void assign_by_site(struct class *class, const struct site *site,
                           const struct listing_entry *entry, const char *path, size_t upload) {
    for (size_t i = 0; i < json_array_size(entry->people); i++) {
        struct handin handin = {.file = entry->file ? entry->file : (char *)path + entry->written,
                                .upload = upload,
                                .site = site->name,
                                .entry = entry->name,
                                .written = entry->written,
                                .time = entry->time,
                                .late = entry->late,
                                .numbered = site->numbers_copies,
                                .attempt = entry->attempt,
                                .order = entry->order};
        json_unpack(json_array_get(entry->people, i), "{s:s, s:s}", "name", &handin.name, "id",
                    &handin.id);
        struct text owner = {0};
        text_printf(&owner, "%s/%s/%s/%s", site->name, entry->key, handin.name, handin.id);
        handin.owner = owner.bytes;
        add_handin(class, handin);
        text_free(&owner);
    }
}

/* Assigns an upload to the student called `name`. `place` distinguishes students of one name. */
static void assign_by_name(struct class *class, size_t place, char *name, const char *file,
                           size_t upload, bool alone) {
    struct text owner = {0};
    text_printf(&owner, "%020zu/%s", place, name);
    add_handin(class, (struct handin){.owner = owner.bytes,
                                      .name = name,
                                      .file = (char *)file,
                                      .upload = upload,
                                      .alone = alone});
    text_free(&owner);
}

/* The name of a file, folder or archive, without its suffix. */
static char *student_name(const char *path, bool any_suffix) {
    char *name = duplicate(path, strcspn(path, "/")), *dot = strrchr(name, '.');
    const size_t suffix = MAX(path_lua_suffix(name), path_archive_suffix(name));
    if (suffix && suffix < strlen(name))
        name[strlen(name) - suffix] = '\0';
    else if (any_suffix && dot && dot > name)
        *dot = '\0';
    return name;
}

/* Each file, folder or archive that no site named is a student. An archive and a folder of one name
 * are the same student's work, packed and unpacked. */
static void assign_by_path(struct class *class, const struct listing *listing, size_t upload) {
    const char *path = listing_path(listing, upload), *slash = strchr(path, '/');
    const bool alone = !slash && !upload_is_archive(&class->uploads.items[upload]);
    char *name = student_name(path, alone && class->uploads.any_language);
    const char *file = slash ? slash + 1 : "";
    assign_by_name(class, alone ? upload : listing->first, name, alone ? path : file, upload,
                   alone);
    free(name);
}

static void skip_misfit(struct class *class, const struct listing *listing,
                        const struct listing_entry *entry) {
    const bool may_be_work = listing_may_hold_code(listing, entry);
    class->has_unplaced |= may_be_work;
    if (class->warn)
        class->warn("skipped %s: it does not fit --pattern%s", entry->name,
                    may_be_work ? ", so rename it if it is a student's" : "");
}

static bool assign_entries(struct class *class, struct listing *listing, const struct site *site,
                           struct error *error) {
    if (site && site->read_files && !site->read_files(listing, error))
        return false;
    for (size_t i = listing->first; i < listing->end; i++) {
        const char *path = listing_path(listing, i);
        const struct listing_entry *entry = listing_find(listing, path);
        if (entry && site && entry->written)
            assign_by_site(class, site, entry, path, i);
        else if (entry && listing_may_hold_code(listing, entry) && !class->name_pattern)
            assign_by_path(class, listing, i);
    }
    for (size_t i = 0; class->name_pattern && i < listing->count; i++)
        if (!listing->entries[i].written)
            skip_misfit(class, listing, &listing->entries[i]);
    return true;
}

static void assign_to_one(struct class *class, const struct listing *listing, const char *folder) {
    char *name = student_name(folder, false);
    for (size_t i = listing->first; i < listing->end; i++)
        assign_by_name(class, listing->first, name, listing_path(listing, i), i, false);
    if (listing->first == listing->end) { /* an empty folder is a student too */
        uploads_add(&class->uploads, "", UPLOAD_FOLDER);
        assign_by_name(class, listing->first, name, "", class->uploads.count - 1, false);
    }
    free(name);
}

/* If the listing's only entry is a folder or an archive that opens, sets *inner to its listing. */
static bool enter_only_entry(const struct listing *listing, struct listing *inner) {
    const struct listing_entry *entry = listing->entries;
    struct uploads *uploads = listing->uploads;
    struct error ignored; /* the archive is then a student's, and fails again */
    if (listing->count != 1)
        return false;
    if (strchr(entry->name, '/'))
        *inner =
            listing_open(uploads, listing->first, listing->end, uploads->items[entry->upload].path,
                         listing->prefix + strlen(entry->name));
    else if (upload_is_archive(&uploads->items[entry->upload]) &&
             archive_open_download(uploads, entry->upload, &ignored))
        *inner = listing_open_archive(uploads, entry->upload);
    else
        return false;
    return true;
}

/* The folder around a class may fit the pattern too, as hw1-submissions fits hw1-{id}. */
static bool wraps_class(const struct listing *listing, const char *pattern) {
    struct listing inner;
    if (!pattern || listing->count != 1 || !strchr(listing->entries->name, '/'))
        return false;
    enter_only_entry(listing, &inner);
    size_t named = 0;
    for (size_t i = 0; i < inner.count; i++)
        named += site_writes_name(inner.entries[i].name, pattern);
    const bool is_class = named > 1 && named > inner.count / 2;
    listing_close(&inner);
    return is_class;
}

static const struct site *choose_site(const struct class *class, struct listing *listing) {
    const char *pattern = class->name_pattern;
    return wraps_class(listing, pattern) ? NULL : site_choose(listing, pattern);
}

/* A download may be wrapped in further folders or archives. `name` is that of the archive that
 * `outer` lists, or NULL for a folder. If there is no site inside, `fallback` is tried. */
static bool assign_download(struct class *class, struct listing *outer, const char *name,
                            struct listing *fallback, struct error *error) {
    struct listing inner = {0}, next, *listing = outer;
    struct text wrapper = {0};
    text_add(&wrapper, name ? name : "");
    const struct site *site;
    while (!(site = choose_site(class, listing)) && enter_only_entry(listing, &next)) {
        text_truncate(&wrapper, 0);
        text_add(&wrapper, listing->entries->name);
        listing_close(&inner);
        inner = next;
        listing = &inner;
    }
    const bool is_packed = name || listing->first != outer->first;
    if (!site && fallback && (site = site_choose(fallback, class->name_pattern)))
        listing = fallback;
    bool ok = true;
    if (!site && is_packed && !class->name_pattern && listing_is_one_project(class, listing)) {
        assign_to_one(class, listing, wrapper.bytes);
    } else {
        class->has_download |= name && listing != fallback;
        ok = assign_entries(class, site || is_packed ? listing : outer, site, error);
    }
    listing_close(&inner);
    text_free(&wrapper);
    return ok;
}

/* The name of a folder or archive, even if it is given as "." or with a trailing slash. */
static char *name_of(const char *operand) {
    struct text name = {0};
    path_add_sanitized(&name, strcmp(operand, "-") == 0 ? "stdin" : path_base(operand));
    char *real = name.length ? NULL : realpath(operand, NULL);
    if (real)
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

/* Opens a file operand if it is an archive, by its suffix or its contents. */
static bool open_if_archive(struct uploads *uploads, size_t index, struct error *error) {
    const struct upload *upload = &uploads->items[index];
    if (upload->state != UPLOAD_LISTED ||
        (!upload_is_archive(upload) && !archive_detect(&upload->piped)))
        return true;
    if (upload->piped.length > UPLOAD_BYTES_MAX)
        error_set(error, "an archive over 16 MB must be a file with a name that ends in .zip");
    else if (archive_open_download(uploads, index, error))
        return true;
    error_locate(error, uploads->items[index].source, 0);
    archive_close_all(uploads);
    uploads_truncate(uploads, index);
    return false;
}

static bool read_operand(struct class *class, const char *operand, const char *name,
                         struct error *error) {
    struct uploads *uploads = &class->uploads;
    const size_t first = uploads->count;
    const bool folder = is_folder(operand);
    if (folder ? !collect_folder(uploads, operand, !class->one_student, error)
               : !collect_file(uploads, operand, name, error))
        return false;
    if (!folder && !open_if_archive(uploads, first, error))
        return false;
    const bool is_archive = !folder && uploads->items[first].state == UPLOAD_OPENED;
    struct listing given = listing_open(uploads, first, folder ? uploads->count : first + 1, "", 0);
    struct listing packed = is_archive ? listing_open_archive(uploads, first) : (struct listing){0};
    bool ok = true;
    class->has_download |= folder && !class->one_student;
    if (class->one_student && (folder || is_archive))
        assign_to_one(class, folder ? &given : &packed, name);
    else if (is_archive)
        ok = assign_download(class, &packed, name, &given, error);
    else
        ok = assign_download(class, &given, NULL, NULL, error);
    listing_close(&given);
    listing_close(&packed);
    return ok;
}

/* Adds the modules that a file named on the command line requires from its own folder, except the
 * files that are being graded too. */
static void add_modules(struct class *class, struct handin handin, const json_t *operands) {
    const char *main_file = class->uploads.items[handin.upload].source;
    json_t *modules = modules_find_on_disk(main_file, operands, NULL);
    const char *file;
    const json_t *path;
    handin.alone = false;
    json_object_foreach(modules, file, path) {
        struct error ignored; /* a module that cannot be read is the script's error */
        handin.file = (char *)file;
        handin.upload = class->uploads.count;
        if (collect_file(&class->uploads, json_string_value(path), file, &ignored) &&
            class->uploads.items[handin.upload].length <= UPLOAD_BYTES_MAX)
            add_handin(class, handin);
    }
    json_decref(modules);
}

static bool has_fitting_entry(const char *folder, const char *pattern) {
    DIR *entries = pattern ? opendir(folder) : NULL;
    bool fits = false;
    for (const struct dirent *entry; entries && !fits && (entry = readdir(entries));)
        fits = *entry->d_name != '.' && site_writes_name(entry->d_name, pattern);
    if (entries)
        closedir(entries);
    return fits;
}

/* Whether the operand is one student's file or folder, as a glob selects them from a download. A
 * lone archive is not, because a download's own name may look like an entry's. */
static bool is_loose(const struct class *class, const char *operand, int count) {
    const bool folder = is_folder(operand);
    if (!folder && path_lua_suffix(operand))
        return true;
    char *name = name_of(operand);
    struct text entry = {0};
    text_printf(&entry, "%s%s", name, folder ? "/" : "");
    const bool may_be_entry =
        count > 1 || (folder && !has_fitting_entry(operand, class->name_pattern));
    const bool is_entry =
        may_be_entry && !class->one_student && site_writes_name(entry.bytes, class->name_pattern);
    text_free(&entry);
    free(name);
    return is_entry;
}

static void read_loose_files(struct class *class, char *const *operands, int count,
                             grade_error_handler *report) {
    json_t *named = json_object();
    struct error error;
    for (int i = 0; i < count; i++) {
        char *name = name_of(operands[i]);
        path_set_add(named, operands[i]);
        const bool loose = is_loose(class, operands[i], count);
        if (loose && is_folder(operands[i]))
            collect_named_folder(&class->uploads, operands[i], name);
        else if (loose && !collect_file(&class->uploads, operands[i], name, &error))
            report(&error);
        free(name);
    }
    struct listing listing = listing_open(&class->uploads, 0, class->uploads.count, "", 0);
    if (!assign_entries(class, &listing, site_choose(&listing, class->name_pattern), &error))
        report(&error);
    listing_close(&listing);
    for (size_t i = 0, loose = class->handins.count; i < loose; i++) {
        const struct handin *handin = &class->handins.items[i];
        if (handin->alone && !class->uploads.items[handin->upload].piped.bytes)
            add_modules(class, *handin, named);
    }
    json_decref(named);
}

void download_read(struct class *class, char *const *operands, int count,
                   grade_error_handler *report) {
    read_loose_files(class, operands, count, report);
    for (int i = 0; i < count; i++) {
        char *name = name_of(operands[i]);
        struct error error;
        if (!is_loose(class, operands[i], count) && !read_operand(class, operands[i], name, &error))
            report(&error);
        free(name);
    }
}
