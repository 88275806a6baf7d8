/* One table of options in each tool feeds getopt_long, the range checks and --help. */
#pragma once

#include "base/error.h"
#include "base/parse.h"
#include "base/text.h"

/* Where an option's value goes, and how it is read. Make one with the functions below. */
struct cli_value {
    bool (*parse)(const struct cli_value *value, const char *text, struct error *error);
    void *target;
    uint64_t min, max;
    double low, high;
    const char *const *choices; /* --help lists them */
    const char *offers; /* words for completion, parted by spaces; others may be typed too */
    const void *data;   /* for a parse function of the tool's own */
    bool *given;        /* set when the option is used */
    const struct cli_option *more; /* see cli_include */
};

/* An abbreviation that matches several options selects the one from the oldest release, so that a
 * new option never breaks a script. */
enum cli_release { RELEASE_1_0, RELEASE_1_1 };

/* A table ends with {0}. --help, --version and --completion are in every one. */
struct cli_option {
    char letter; /* 0 for none */
    const char *name;
    const char *argument; /* its name in --help; NULL for a flag */
    const char *help;
    struct cli_value value;
    enum cli_release since; /* mark every option added after 1.0.0: `.since = RELEASE_1_1` */
    const char *heading;    /* see cli_heading */
};

struct cli_tool {
    const char *operands; /* as in the usage line: "[FILE...]"; NULL if it takes none */
    const char *summary;
    const char *examples; /* a command a line */
    const char *offers;   /* for completing the first word, as in a cli_value; may be NULL */
    bool lacks_manual;
};

struct cli_operands {
    char **words;
    int count;
};

struct cli_value cli_flag(bool *target);
struct cli_value cli_number(uint64_t *target, uint64_t min, uint64_t max);
struct cli_value cli_decimal(double *target, double low, double high);
struct cli_value cli_string(const char **target);
struct cli_value cli_size(struct size *target);
struct cli_value cli_choice(int *target, const char *const *choices); /* NULL-ended */
struct cli_value cli_given(bool *given, struct cli_value value);
struct cli_value cli_offering(const struct text *words, struct cli_value value);

/* A row that stands for all the rows of another table. */
struct cli_option cli_include(const struct cli_option *table);

/* A row that puts the rows after it, up to the next heading or the end of its table, under a
 * heading in --help. Groups with the same heading are merged. */
struct cli_option cli_heading(const char *heading);

/* The rows that read the same in every tool. */
struct cli_option cli_jobs_option(uint64_t *jobs);
struct cli_option cli_output_option(const char **path);
struct cli_option cli_seed_option(uint64_t *seed, bool *given); /* draws the default seed */

/* Exits after --help, --version or bad usage. Every tool calls this first. */
struct cli_operands cli_parse(int argc, char **argv, const struct cli_tool *tool,
                              const struct cli_option *options);
