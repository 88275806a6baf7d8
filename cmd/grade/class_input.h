/* How a tool takes in a class: the options, and the steps from the submissions to a list of
 * students with their roster rows, names and teams. game-grade and game-match share it. */
#pragma once

#include "cli/options.h"
#include "grade/intake/class.h"
#include "grade/intake/roster/roster.h"

enum { CLASS_OPTIONS_MAX = 8 };

/* The values of a repeated option. */
struct word_list {
    const char **words;
    size_t count, capacity;
};

struct class_input {
    /* From the options; each may be NULL. */
    const char *roster_path, *id_column, *group_column, *pattern, *teams_path;

    /* The tool may set these. */
    struct word_list adjust_paths, selected;
    bool fills_roster; /* so it is an error if no submission matches the roster */
    bool lists_files;  /* so skipped files need no note */

    bool has_selection; /* only the students with is_selected are to be written */
    struct roster roster;
    struct cli_option options[CLASS_OPTIONS_MAX];
};

/* A row for the tool's table of options. `roster_since` is when the tool gained --roster. */
struct cli_option class_input_options(struct class_input *input, enum cli_release roster_since);

/* Checks the options, and reads the files that they name. Exits on an error. */
void class_input_open(struct class_input *input);

/* Reads the submissions, and adds the students who handed in nothing. Exits on an error. */
void class_input_read(struct class_input *input, struct cli_operands submissions,
                      struct class *class);

/* The steps after the reading, for a class that comes from earlier results: matches the roster, and
 * reads the teams and adjustments. Exits on an error. */
void class_input_settle(struct class_input *input, struct class *class, bool adds_absent);

void class_input_free(struct class_input *input); /* after the class's last use */
