/* Shell completion scripts, generated from a tool's table of options. */
#pragma once

#include "cli/options.h"

void completion_write_bash(const struct cli_tool *tool, const struct cli_option *rows);
void completion_write_zsh(const struct cli_tool *tool, const struct cli_option *rows);
