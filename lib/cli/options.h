/* Each tool has one table of options, which drives parsing, --help and shell completion. */
#pragma once

#include "base/error.h"
#include "base/parse.h"
#include "base/text.h"

/* Where an option's value is stored and how it is parsed. See the constructors below. */
struct cli_value {
    bool (*parse)(const struct cli_value *value, const char *text, struct error *error);
    void *target;
    uint64_t min, max;
    double low, high;
    const char *const *choices;        /* --help lists them */
    const char *offers;                /* space-separated suggestions for completion */
    const void *data;                  /* for a tool's own parse function */
    bool *given;                       /* set when the option is used */
    const struct cli_option *included; /* see cli_include */
    enum { CLI_CUSTOM, CLI_FLAG, CLI_STRING, CLI_NUMBER, CLI_DECIMAL, CLI_SIZE, CLI_CHOICE } kind;
};

/* An abbreviation that matches several options selects the one from the oldest release, so that a
 * new option never breaks a script. */
enum cli_release { RELEASE_1_0, RELEASE_1_1 };

/* A table ends with {0}. --help, --version and --completion are added to every table. */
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
    const char *examples; /* one command per line */
    const char *offers;   /* suggestions for the first operand; may be NULL */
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
struct cli_value cli_choice(int *target, const char *const *choices); /* NULL-terminated */

/* These return `value` with its `given` or `offers` field set. */
struct cli_value cli_given(bool *given, struct cli_value value);
struct cli_value cli_suggesting(const struct text *words, struct cli_value value);

/* The tools' own word for a synonym or an American spelling: "record" for "rec", "colours" for
 * "colors". Any other word is unchanged. The result is valid until the next call. */
const char *cli_canonical_choice(const char *word);

/* A row that expands to all the rows of another table. */
struct cli_option cli_include(const struct cli_option *table);

/* A row that puts the rows after it, up to the next heading or the end of its table, under a
 * heading in --help. Groups with the same heading are merged. */
struct cli_option cli_heading(const char *heading);

/* Options that are the same in every tool. */
struct cli_option cli_jobs_option(uint64_t *jobs);
struct cli_option cli_output_option(const char **path);
struct cli_option cli_seed_option(uint64_t *seed, bool *given); /* defaults to a fresh seed */

/* Exits after --help, --version or bad usage. Every tool calls this first. */
struct cli_operands cli_parse(int argc, char **argv, const struct cli_tool *tool,
                              const struct cli_option *options);

/* What cli_parse prints for --help and --completion. `rows` includes no other table. */
void help_write(const struct cli_tool *tool, const struct cli_option *rows);
void completion_write_bash(const struct cli_tool *tool, const struct cli_option *rows);
void completion_write_zsh(const struct cli_tool *tool, const struct cli_option *rows);
