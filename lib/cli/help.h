/* What a tool says of itself, made from its table of options. */
#pragma once

#include "cli/options.h"

void help_write(const struct cli_tool *tool, const struct cli_option *rows);

enum shell { SHELL_BASH, SHELL_ZSH };
extern const char *const help_shells[];

void help_write_completion(enum shell shell, const struct cli_tool *tool,
                           const struct cli_option *rows);
