/* Writes a run's results in the requested format, one student at a time. */
#pragma once

#include "grade/output/gradebook.h"

enum grade_format {
    GRADES_TABLE,
    GRADES_CSV,
    GRADES_JSON,
    GRADES_TAP,
    GRADES_GRADESCOPE,
    GRADES_CANVAS,
    GRADES_MOODLE,
    GRADES_RECORD,
};
extern const char *const grade_formats[];

/* `count` students will follow. The writer closes `gradebook`, which Canvas and Moodle need. */
struct grade_writer *grade_writer_open(enum grade_format format, const json_t *header, size_t count,
                                       struct gradebook *gradebook, FILE *out);
/* `index` is as for gradebook_add. */
void grade_writer_add(struct grade_writer *writer, size_t index, const json_t *student);
void grade_writer_close(struct grade_writer *writer);
