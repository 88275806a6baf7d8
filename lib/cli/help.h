/* The text of --help, generated from a tool's table of options. */
#pragma once

#include "cli/options.h"

void help_write(const struct cli_tool *tool, const struct cli_option *rows);
