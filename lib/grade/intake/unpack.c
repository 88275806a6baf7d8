#include "grade/intake/unpack.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "grade/intake/file_names.h"
#include "grade/intake/paths.h"

bool submission_unpack(const struct submission *submission, const char *folder,
                       struct error *error) {
    bool good = true;
    for (size_t i = 0; good && i < submission->count; i++) {
        const struct submitted_file *file = &submission->files[i];
        struct text path = {0};
        text_printf(&path, "%s/%s", folder, file->name);
        char *parent = duplicate(path.bytes, path_base(path.bytes) - path.bytes);
        good = make_folders(parent, error) &&
               write_file(path.bytes, file->bytes.bytes, file->bytes.length, error);
        if (good && !path_lua_ending(file->name))
            chmod(path.bytes, 0755); /* course sites lose the mark of a program */
        free(parent);
        text_free(&path);
    }
    return good;
}

static bool make_new_folder(const char *folder, struct error *error) {
    return access(folder, F_OK) == 0
               ? fail(error, "%s is there already, so nothing was written", folder)
               : make_folders(folder, error);
}

void class_unpack(const struct class *class, const char *folder,
                  void (*complain)(const struct error *error)) {
    struct error error;
    if (!make_new_folder(folder, &error)) {
        complain(&error);
        return;
    }
    json_t *taken = stems_open();
    for (size_t i = 0; i < class->count; i++) {
        const struct student *student = &class->students[i];
        struct text stem = {0}, path = {0};
        struct submission submission;
        stems_take(taken, student->name, student->id, &stem);
        text_printf(&path, "%s/%s", folder, stem.bytes);
        class_open_submission(class, student, &submission);
        if (submission.status == GRADE_UNGRADED)
            complain(&submission.cause);
        else if (!submission_unpack(&submission, path.bytes, &error))
            complain(&error);
        submission_free(&submission);
        text_free(&stem);
        text_free(&path);
    }
    json_decref(taken);
}
