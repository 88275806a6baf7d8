#include "cli/help.h"

#include <string.h>

#include "base/text.h"
#include "cli/cli.h"

enum { HELP_COLUMN = 28, PAGE_WIDTH = 79 };

/* Goes on from column `indent`, and breaks lines between words. */
static void print_wrapped(const char *words, int indent) {
    for (int column = indent; *words; words += *words == ' ') {
        const int length = (int)strcspn(words, " ");
        if (column > indent && column + 1 + length > PAGE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, words);
        words += length;
    }
    putchar('\n');
}

static void print_option(const struct cli_option *row) {
    int column = row->letter ? printf("  -%c, ", row->letter) : printf("      ");
    column += printf("--%s", row->name);
    if (row->argument)
        column += printf(" %s", row->argument);
    if (column + 2 > HELP_COLUMN)
        printf("\n%*s", HELP_COLUMN, "");
    else
        printf("%*s", HELP_COLUMN - column, "");
    struct text help = {0};
    text_add(&help, row->help);
    if (row->value.choices) {
        text_add(&help, ": ");
        text_add_choices(&help, row->value.choices);
    }
    print_wrapped(text_string(&help), HELP_COLUMN);
    text_free(&help);
}

void help_write(const struct cli_tool *tool, const struct cli_option *rows) {
    printf("Usage: %s [OPTION...]%s%s\n", cli_name(), tool->operands ? " " : "",
           tool->operands ? tool->operands : "");
    print_wrapped(tool->summary, 0);
    puts("\nOptions:");
    for (; rows->name; rows++)
        print_option(rows);
    struct text examples = {0};
    text_add_indented(&examples, "  ", tool->examples);
    printf("\nExamples:\n%s\nThe manual: man %s\n", text_string(&examples), cli_name());
    text_free(&examples);
}

const char *const help_shells[] = {"bash", "zsh", NULL};

static void print_choices(const char *const *choices) {
    for (size_t i = 0; choices[i]; i++)
        printf("%s%s", i ? " " : "", choices[i]);
}

/* Where no word fits, bash falls back on file names. */
static void write_bash(const struct cli_option *rows) {
    printf("_%s() {\n    local words=\n    case $3 in\n", cli_name());
    for (const struct cli_option *row = rows; row->name; row++) {
        if (!row->value.choices)
            continue;
        printf(row->letter ? "    --%s | -%c) words='" : "    --%s) words='", row->name,
               row->letter);
        print_choices(row->value.choices);
        puts("' ;;");
    }
    printf("    *) [[ $2 == -* ]] && words='");
    for (const struct cli_option *row = rows; row->name; row++)
        printf("%s--%s", row == rows ? "" : " ", row->name);
    printf("' ;;\n    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
           "complete -o default -F _%s %s\n",
           cli_name(), cli_name());
}

static void print_zsh_spelling(const struct cli_option *row, bool is_long) {
    if (is_long)
        printf("    '--%s%s[", row->name, row->argument ? "=" : "");
    else
        printf("    '-%c%s[", row->letter, row->argument ? "+" : "");
    for (const char *at = row->help; *at; at++)
        printf(*at == '\'' ? "'\\'%c" : strchr("[]\\", *at) ? "\\%c" : "%c", *at);
    printf("]%s", !row->argument ? "" : row->value.choices ? ":value:(" : ":value:_files");
    if (row->value.choices)
        print_choices(row->value.choices);
    printf("%s' \\\n", row->value.choices ? ")" : "");
}

static void write_zsh(const struct cli_option *rows) {
    printf("#compdef %s\n_arguments -s \\\n", cli_name());
    for (; rows->name; rows++) {
        if (rows->letter)
            print_zsh_spelling(rows, false);
        print_zsh_spelling(rows, true);
    }
    puts("    '*:file:_files'");
}

void help_write_completion(enum shell shell, const struct cli_option *rows) {
    (shell == SHELL_BASH ? write_bash : write_zsh)(rows);
}
