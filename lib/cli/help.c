#include "cli/help.h"

#include <string.h>

#include "base/unicode.h"
#include "cli/cli.h"

enum { HELP_COLUMN = 28, PAGE_WIDTH = 79 };

/* Prints a paragraph, given that the cursor is already at column `indent`. */
static void print_wrapped(const char *paragraph, int indent) {
    struct text wrapped = {0};
    unicode_wrap(&wrapped, paragraph, PAGE_WIDTH - indent, indent);
    puts(text_string(&wrapped));
    text_free(&wrapped);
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

static bool same_group(const struct cli_option *a, const struct cli_option *b) {
    return a->heading && b->heading ? strcmp(a->heading, b->heading) == 0
                                    : a->heading == b->heading;
}

/* Prints the groups in the order of their first options. */
static void print_groups(const struct cli_option *rows) {
    for (const struct cli_option *row = rows; row->name; row++) {
        const struct cli_option *first = rows;
        while (!same_group(first, row))
            first++;
        if (first != row)
            continue;
        if (row->heading)
            printf("\n%s:\n", row->heading);
        else
            puts(row == rows ? "\nOptions:" : "\nOther options:");
        for (const struct cli_option *member = row; member->name; member++)
            if (same_group(member, row))
                print_option(member);
    }
}

void help_write(const struct cli_tool *tool, const struct cli_option *rows) {
    printf("Usage: %s [OPTION...]%s%s\n", cli_name(), tool->operands ? " " : "",
           tool->operands ? tool->operands : "");
    print_wrapped(tool->summary, 0);
    print_groups(rows);
    struct text examples = {0};
    text_add_indented(&examples, "  ", tool->examples);
    printf("\nExamples:\n%s", text_string(&examples));
    if (!tool->lacks_manual)
        printf("\nThe manual: man %s\n", cli_name());
    text_free(&examples);
}

const char *const help_shells[] = {"bash", "zsh", NULL};

static void print_choices(const char *const *choices) {
    for (size_t i = 0; choices[i]; i++)
        printf("%s%s", i ? " " : "", choices[i]);
}

/* Told by the name that --help gives the value. A player may be a Lua file. */
static bool takes_file(const struct cli_option *row) {
    return strstr(row->argument, "FILE") || strstr(row->argument, "DIR") ||
           strstr(row->argument, "PLAYER");
}

static void print_bash_case(const struct cli_option *row) {
    printf("    --%s", row->name);
    if (row->letter)
        printf(" | -%c", row->letter);
    if (row->value.choices) {
        printf(") words='");
        print_choices(row->value.choices);
        puts("' ;;");
    } else if (row->value.offers) {
        printf(") words='%s'%s ;;\n", row->value.offers,
               takes_file(row) ? " files=-f; compopt -o filenames" : "");
    } else {
        puts(takes_file(row) ? ") compopt -o default ;;" : ") ;;");
    }
}

/* Bash splits --name=value into three words, so the option may lie two words back. */
static void write_bash(const struct cli_tool *tool, const struct cli_option *rows) {
    printf("_%s() {\n"
           "    local option=$3 words= files=\n"
           "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    case $option in\n",
           cli_name());
    for (const struct cli_option *row = rows; row->name; row++)
        if (row->argument)
            print_bash_case(row);
    puts("    *)");
    if (tool->offers)
        printf("        ((COMP_CWORD == 1)) && words='%s'\n", tool->offers);
    if (tool->operands)
        puts("        compopt -o default");
    printf("        [[ $2 == -* ]] && words='");
    for (const struct cli_option *row = rows; row->name; row++)
        printf("%s--%s", row == rows ? "" : " ", row->name);
    printf("' ;;\n"
           "    esac\n"
           "    mapfile -t COMPREPLY < <(compgen $files -W \"$words\" -- \"$2\")\n"
           "}\n"
           "complete -F _%s %s\n",
           cli_name(), cli_name());
}

static void print_zsh_value(const struct cli_option *row) {
    printf(":%s:", row->argument);
    if (row->value.choices) {
        putchar('(');
        print_choices(row->value.choices);
        putchar(')');
    } else if (row->value.offers) {
        printf("{compadd %s%s}", row->value.offers, takes_file(row) ? "; _files" : "");
    } else {
        printf(takes_file(row) ? "_files" : " ");
    }
}

/* The star lets an option be given again. */
static void print_zsh_spelling(const struct cli_option *row, bool is_long) {
    if (is_long)
        printf("    '*--%s%s[", row->name, row->argument ? "=" : "");
    else
        printf("    '*-%c%s[", row->letter, row->argument ? "+" : "");
    for (const char *at = row->help; *at; at++) {
        if (*at == '\'')
            printf("'\\''");
        else
            printf(strchr("[]\\", *at) ? "\\%c" : "%c", *at);
    }
    putchar(']');
    if (row->argument)
        print_zsh_value(row);
    puts("' \\");
}

static void write_zsh(const struct cli_tool *tool, const struct cli_option *rows) {
    printf("#compdef %s\n_arguments -s \\\n", cli_name());
    for (; rows->name; rows++) {
        if (rows->letter)
            print_zsh_spelling(rows, false);
        print_zsh_spelling(rows, true);
    }
    if (tool->offers)
        printf("    '*:file:{((CURRENT == 2)) && compadd %s || _files}'", tool->offers);
    else if (tool->operands)
        printf("    '*:file:_files'");
    putchar('\n');
}

void help_write_completion(enum shell shell, const struct cli_tool *tool,
                           const struct cli_option *rows) {
    (shell == SHELL_BASH ? write_bash : write_zsh)(tool, rows);
}
