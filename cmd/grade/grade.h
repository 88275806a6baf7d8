/* The body of game-grade. */
#pragma once

#include "cli/options.h"
#include "grade/run/results.h"

/* What the command line asked for. */
struct grade_request {
    const char *rubric, *only, *roster, *column, *output, *html, *resume, *starter, *unpack,
        *command;
    int format;
    uint64_t seed, jobs, cpu_seconds;
    struct shard shard; /* {0} for the whole class */
    bool format_given, one, list, handout, merge, reveal, trust;
    bool grading_option_given; /* one that --merge could not honour */
    struct cli_operands operands;
};

struct cli_value grade_shard_value(struct shard *shard);

int grade_main(struct grade_request *request);
