#include "grade/intake/class.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/rng.h"
#include "grade/intake/download/download.h"
#include "grade/intake/modules.h"
#include "grade/intake/paths.h"
#include "grade/intake/roster/roster.h"

void class_exclude(struct class *class, const char *path) {
    if (!class->uploads.excluded)
        class->uploads.excluded = json_object();
    path_set_add(class->uploads.excluded, path);
}

void class_withhold(struct class *class, const char *path) {
    if (!class->uploads.secret)
        class->uploads.secret = json_object();
    path_set_add(class->uploads.secret, path);
    json_t *modules = modules_find_on_disk(path, NULL, class->functions);
    const char *name;
    const json_t *module;
    json_object_foreach(modules, name, module) {
        path_set_add(class->uploads.secret, json_string_value(module));
    }
    json_decref(modules);
}

static int compare_handins(const void *left, const void *right) {
    const struct handin *a = left, *b = right;
    const int order = strcmp(a->owner, b->owner);
    return order ? order : (a->upload > b->upload) - (a->upload < b->upload);
}

struct student *class_add_student(struct class *class, const char *name, const char *id) {
    class->students =
        reserve(class->students, &class->capacity, class->count + 1, sizeof *class->students);
    class->students[class->count] = (struct student){.name = printable_copy(name),
                                                     .id = printable_copy(id),
                                                     .site = "",
                                                     .lateness.time = "",
                                                     .is_empty = true};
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
            student->site = handin->site;
        }
        student->handin_count++;
        student->lateness.days |= handin->late;
    }
}

static void plan_student(struct class *class, struct student *student) {
    const uint64_t attempt =
        submission_plan(&class->uploads, student->handins, student->handin_count);
    for (size_t i = 0; i < student->handin_count; i++) {
        const struct handin *handin = &student->handins[i];
        if (handin->attempt == attempt)
            student->lateness.time = handin->time;
        student->is_empty &= !upload_is_file(&class->uploads.items[handin->upload]);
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
                printable_copy(upload_origin(&class->uploads.items[students[i].handins->upload]));
        }
    }
}

void class_read(struct class *class, char *const *operands, int count,
                grade_error_handler *report) {
    download_read(class, operands, count, report);
    group_handins(class);
    for (size_t i = 0; i < class->count; i++)
        plan_student(class, &class->students[i]);
    uploads_copy(&class->uploads);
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

const char *student_roster_name(const struct student *student) {
    return student->enrolment && !student->is_group ? student->enrolment->name : student->group;
}

char *student_display_name(const struct student *student) {
    const char *name = student_roster_name(student);
    return printable_copy(name ? name : student->name);
}

void class_open_submission(const struct class *class, const struct student *student,
                           struct submission *submission) {
    submission_open(submission, &class->uploads, student->handins, student->handin_count,
                    class->player_pattern, class->functions);
}

uint64_t class_hash_student(const struct class *class, const struct student *student) {
    uint64_t hash = hash_bytes(0, student->name, strlen(student->name));
    hash = hash_bytes(hash, student->id, strlen(student->id));
    hash = hash_bytes(hash, student->site, strlen(student->site));
    for (size_t i = 0; i < student->handin_count; i++) {
        const struct handin *handin = &student->handins[i];
        const struct upload *upload = &class->uploads.items[handin->upload];
        hash = hash_bytes(mix64(hash + upload->state) ^ upload->hash, handin->file,
                          strlen(handin->file));
        hash = mix64(mix64(hash + handin->attempt) + handin->order);
        hash = mix64(hash + 2 * upload->length + upload->is_secret);
    }
    return hash;
}

void class_free(struct class *class) {
    for (size_t i = 0; i < class->count; i++) {
        free(class->students[i].name);
        free(class->students[i].id);
        free(class->students[i].team);
        json_decref(class->students[i].adjustment);
        json_decref(class->students[i].result);
    }
    free(class->students);
    json_decref(class->functions);
    handins_free(&class->handins);
    uploads_free(&class->uploads);
}
