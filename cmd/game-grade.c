#include <string.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/pool.h"
#include "cli/cli.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cmd/grade/calibrate.h"
#include "cmd/grade/finishing.h"
#include "cmd/grade/input.h"
#include "cmd/grade/output.h"
#include "cmd/grade/program_options.h"
#include "games/catalog.h"
#include "grade/intake/unpack.h"
#include "grade/output/merge.h"
#include "grade/rubric/starter.h"
#include "grade/run/grader.h"
#include "players/lua/sandbox.h"

enum { DEFAULT_SEEDS = 5, SEEDS_MAX = 100 };

struct grade_run {
    struct cli_operands operands;
    struct rubric_options rubric;
    struct class_input input;
    struct class class;
    struct grader grader;
    struct finishing finishing;
    struct grade_output output;
    struct shard shard;
    const char *resume, *starter, *unpack;
    uint64_t jobs, seeds;
    int language; /* of the starter */
    bool list, handout, calibrate, merge;
    bool has_grading_option; /* an option that --merge and --starter would have to ignore */

    uint64_t hash;            /* see grader_make_header */
    size_t next, done, total; /* students */
};

struct job {
    size_t index; /* in the class */
    json_t *result;
    struct error cache_error;
};

static void warn(const char *message) {
    progress_clear();
    cli_note("%s", message);
}

static bool fills_roster(const struct grade_run *run) {
    const int format = run->output.format;
    return (format == GRADES_CANVAS || format == GRADES_MOODLE) && !run->list && !run->handout;
}

/* The first student from `index` on that this run grades, or an index past the class. */
static size_t find_student(const struct grade_run *run, size_t index) {
    while (index < run->class.count && !finishing_wants(&run->finishing, index))
        index += run->shard.count;
    return index;
}

static bool next_student(void *context, void *slot) {
    struct grade_run *run = context;
    if (run->next >= run->class.count)
        return false;
    *(struct job *)slot = (struct job){.index = run->next};
    run->next = find_student(run, run->next + run->shard.count);
    return true;
}

static void grade_student(void *context, void *slot) {
    const struct grade_run *run = context;
    struct job *job = slot;
    const struct student *student = &run->class.students[job->index];
    const uint64_t key = mix64(run->hash) ^ class_hash_student(&run->class, student);
    job->result = run->resume ? result_cache_load(run->resume, key) : NULL;
    if (job->result)
        return;
    job->result = grader_grade(&run->grader, student);
    result_set_string(job->result, "site", student->site);
    if (run->resume && !result_is(job->result, "status", "ungraded"))
        result_cache_store(run->resume, key, job->result, &job->cache_error);
}

static void release_job(void *slot) {
    struct job *job = slot;
    json_decref(job->result);
    job->result = NULL;
}

static bool write_student(void *context, void *slot) {
    struct grade_run *run = context;
    struct job *job = slot;
    if (*job->cache_error.cause || (run->output.format != GRADES_TABLE && isatty(STDOUT_FILENO)))
        progress_clear();
    if (*job->cache_error.cause)
        cli_error(&job->cache_error);
    finishing_add(&run->finishing, job->index, job->result);
    job->result = NULL;
    progress_bar(++run->done, run->total, "students");
    return !ferror(stdout);
}

static void grade_class(struct grade_run *run) {
    const struct shard *shard = &run->shard;
    struct error error;
    json_t *header = grader_make_header(&run->grader, &run->hash, &error);
    if (!header)
        cli_die(&error);
    finishing_begin(&run->finishing, header, shard);
    if (run->resume && !make_folders(run->resume, &error))
        cli_die(&error);
    grader_sample_starter(&run->grader);
    run->next = find_student(run, shard->index - 1);
    for (size_t i = run->next; i < run->class.count; i = find_student(run, i + shard->count))
        run->total++;
    progress_bar(0, run->total, "students");
    const struct pipeline pipeline = {.job_size = sizeof(struct job),
                                      .context = run,
                                      .produce = next_student,
                                      .work = grade_student,
                                      .consume = write_student,
                                      .release = release_job};
    pool_run(&pipeline, (int)MIN(run->total, run->jobs));
    progress_clear();
    finishing_end(&run->finishing);
    json_decref(header);
}

static void calibrate_rubric(const struct grade_run *run) {
    static const enum table_format formats[] = {
        [GRADES_TABLE] = TABLE_TEXT, [GRADES_CSV] = TABLE_CSV, [GRADES_JSON] = TABLE_JSON};
    cli_redirect(run->output.path);
    calibrate(&run->grader, run->seeds ? run->seeds : DEFAULT_SEEDS, (int)run->jobs,
              formats[run->output.format]);
}

static void process_class(struct grade_run *run, const struct rubric *rubric) {
    struct class *class = &run->class;
    class_exclude(class, run->output.html);
    class_exclude(class, run->resume);
    class_exclude(class, rubric->runner.with);
    const struct cli_operands submissions = {.words = run->operands.words + 1,
                                             .count = run->operands.count - 1};
    grade_input_read(&run->input, submissions, rubric, class);
    run->grader.rubric = rubric;
    run->grader.class = class;
    if (run->list)
        finishing_list(&run->finishing);
    else if (run->unpack)
        class_unpack(class, run->unpack, cli_error);
    else if (run->calibrate)
        calibrate_rubric(run);
    else
        grade_class(run);
    class_free(class);
}

static void write_handout(const struct grade_run *run, const struct rubric *rubric) {
    struct text handout = {0};
    struct error error;
    if (!rubric_add_handout(rubric, &handout, &error))
        cli_die(&error);
    cli_redirect_script(run->output.path);
    text_write(&handout, stdout);
    text_free(&handout);
}

static void merge_shards(struct grade_run *run) {
    struct error error;
    json_t *header = NULL;
    json_t *students = merge_read(run->operands.words, run->operands.count, &header, &error);
    if (!students)
        cli_die(&error);
    if (run->output.format == GRADES_RECORD && result_flag(header, "sampled"))
        cli_note("these results hold the records of only some games: grade with --all-games");
    struct class *class = &run->class;
    grade_input_restore(&run->input, header, students, class);
    finishing_begin(&run->finishing, header, &run->shard);
    for (size_t i = 0; i < class->count; i++) {
        json_t *result = class->students[i].result;
        class->students[i].result = NULL;
        if (finishing_wants(&run->finishing, i))
            finishing_add(&run->finishing, i, result);
        else
            json_decref(result);
    }
    finishing_end(&run->finishing);
    class_free(class);
    json_decref(students);
    json_decref(header);
}

static void check_options(const struct grade_run *run) {
    const int modes =
        run->merge + run->list + run->handout + run->calibrate + !!run->starter + !!run->unpack;
    if (modes > 1)
        cli_usage_error(
            "give only one of --merge, --list, --unpack, --handout, --calibrate and --starter");
    if (run->merge && run->has_grading_option)
        cli_usage_error("--merge takes only the options for the roster, finishing and output");
    const bool finishes = finishing_changes_scores(&run->finishing) || run->finishing.has_due;
    if (run->input.selected.count && (modes > run->merge || run->shard.count > 1))
        cli_usage_error("--student is for grading and --merge, and not for a shard");
    if (run->calibrate && (finishes || run->input.teams_path))
        cli_usage_error("--calibrate tries the tests alone: no teams, lateness or adjustments");
    if (run->starter && (run->has_grading_option || finishes || run->input.teams_path))
        cli_usage_error("--starter takes no other option: edit the rubric that it writes");
    if (fills_roster(run) && !run->input.roster_path)
        cli_usage_error("-f %s fills in the site's export: name that file with --roster",
                        grade_formats[run->output.format]);
    if (run->output.out_of && run->output.format != GRADES_CANVAS &&
        run->output.format != GRADES_MOODLE)
        cli_usage_error("--out-of is for -f canvas and -f moodle");
    if (run->shard.count > 1 && (fills_roster(run) || run->output.html || run->output.feedback))
        cli_usage_error("a shard is only part of the class: write -f json, then use --merge");
    if (run->seeds && !run->calibrate)
        cli_usage_error("--seeds is for --calibrate; to grade with another seed, give -s");
    const struct grade_output *output = &run->output;
    if (run->calibrate && (output->format > GRADES_JSON || output->html || output->feedback ||
                           run->input.roster_path || run->resume || run->shard.count > 1))
        cli_usage_error("--calibrate writes a table, CSV or JSON, and takes no --html, "
                        "--feedback, --roster, --resume or --shard");
    if (run->language && !run->starter)
        cli_usage_error("--language is for --starter; to grade a program, give --run");
}

static void check_operands(const struct grade_run *run, struct subject *subject) {
    const int count = run->operands.count;
    struct error error;
    if (!count)
        cli_usage_error(run->merge ? "name the shards to merge" : "name a game, and what to grade");
    const bool has_subject = rubric_find_subject(run->operands.words[0], subject, &error);
    if (run->merge && has_subject && access(run->operands.words[0], F_OK) != 0)
        cli_usage_error("--merge takes only the shards, which name their game");
    if (run->merge)
        return;
    if (!has_subject && !run->starter) /* which also takes the name of an assignment */
        cli_usage_error("%s", error.cause);
    if ((run->handout || run->starter) && count > 1)
        cli_usage_error("--%s takes no submissions", run->handout ? "handout" : "starter");
    if (run->calibrate && !subject->game && count == 1)
        cli_usage_error("%s has no built-in players: name the solutions to try", subject->name);
    if (!run->handout && !run->starter && !run->calibrate && count == 1)
        cli_usage_error("name the files, folders or archives to grade");
}

static bool parse_shard(const struct cli_value *value, const char *text, struct error *error) {
    return shard_parse(text, value->target, error);
}

static void parse_options(struct grade_run *run, int argc, char **argv) {
    struct grade_output *output = &run->output;
    struct program_options programs;
    bool *grading = &run->has_grading_option;
    const struct cli_option options[] = {
        cli_heading("Tests"),
        {'r', "rubric", "FILE", "grade with this rubric instead of the game's default",
         cli_given(grading, cli_string(&run->rubric.path))},
        {0, "only", "TEST", "run only the test with this name or number",
         cli_given(grading, cli_string(&run->rubric.only))},
        {'s', "seed", "SEED", "seed for openings, dice and questions (default 1)",
         cli_given(grading, cli_number(&run->rubric.seed, 0, UINT64_MAX))},
        cli_heading("Submissions"),
        {0, "one", NULL, "read a folder or archive as one student",
         cli_given(grading, cli_flag(&run->class.one_student))},
        class_input_options(&run->input, RELEASE_1_0),
        {0, "list", NULL, "only show which files belong to which student", cli_flag(&run->list)},
        {0, "unpack", "DIR", "only extract each student's files into DIR",
         cli_string(&run->unpack)},
        cli_heading("Finishing the grade"),
        finishing_options(&run->finishing),
        cli_heading("Output"),
        {'f', "format", "FORMAT", "output format", cli_choice(&output->format, grade_formats)},
        cli_output_option(&output->path),
        {0, "column", "HEADING", "the roster's column to fill in", cli_string(&output->column)},
        {0, "out-of", "POINTS", "that column's maximum, if the roster does not state it",
         cli_decimal(&output->out_of, 0.01, 1e9), .since = RELEASE_1_1},
        {0, "html", "DIR", "also write an overview and a page for each student",
         cli_string(&output->html)},
        {0, "feedback", "FILE", "also zip the students' pages, for Canvas or Moodle",
         cli_string(&output->feedback), .since = RELEASE_1_1},
        {0, "reveal", NULL, "report hidden tests in full (not for students)",
         cli_given(grading, cli_flag(&run->grader.reveal))},
        {0, "all-games", NULL, "report every game in full, even in a match with a budget",
         cli_given(grading, cli_flag(&run->grader.all_games)), .since = RELEASE_1_1},
        cli_heading("Large classes"),
        cli_jobs_option(&run->jobs),
        {0, "resume", "DIR", "cache each student's result in DIR, and reuse it",
         cli_given(grading, cli_string(&run->resume))},
        {0, "shard", "I/N", "grade only part I of N of the class",
         cli_given(grading, (struct cli_value){.parse = parse_shard, .target = &run->shard})},
        {0, "merge", NULL, "combine the JSON files of all the shards", cli_flag(&run->merge)},
        program_options(&programs, &run->rubric.runner, grading, RELEASE_1_0),
        cli_heading("Writing an assignment"),
        {0, "starter", "DIR", "write a starter file, a rubric and an autograder",
         cli_string(&run->starter)},
        {0, "language", "NAME", "the starter's language",
         cli_choice(&run->language, starter_languages), .since = RELEASE_1_1},
        {0, "handout", NULL, "write the rubric without its hidden tests", cli_flag(&run->handout)},
        {0, "calibrate", NULL, "show how the rubric grades built-in players and your solutions",
         cli_flag(&run->calibrate), .since = RELEASE_1_1},
        {0, "seeds", "N", "calibrate with N seeds (default 5)",
         cli_number(&run->seeds, 2, SEEDS_MAX), .since = RELEASE_1_1},
        {0},
    };
    struct text games = catalog_names(CATALOG_DUELS | CATALOG_SOLOS | CATALOG_TASKS);
    text_add(&games, " program");
    const struct cli_tool tool = {
        .operands = "GAME SUBMISSION...",
        .summary = "Grade students' players, from files, folders or a course site's archive.",
        .examples = "game-grade reversi my.lua\n"
                    "game-grade reversi submissions.zip --html pages -f csv > grades.csv\n"
                    "game-grade dots -r rubric.lua submissions.zip --roster export.csv -f canvas\n"
                    "game-grade sudoku-solve class --build 'javac {}' --run 'java Main'\n"
                    "game-grade mancala --starter assignment\n"
                    "game-grade craps-rules --starter week1 --language python\n"
                    "game-grade --merge shard-*.json -f csv",
        .offers = text_string(&games)};
    run->operands = cli_parse(argc, argv, &tool, options);
    text_free(&games);
    if (output->format < 0)
        output->format = file_name_format(output->path, grade_formats, GRADES_TABLE);
    run->grader.all_games |= output->format == GRADES_RECORD;
}

int main(int argc, char **argv) {
    struct subject subject;
    struct grade_run run = {
        .rubric = {.subject = &subject, .seed = RUBRIC_DEFAULT_SEED},
        .output = {.format = -1, .input = &run.input},
        .finishing = {.input = &run.input, .class = &run.class, .output = &run.output},
        .shard = {.index = 1, .count = 1},
        .jobs = machine_cores()};
    struct error error;
    parse_options(&run, argc, argv);
    check_options(&run);
    check_operands(&run, &subject);
    sandbox_warn = warn;
    json_object_seed(0); /* Jansson requires this before it is used from several threads */
    run.input.fills_roster = fills_roster(&run);
    run.input.lists_files = run.list;
    class_input_open(&run.input);

    if (run.merge) {
        merge_shards(&run);
    } else if (run.starter) {
        if (!starter_write(run.operands.words[0], run.language, run.starter, cli_note, &error))
            cli_error(&error);
    } else {
        struct rubric rubric;
        grade_input_load_rubric(&rubric, &run.rubric);
        if (run.handout)
            write_handout(&run, &rubric);
        else
            process_class(&run, &rubric);
        rubric_free(&rubric);
    }
    class_input_free(&run.input);
    return cli_finish();
}
