#include "cmd/grade/calibrate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/pool.h"
#include "cli/cli.h"
#include "cli/progress.h"

/* The fractions of the maximum above which a deviation or a stub's grade gets a warning. */
#define DEVIATION_MAX 0.03
#define STUB_GRADE_MAX 0.35

static const char first_move[] = "function move(game) return game:moves()[1] end";
/* The built-in `random` would mirror a `random` opponent, and win exactly one game of each pair. */
static const char random_move[] =
    "function move(game) local moves = game:moves() return moves[math.random(#moves)] end";

/* A game need not have them all. `expert` is left out, because it takes seconds for one game. */
static const struct rung {
    const char *name, *source; /* built in, unless it has Lua source */
    bool is_stub;
    bool is_slow;
} ladder[] = {
    {"first-move", .source = first_move, .is_stub = true},
    {"random", .source = random_move, .is_stub = true},
    {"greedy"},
    {"beginner"},
    {"intermediate"},
    {"advanced", .is_slow = true},
};

/* A player, and sums over its grades so far. */
struct entrant {
    const struct student *student; /* NULL for a rung of the ladder */
    struct student_code code;
    struct script script;
    bool is_stub;
    double sum, squares, lowest, highest, margins, steps, seconds;
    json_t *worst; /* the first result with a fault, or else any result */
};

struct calibration {
    struct grader grader;
    struct rubric *rubrics; /* one for each seed */
    struct entrant *entrants;
    size_t seeds, count, next, done;
};

struct grading_job {
    struct entrant *entrant;
    const struct rubric *rubric;
    json_t *result;
    double seconds;
};

static void add_ladder(struct calibration *calibration, const struct game *game) {
    for (const struct rung *rung = ladder; rung < ladder + COUNT_OF(ladder); rung++) {
        struct entrant *entrant = &calibration->entrants[calibration->count];
        struct error absent;
        *entrant = (struct entrant){.is_stub = rung->is_stub, .code.is_slow = rung->is_slow};
        if (rung->source) {
            script_add_file(&entrant->script, rung->name, rung->source, strlen(rung->source));
            entrant->code.script = &entrant->script;
            entrant->code.factory = player_factory_from_script(rung->name, &entrant->script);
        } else {
            entrant->code.factory = builtin_open(game, rung->name, &absent);
        }
        calibration->count += entrant->code.factory != NULL;
    }
}

static bool next_job(void *context, void *slot) {
    struct calibration *calibration = context;
    if (calibration->next == calibration->count * calibration->seeds)
        return false;
    const size_t index = calibration->next++;
    *(struct grading_job *)slot =
        (struct grading_job){.entrant = &calibration->entrants[index / calibration->seeds],
                             .rubric = &calibration->rubrics[index % calibration->seeds]};
    return true;
}

static void grade_entrant(void *context, void *slot) {
    struct grading_job *job = slot;
    struct grader grader = ((const struct calibration *)context)->grader;
    const struct entrant *entrant = job->entrant;
    const double start = machine_seconds();
    grader.rubric = job->rubric;
    job->result = entrant->student ? grader_grade(&grader, entrant->student)
                                   : grader_grade_code(&grader, &entrant->code);
    job->seconds = machine_seconds() - start;
}

static double total_steps(const json_t *result) {
    double steps = 0;
    for (size_t i = 0; i < result_count(result, "tests"); i++) {
        const json_t *test = result_item(result, "tests", i);
        for (size_t j = 0; j < result_count(test, "trials"); j++)
            steps += result_number(result_item(test, "trials", j), "steps");
    }
    return steps;
}

static bool add_grade(void *context, void *slot) {
    struct calibration *calibration = context;
    const struct grading_job *job = slot;
    struct entrant *entrant = job->entrant;
    const double score = result_number(job->result, "score");
    entrant->lowest = entrant->worst ? MIN(entrant->lowest, score) : score;
    entrant->highest = MAX(entrant->highest, score);
    entrant->sum += score;
    entrant->squares += score * score;
    entrant->margins += result_number(job->result, "margin");
    entrant->steps += total_steps(job->result);
    entrant->seconds += job->seconds;
    json_object_del(job->result, "tests");
    if (!entrant->worst || result_is(entrant->worst, "status", "ok") ||
        result_is(job->result, "status", "ungraded")) {
        json_decref(entrant->worst);
        entrant->worst = json_incref(job->result);
    }
    json_decref(job->result);
    progress_bar(++calibration->done, calibration->count * calibration->seeds, "grades");
    return true;
}

/* The sample standard deviation of the entrant's grades. */
static double deviation(const struct entrant *entrant, double seeds) {
    return sqrt(MAX(0, entrant->squares - entrant->sum * entrant->sum / seeds) / (seeds - 1));
}

static void add_number(struct table *table, bool is_known, int decimals, double number) {
    if (is_known)
        table_cell(table, "%.*f", decimals, number);
    else
        table_cell(table, "%s", "");
}

static void add_row(struct table *table, const struct entrant *entrant, double seeds) {
    const double points[] = {entrant->sum / seeds, deviation(entrant, seeds), entrant->lowest,
                             entrant->highest, entrant->margins / seeds};
    const bool is_graded = !result_is(entrant->worst, "status", "ungraded");
    table_cell(table, "%s", result_string(entrant->worst, "student"));
    for (size_t i = 0; i < COUNT_OF(points); i++)
        add_number(table, is_graded, 1, points[i]);
    add_number(table, entrant->steps > 0, 0, entrant->steps / seeds);
    table_cell(table, "%.1f", entrant->seconds / seeds);
    table_cell(table, "%s", result_string(entrant->worst, "status"));
}

static void warn_of_flaws(const struct entrant *entrant, double seeds) {
    const char *name = result_string(entrant->worst, "student");
    const double max = result_number(entrant->worst, "max");
    struct error error;
    if (result_is(entrant->worst, "status", "ungraded")) {
        error_set(&error, "%s is ungraded: %s", name, result_string(entrant->worst, "detail"));
        cli_error(&error);
        return;
    }
    if (deviation(entrant, seeds) > DEVIATION_MAX * max)
        cli_note("the seed moves %s from %g to %g of %g points: run more trials", name,
                 entrant->lowest, entrant->highest, max);
    if (entrant->is_stub && entrant->sum / seeds > STUB_GRADE_MAX * max)
        cli_note("%s earns %.1f of %g points with no skill: give the tests a 'floor'", name,
                 entrant->sum / seeds, max);
}

static void write_results(const struct calibration *calibration, enum table_format format) {
    static const struct table_column columns[] = {
        {"player"},
        {"mean", .is_number = true},
        {"deviation", .is_number = true},
        {"lowest", .is_number = true},
        {"highest", .is_number = true},
        {"margin", .is_number = true},
        {"steps", .is_number = true},
        {"seconds", .is_number = true},
        {"status"},
        {0},
    };
    struct table *table = table_open(format, columns, stdout);
    for (size_t i = 0; i < calibration->count; i++)
        add_row(table, &calibration->entrants[i], (double)calibration->seeds);
    table_close(table);
    fflush(stdout);
    for (size_t i = 0; i < calibration->count; i++)
        warn_of_flaws(&calibration->entrants[i], (double)calibration->seeds);
}

void calibrate(const struct grader *grader, uint64_t seeds, int threads, enum table_format format) {
    struct calibration calibration = {.grader = *grader, .seeds = seeds};
    struct rubric_options options = grader->rubric->options;
    struct error error;
    uint64_t hash;
    json_t *header = grader_make_header(grader, &hash, &error); /* checks the machine */
    if (!header)
        cli_die(&error);
    json_decref(header);
    calibration.grader.reveal = true; /* so that the steps of hidden tests count */
    calibration.rubrics = allocate(seeds, sizeof *calibration.rubrics);
    for (size_t i = 0; i < seeds; i++, options.seed++)
        if (!rubric_load(&calibration.rubrics[i], &options, &error))
            cli_die(&error);

    calibration.entrants =
        allocate(COUNT_OF(ladder) + grader->class->count, sizeof *calibration.entrants);
    if (options.subject->game)
        add_ladder(&calibration, options.subject->game);
    for (size_t i = 0; i < grader->class->count; i++)
        calibration.entrants[calibration.count++] =
            (struct entrant){.student = &grader->class->students[i]};
    const struct pipeline pipeline = {.job_size = sizeof(struct grading_job),
                                      .context = &calibration,
                                      .produce = next_job,
                                      .work = grade_entrant,
                                      .consume = add_grade};
    pool_run(&pipeline, threads);
    progress_clear();
    write_results(&calibration, format);

    for (size_t i = 0; i < calibration.count; i++) {
        player_factory_free(calibration.entrants[i].code.factory);
        script_free(&calibration.entrants[i].script);
        json_decref(calibration.entrants[i].worst);
    }
    for (size_t i = 0; i < seeds; i++)
        rubric_free(&calibration.rubrics[i]);
    free(calibration.entrants);
    free(calibration.rubrics);
}
