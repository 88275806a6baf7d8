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
