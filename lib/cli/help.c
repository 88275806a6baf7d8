/* The text of --help, generated from a tool's table of options. */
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
        printf("\nManual: man %s\n", cli_name());
    text_free(&examples);
}
