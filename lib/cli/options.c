#include "cli/options.h"

#include <assert.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/rng.h"
#include "cli/cli.h"

enum { OPTIONS_MAX = 80, FIRST_LONG_CODE = 256 };

/* The starts of words, in American and in British spelling. */
static const char *const spellings[][2] = {
    {"color", "colour"},
    {"analyz", "analys"},
    {"center", "centre"},
};

const char *cli_canonical_choice(const char *word) {
    static char respelt[64];
    if (strcasecmp(word, "rec") == 0 || strcasecmp(word, "records") == 0)
        return "record";
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *rest = word;
        if (scan_phrase(&rest, spellings[i][0])) {
            snprintf(respelt, sizeof respelt, "%s%s", spellings[i][1], rest);
            return respelt;
        }
    }
    return word;
}

static bool parse_value(const struct cli_value *value, const char *text, struct error *error) {
    switch (value->kind) {
    case CLI_CUSTOM:
        return value->parse(value, text, error);
    case CLI_NUMBER:
        return parse_number(text, value->min, value->max, value->target, error);
    case CLI_DECIMAL:
        return parse_decimal(text, value->low, value->high, value->target, error);
    case CLI_SIZE:
        return parse_size(text, value->target, error);
    case CLI_CHOICE:
        return parse_choice(find_word(text, value->choices) >= 0 ? text
                                                                 : cli_canonical_choice(text),
                            value->choices, value->target, error);
    case CLI_FLAG:
        *(bool *)value->target = true;
        break;
    case CLI_STRING:
        *(const char **)value->target = text;
    }
    return true;
}

struct cli_value cli_flag(bool *target) {
    return (struct cli_value){.kind = CLI_FLAG, .target = target};
}

struct cli_value cli_number(uint64_t *target, uint64_t min, uint64_t max) {
    return (struct cli_value){.kind = CLI_NUMBER, .target = target, .min = min, .max = max};
}

struct cli_value cli_decimal(double *target, double low, double high) {
    return (struct cli_value){.kind = CLI_DECIMAL, .target = target, .low = low, .high = high};
}

struct cli_value cli_string(const char **target) {
    return (struct cli_value){.kind = CLI_STRING, .target = target};
}

struct cli_value cli_size(struct size *target) {
    return (struct cli_value){.kind = CLI_SIZE, .target = target};
}

struct cli_value cli_choice(int *target, const char *const *choices) {
    return (struct cli_value){.kind = CLI_CHOICE, .target = target, .choices = choices};
}

struct cli_value cli_given(bool *given, struct cli_value value) {
    value.given = given;
    return value;
}

struct cli_value cli_suggesting(const struct text *words, struct cli_value value) {
    value.offers = text_string(words);
    return value;
}

struct cli_option cli_include(const struct cli_option *table) {
    return (struct cli_option){.name = "", .value.included = table};
}

struct cli_option cli_heading(const char *heading) {
    return (struct cli_option){.name = "", .heading = heading};
}

struct cli_option cli_jobs_option(uint64_t *jobs) {
    return (struct cli_option){'j', "jobs", "N", "use N threads; the output does not depend on N",
                               cli_number(jobs, 1, POOL_THREADS_MAX)};
}

struct cli_option cli_output_option(const char **path) {
    return (struct cli_option){'o', "output", "FILE", "write to FILE, replacing it atomically",
                               cli_string(path)};
}

struct cli_option cli_seed_option(uint64_t *seed, bool *given) {
    *seed = rng_fresh_seed();
    return (struct cli_option){'s', "seed", "SEED", "seed the random numbers, to repeat a run",
                               cli_given(given, cli_number(seed, 0, UINT64_MAX))};
}

/* Appends a table's options to `rows`, each with its heading. Returns the new count. */
static int flatten(const struct cli_option *table, const char *heading, struct cli_option *rows,
                   int count) {
    for (; table->name; table++) {
        if (table->heading)
            heading = table->heading;
        if (table->value.included) {
            count = flatten(table->value.included, heading, rows, count);
        } else if (*table->name) {
            assert(count < OPTIONS_MAX);
            rows[count] = *table;
            rows[count++].heading = heading;
        }
    }
    return count;
}

/* `code` is what getopt_long returned: a letter, or FIRST_LONG_CODE plus the row's index. */
static const struct cli_option *find_option(const struct cli_option *rows, int code) {
    if (code >= FIRST_LONG_CODE)
        return &rows[code - FIRST_LONG_CODE];
    for (; code && rows->name; rows++)
        if (rows->letter == code)
            return rows;
    return NULL;
}

static _Noreturn void report_bad_option(const struct cli_option *rows, const char *word) {
    const struct cli_option *row = find_option(rows, optopt);
    if (row && row->argument)
        cli_usage_error("--%s needs a value: %s", row->name, row->argument);
    if (row)
        cli_usage_error("--%s takes no value", row->name);
    if (optopt)
        cli_usage_error("there is no option -%c", optopt);
    cli_usage_error("%s is not an option, or is short for more than one", word);
}

/* The index of the oldest option that starts with the prefix; -1 for none, or for a tie. */
static int oldest_match(const struct cli_option *rows, const char *prefix) {
    int oldest = -1;
    bool tied = false;
    for (int i = 0; rows[i].name; i++) {
        if (!starts_with(rows[i].name, prefix))
            continue;
        if (oldest < 0 || rows[i].since < rows[oldest].since) {
            oldest = i;
            tied = false;
        } else if (rows[i].since == rows[oldest].since) {
            tied = true;
        }
    }
    return tied ? -1 : oldest;
}

static struct option long_option(const struct cli_option *rows, int index, const char *name) {
    return (struct option){.name = duplicate_string(name),
                           .has_arg = rows[index].argument ? required_argument : no_argument,
                           .val = FIRST_LONG_CODE + index};
}

/* The table for getopt_long. It would refuse an abbreviation that matches several options, so each
 * abbreviation on the command line is listed as another name for its oldest match. */
static struct option *list_long_options(int argc, char **argv, const struct cli_option *rows) {
    struct option *list = allocate(OPTIONS_MAX + argc + 1, sizeof *list), *next = list;
    for (int i = 0; rows[i].name; i++)
        *next++ = long_option(rows, i, rows[i].name);
    for (int i = 1; i < argc; i++) {
        if (!starts_with(argv[i], "--"))
            continue;
        char *prefix = duplicate(argv[i] + 2, strcspn(argv[i] + 2, "="));
        int match = oldest_match(rows, prefix);
        if (match < 0)
            match = oldest_match(rows, cli_canonical_choice(prefix));
        if (match >= 0)
            *next++ = long_option(rows, match, prefix);
        free(prefix);
    }
    return list;
}

/* A command, as in "exec:python3 bot.py", may name files that the tool itself never opens. */
static void protect_named_files(const char *command) {
    struct error ignored; /* no output is open yet */
    for (char word[PATH_MAX]; scan_word(&command, ":'\"<;", word, sizeof word);)
        if (strcmp(word, "-") != 0)
            guard_input(word, &ignored);
}

static bool is_command(const char *word) {
    return starts_with(word, "exec:") || starts_with(word, "gtp:");
}

static void read_options(int argc, char **argv, const struct cli_option *rows) {
    struct option *long_options = list_long_options(argc, argv, rows);
    char letters[2 * OPTIONS_MAX + 2] = ":", *next_letter = letters + 1;
    for (int i = 0; rows[i].name; i++) {
        if (rows[i].letter)
            *next_letter++ = rows[i].letter;
        if (rows[i].letter && rows[i].argument)
            *next_letter++ = ':';
    }
    for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
        const struct cli_option *row = find_option(rows, code);
        struct error error;
        if (!row)
            report_bad_option(rows, argv[optind - 1]);
        if (!parse_value(&row->value, optarg, &error))
            cli_usage_error("--%s: %s", row->name, error.cause);
        if (row->argument && (is_command(optarg) || strcmp(row->argument, "COMMAND") == 0))
            protect_named_files(optarg);
        if (row->value.given)
            *row->value.given = true;
    }
    for (int i = optind; i < argc; i++)
        if (is_command(argv[i]))
            protect_named_files(argv[i]);
    for (const struct option *option = long_options; option->name; option++)
        free((char *)option->name);
    free(long_options);
}

struct cli_operands cli_parse(int argc, char **argv, const struct cli_tool *tool,
                              const struct cli_option *options) {
    enum { BASH, ZSH };
    static const char *const shells[] = {[BASH] = "bash", [ZSH] = "zsh", NULL};
    bool help = false, version = false;
    int shell = -1;
    const struct cli_option all[] = {
        cli_include(options),
        {'h', "help", NULL, "show this help", cli_flag(&help)},
        {0, "version", NULL, "show the version", cli_flag(&version)},
        {0, "completion", "SHELL", "print a completion script for a shell",
         cli_choice(&shell, shells)},
        {0},
    };
    struct cli_option rows[OPTIONS_MAX + 1] = {0};
    flatten(all, NULL, rows, 0);
    cli_start(argv[0]);
    read_options(argc, argv, rows);
    if (help)
        help_write(tool, rows);
    else if (version)
        printf("%s (Gamebox) %s\n", cli_name(), GAMEBOX_VERSION);
    else if (shell == BASH)
        completion_write_bash(tool, rows);
    else if (shell == ZSH)
        completion_write_zsh(tool, rows);
    if (help || version || shell >= 0)
        exit(cli_finish());
    if (!tool->operands && optind < argc)
        cli_usage_error("'%s' is not an option", argv[optind]);
    return (struct cli_operands){argv + optind, argc - optind};
}
