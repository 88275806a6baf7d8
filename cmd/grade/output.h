/* The outputs of game-grade: results, whether newly graded or merged, and the --list table. */
#pragma once

#include "cmd/grade/class_input.h"
#include "grade/output/pages.h"
#include "grade/output/writers.h"

struct grade_output {
    int format; /* an enum grade_format */
    const char *path, *html, *feedback, *column;
    double out_of; /* 0 if it is not given */
    const struct class_input *input;

    /* Set by grade_output_begin. */
    struct grade_writer *writer;
    struct pages *pages;
};

/* Exits if the results of `count` students cannot be written as requested. */
void grade_output_begin(struct grade_output *output, const json_t *header, size_t count);
/* `index` is the student's place in the class. */
void grade_output_add(struct grade_output *output, size_t index, const json_t *student);
void grade_output_end(struct grade_output *output);

/* Writes which files were assigned to which student. `header` holds the options for finishing. */
void grade_output_list(const struct grade_output *output, const json_t *header,
                       const struct class *class);
