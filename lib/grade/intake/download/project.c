#include "grade/intake/download/project.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/intake/modules.h"
#include "grade/intake/paths.h"

enum { PROJECT_FILES_MAX = 64 };

static bool is_named_as_player(const struct class *class, const char *path) {
    char *name = submission_file_name(path);
    const char *pattern = class->player_pattern;
    const bool matches = pattern && fnmatch(pattern, name, FNM_CASEFOLD) == 0;
    free(name);
    return matches;
}

/* Finds the uploads that are code, other than a handout, and outlines those that are Lua. Returns
 * false if there are too many, or there is an archive. */
static bool read_project(const struct listing *listing, struct submission *project,
                         size_t *uploads) {
    double spare_seconds = OUTLINE_SPARE_SECONDS;
    for (size_t i = listing->first; i < listing->end; i++) {
        const char *path = listing_path(listing, i);
        const struct upload *upload = &listing->uploads->items[i];
        const bool is_lua = path_lua_suffix(path);
        if (upload->state != UPLOAD_LISTED)
            continue;
        if (upload_is_archive(upload) || project->count == PROJECT_FILES_MAX)
            return false;
        if (!is_lua && (!listing->uploads->any_language || path_is_auxiliary(path)))
            continue;
        struct text bytes = {0};
        struct error ignored; /* it is reported when the file is copied */
        if (is_lua)
            uploads_extract(listing->uploads, i, SCRIPT_FILE_MAX, &bytes, &ignored);
        if (!looks_like_rubric(text_string(&bytes))) {
            uploads[project->count] = i;
            project->files[project->count++] = (struct submitted_file){
                .name = submission_file_name(path),
                .outline = outline_read(text_string(&bytes), bytes.length, &spare_seconds)};
        }
        text_free(&bytes);
    }
    return true;
}

bool listing_is_one_project(const struct class *class, const struct listing *listing) {
    size_t uploads[PROJECT_FILES_MAX], players = 0;
    struct submission project = {.files = allocate(PROJECT_FILES_MAX, sizeof *project.files)};
    bool is_one = read_project(listing, &project, uploads);
    modules_mark_required(project.files, project.count, true);
    const char *likely_player = NULL;
    for (size_t i = 0; i < project.count; i++) {
        const struct submitted_file *file = &project.files[i];
        const char *path = listing_path(listing, uploads[i]);
        const bool is_top = !strchr(path, '/'), is_named = is_named_as_player(class, path);
        if (is_top && is_named)
            likely_player = path;
        if (file->required && !outline_defines(&file->outline, class->functions))
            continue;
        players++;
        is_one &= is_top && (project.count > 1 || is_named);
    }
    is_one &= players == 1;
    if (!is_one && likely_player && class->warn)
        class->warn("%.*s is read as a class; if it is one student's work, give --one",
                    (int)listing->prefix - 1, listing->folder);
    submission_free(&project);
    return is_one;
}
