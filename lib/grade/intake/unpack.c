#include "grade/intake/unpack.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "grade/intake/file_names.h"
#include "grade/intake/paths.h"

bool submission_unpack(const struct submission *submission, const char *folder,
                       struct error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < submission->count; i++) {
        const struct submitted_file *file = &submission->files[i];
        struct text path = {0};
        text_printf(&path, "%s/%s", folder, file->name);
        char *parent = duplicate(path.bytes, path_base(path.bytes) - path.bytes);
        ok = make_folders(parent, error) &&
             write_file(path.bytes, file->bytes.bytes, file->bytes.length, error);
        if (ok && !path_lua_suffix(file->name))
            chmod(path.bytes, 0755); /* course sites drop the executable bit */
        free(parent);
        text_free(&path);
    }
    return ok;
}

void class_unpack(const struct class *class, const char *folder, grade_error_handler *report) {
    struct error error;
    error_set(&error, "%s already exists, so nothing was written", folder);
    if (access(folder, F_OK) == 0 || !make_folders(folder, &error)) {
        report(&error);
        return;
    }
    json_t *used_names = file_names_new_set();
    for (size_t i = 0; i < class->count; i++) {
        const struct student *student = &class->students[i];
        struct text name = file_names_unique(used_names, student->name, student->id), path = {0};
        struct submission submission;
        text_printf(&path, "%s/%s", folder, name.bytes);
        class_open_submission(class, student, &submission);
        if (submission.status == GRADE_UNGRADED)
            report(&submission.cause);
        else if (!submission_unpack(&submission, path.bytes, &error))
            report(&error);
        submission_free(&submission);
        text_free(&name);
        text_free(&path);
    }
    json_decref(used_names);
}
