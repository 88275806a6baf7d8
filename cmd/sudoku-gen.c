#include <ctype.h>

#include "base/memory.h"
#include "base/pool.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cmd/sudoku/arguments.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/generate.h"

static const struct cli_tool tool = {
    .summary = "Generate Sudoku puzzles that have exactly one solution.",
    .examples = "sudoku-gen -n 6 -d hard | sudoku-show -o sheet.pdf\n"
                "sudoku-gen --technique x-wing --symmetry rotate180\n"
                "sudoku-gen -n 1000 --rating 3.2-4.4 --minimal -j 2\n"
                "sudoku-gen -n 4 -d easy,medium --givens 36-40\n"
                "sudoku-gen -z 16 -d easy -f grid"};

static const char *const formats[] = {SUDOKU_FORMAT_NAMES, NULL};

struct generator_run {
    struct sudoku_request request;
    uint64_t count, seed;
    uint64_t written, total; /* over all the levels */
    uint64_t next, end;      /* the indexes of the puzzles still to start */
    int format;
    bool shows_progress, failed;
};

struct job {
    uint64_t index;
    bool generated;
    struct text text;
    struct error error;
};

static bool begin_puzzle(void *context, void *slot) {
    struct generator_run *run = context;
    if (run->next == run->end)
        return false;
    ((struct job *)slot)->index = run->next++;
    return true;
}

/* Each level and each range of givens has its own streams, so that puzzles made from one seed do
 * not share solutions. A puzzle's stream depends neither on -n and -j nor on the other levels. */
static struct rng stream_of(const struct generator_run *run, uint64_t index) {
    const struct sudoku_request *request = &run->request;
    const uint64_t level = request->rating.max ? sudoku_level_of(request->rating.min) : SUDOKU_HARD;
    const uint64_t givens = request->givens.min << 10 | request->givens.max;
    return rng_stream(run->seed, (givens << 2 | (level ^ SUDOKU_HARD)) << 32 | index);
}

static void generate_puzzle(void *context, void *slot) {
    const struct generator_run *run = context;
    struct job *job = slot;
    struct rng rng = stream_of(run, job->index);
    struct sudoku puzzle;
    job->generated = sudoku_generate(&run->request, &rng, &puzzle, &job->error);
    text_truncate(&job->text, 0);
    if (job->generated)
        sudoku_write(&puzzle, run->format, &job->text);
}

static bool write_puzzle(void *context, void *slot) {
    struct generator_run *run = context;
    const struct job *job = slot;
    run->failed = !job->generated;
    if (run->failed) {
        progress_clear();
        cli_error(&job->error);
        return false;
    }
    if (!cli_begin_item())
        fputs(sudoku_format_gap(run->format), stdout);
    text_write(&job->text, stdout);
    if (run->shows_progress)
        progress_bar(++run->written, run->total, "puzzles");
    return fflush(stdout) == 0;
}

static void free_job(void *slot) {
    text_free(&((struct job *)slot)->text);
}

/* Once the first puzzle proves that the request can be met, the rest have no work budget. */
static void generate_level(struct generator_run *run, const struct sudoku_request *request,
                           int jobs) {
    const struct pipeline pipeline = {.job_size = sizeof(struct job),
                                      .context = run,
                                      .produce = begin_puzzle,
                                      .work = generate_puzzle,
                                      .consume = write_puzzle,
                                      .release = free_job};
    run->request = *request;
    run->next = 0;
    run->end = 1;
    pool_run(&pipeline, 1);
    run->end = run->count;
    run->request.patience = UINT32_MAX;
    if (!run->failed)
        pool_run(&pipeline, jobs);
    progress_clear();
}

static bool scan_rating(const char **cursor, int *tenths) {
    uint64_t whole;
    if (!scan_number(cursor, 99, &whole))
        return false;
    *tenths = (int)whole * 10;
    if (**cursor == '.' && isdigit((unsigned char)(*cursor)[1])) {
        *tenths += (*cursor)[1] - '0';
        *cursor += 2;
    }
    return true;
}

/* Parses "3.2-4.4", "7-", "-2.3" or "5.6". */
static bool parse_range(const struct cli_value *value, const char *text, struct error *error) {
    struct sudoku_range range = {.min = 0, .max = SUDOKU_RATING_MAX};
    const char *cursor = text;
    bool has_number = scan_rating(&cursor, &range.min);
    if (scan_phrase(&cursor, "-") || scan_phrase(&cursor, "..") || scan_phrase(&cursor, ":"))
        has_number |= scan_rating(&cursor, &range.max);
    else if (!scan_phrase(&cursor, "+"))
        range.max = range.min;
    range.max = MIN(range.max, SUDOKU_RATING_MAX);
    if (!has_number || *skip_space(cursor) || range.min > range.max || range.max == 0)
        return fail(error, "'%s' is not a range within 1.0 to 11.9, such as 3.2-4.4, 7- or 5.6",
                    text);
    *(struct sudoku_range *)value->target = range;
    return true;
}

/* Parses "30-35", "40", "45-" or "-24". */
static bool parse_givens(const struct cli_value *value, const char *text, struct error *error) {
    const char *cursor = text;
    uint64_t min = 0, max = 0;
    scan_number(&cursor, SUDOKU_CELLS_MAX, &min);
    bool has_max = true;
    if (scan_phrase(&cursor, "-") || scan_phrase(&cursor, "..") || scan_phrase(&cursor, ":"))
        has_max = scan_number(&cursor, SUDOKU_CELLS_MAX, &max);
    else if (scan_phrase(&cursor, "+"))
        has_max = false;
    else
        max = min;
    if (*skip_space(cursor) || (has_max ? max == 0 || min > max : min == 0))
        return fail(error, "'%s' is not a number of givens or a range, such as 40, 30-35 or -24",
                    text);
    *(struct sudoku_range *)value->target = (struct sudoku_range){.min = min, .max = max};
    return true;
}

struct level_list {
    int count, levels[SUDOKU_LEVELS];
};

static bool parse_levels(const struct cli_value *value, const char *text, struct error *error) {
    struct level_list list = {0};
    uint32_t named = 0;
    for (char word[32] = ""; scan_word(&text, ",", word, sizeof word) || list.count == 0;) {
        int level;
        if (!parse_choice(word, sudoku_levels, &level, error))
            return false;
        if (set_has(named, level))
            return fail(error, "%s is named twice: -n sets how many of each level", word);
        named |= set_of(level);
        list.levels[list.count++] = level;
    }
    *(struct level_list *)value->target = list;
    return true;
}

static void restrict_to_level(struct sudoku_range *range, int level) {
    const struct sudoku_range allowed = sudoku_level_range(level);
    if (range->max && (range->min > allowed.max || range->max < allowed.min))
        cli_usage_error("%s puzzles rate from %.1f to %.1f, which is outside --rating",
                        sudoku_levels[level], allowed.min / 10.0, allowed.max / 10.0);
    range->min = MAX(range->min, allowed.min);
    range->max = range->max ? MIN(range->max, allowed.max) : allowed.max;
}

/* Makes a request for each level, and exits if any is impossible. Returns how many there are. */
static int plan_levels(const struct sudoku_request *common, const struct level_list *list,
                       struct sudoku_request requests[SUDOKU_LEVELS]) {
    const int count = MAX(list->count, 1);
    for (int i = 0; i < count; i++) {
        struct error error;
        requests[i] = *common;
        if (list->count)
            restrict_to_level(&requests[i].rating, list->levels[i]);
        if (!sudoku_check_request(&requests[i], &error))
            cli_die(&error);
    }
    return count;
}

int main(int argc, char **argv) {
    struct generator_run run = {.request.side = SUDOKU_CLASSIC_SIDE, .count = 1, .format = -1};
    struct sudoku_request *request = &run.request;
    struct level_list list = {0};
    int symmetry = SUDOKU_ASYMMETRIC;
    uint64_t jobs = 1, patience = 1;
    bool has_seed = false;
    const char *output = NULL;
    const struct cli_value rating = {.parse = parse_range, .target = &request->rating};
    const struct cli_value givens = {.parse = parse_givens, .target = &request->givens};
    const struct cli_value levels = {
        .parse = parse_levels, .target = &list, .choices = sudoku_levels};
    const struct cli_option options[] = {
        {'n', "count", "N", "write N puzzles, of each level",
         cli_number(&run.count, 1, UINT32_MAX)},
        {'f', "format", "FORMAT", "the output format", cli_choice(&run.format, formats)},
        cli_output_option(&output),
        cli_seed_option(&run.seed, &has_seed),
        cli_jobs_option(&jobs),
        cli_heading("Puzzle options"),
        cli_sudoku_size_option(&request->side, "4, 6, 9 (the default), 12, 16 or 25"),
        {'d', "difficulty", "LEVELS", "one level of difficulty, or several with commas", levels},
        {0, "givens", "RANGE", "the number of givens, such as 40 or 30-35", givens,
         .since = RELEASE_1_1},
        {0, "rating", "RANGE", "the range of ratings, such as 3.2-4.4, 7- or 5.6", rating},
        {0, "technique", "NAME", "require this technique, such as x-wing",
         cli_sudoku_techniques(&request->techniques)},
        {0, "symmetry", "KIND", "place the givens with this symmetry",
         cli_choice(&symmetry, sudoku_symmetries)},
        {0, "minimal", NULL, "leave no redundant given", cli_flag(&request->minimal)},
        {0, "patience", "N", "search N times as long before giving up",
         cli_number(&patience, 1, 1000000)},
        {0},
    };
    cli_parse(argc, argv, &tool, options);
    request->symmetry = symmetry;
    request->patience = patience;
    struct sudoku_request requests[SUDOKU_LEVELS];
    const int level_count = plan_levels(request, &list, requests);
    run.total = run.count * level_count;
    if (run.format < 0) {
        file_name_refuse_picture(output, "sudoku-show");
        run.format = file_name_format(output, formats, SUDOKU_FORMAT_LINE);
    }

    cli_print_seed(run.seed, has_seed);
    cli_redirect(output);
    run.shows_progress = ftell(stdout) >= 0; /* only when the puzzles go to a file */
    for (int i = 0; i < level_count && !run.failed && !ferror(stdout); i++)
        generate_level(&run, &requests[i], (int)jobs);
    return cli_finish();
}
