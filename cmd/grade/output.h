/* Where game-grade sends each student's result, whether it was just made or is being merged. */
#pragma once

#include "cmd/grade/grade.h"
#include "grade/output/pages.h"
#include "grade/output/writers.h"

struct grade_output {
    struct forms forms;
    struct gradebook gradebook;
    struct pages pages;
};

void grade_warn(const char *sentence);

/* These end the tool if the output cannot be what was asked for. */
void grade_output_begin(struct grade_output *output, const struct grade_request *request,
                        const struct roster *roster, const json_t *heading, size_t count);
void grade_output_add(struct grade_output *output, const json_t *student);
void grade_output_end(struct grade_output *output);

/* For --list: who was matched to what. */
void grade_list(const struct class *class, int format);
