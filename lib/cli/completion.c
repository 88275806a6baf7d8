/* Shell completion scripts, generated from a tool's table of options. */
#include <string.h>

#include "cli/cli.h"

/* Includes the synonyms that cli_canonical_choice accepts. */
static void print_choices(const char *const *choices) {
    for (size_t i = 0; choices[i]; i++)
        printf("%s%s%s", i ? " " : "", choices[i],
               strcmp(choices[i], "record") == 0 ? " rec records" : "");
}

/* Decided by the value's name in --help. A player may be a Lua file. */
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

/* Bash splits --name=value into three words, so the option may be two words back. */
void completion_write_bash(const struct cli_tool *tool, const struct cli_option *rows) {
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

/* The asterisk allows an option to be repeated. */
static void print_zsh_option(const struct cli_option *row, bool is_long) {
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

void completion_write_zsh(const struct cli_tool *tool, const struct cli_option *rows) {
    printf("#compdef %s\n_arguments -s \\\n", cli_name());
    for (; rows->name; rows++) {
        if (rows->letter)
            print_zsh_option(rows, false);
        print_zsh_option(rows, true);
    }
    if (tool->offers)
        printf("    '*:file:{((CURRENT == 2)) && compadd %s || _files}'", tool->offers);
    else if (tool->operands)
        printf("    '*:file:_files'");
    putchar('\n');
}
