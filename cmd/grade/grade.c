#include "cmd/grade/grade.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/output.h"
#include "base/pool.h"
#include "cli/cli.h"
#include "cli/file_names.h"
#include "cli/progress.h"
#include "cmd/grade/output.h"
#include "grade/intake/paths.h"
#include "grade/intake/unpack.h"
#include "grade/output/merge.h"
#include "grade/rubric/starter.h"
#include "grade/run/grader.h"
#include "players/lua/sandbox.h"

struct session {
    const struct grade_request *request;
    struct grader grader;
    struct grade_output output;
    size_t next, step; /* along the class */
};

struct job {
    const struct student *student;
    json_t *result;
    struct error trouble; /* in keeping the result */
};

static bool read_shard(const struct cli_value *value, const char *text, struct error *error) {
    return shard_parse(text, value->target, error);
}

struct cli_value grade_shard_value(struct shard *shard) {
    return (struct cli_value){read_shard, shard};
}

static bool fills_roster(const struct grade_request *request) {
    return (request->format == GRADES_CANVAS || request->format == GRADES_MOODLE) &&
           !request->list && !request->handout;
}

static bool next_student(void *context, void *slot) {
    struct session *session = context;
    if (session->next >= session->grader.class->count)
        return false;
    *(struct job *)slot = (struct job){&session->grader.class->students[session->next]};
    session->next += session->step;
    return true;
}

static void grade_student(void *context, void *slot) {
    const struct session *session = context;
    const struct grader *grader = &session->grader;
    const char *folder = session->request->resume;
    struct job *job = slot;
    const uint64_t key = mix64(grader->hash) ^ class_hash_student(grader->class, job->student);
    if (folder && (job->result = result_recall(folder, key)))
        return;
    job->result = grader_grade(grader, job->student);
    if (folder && !result_is(job->result, "status", "ungraded"))
        result_keep(folder, key, job->result, &job->trouble);
}

static void drop_result(void *slot) {
    struct job *job = slot;
    json_decref(job->result);
    job->result = NULL;
}

static bool write_student(void *context, void *slot) {
    struct session *session = context;
    struct job *job = slot;
    const struct forms *forms = &session->output.forms;
    if (*job->trouble.cause || (forms->format != GRADES_TABLE && isatty(STDOUT_FILENO)))
        progress_clear();
    if (*job->trouble.cause)
        cli_error(&job->trouble);
    grade_output_add(&session->output, job->result);
    drop_result(job);
    progress_bar(forms->written, forms->count, "students");
    return !ferror(stdout);
}

static void grade_class(const struct grade_request *request, const struct rubric *rubric,
                        const struct class *class, const struct roster *roster) {
    const struct shard shard = request->shard.count ? request->shard : (struct shard){1, 1};
    struct session session = {request,
                              {rubric,
                               class,
                               request->reveal,
                               {request->command, NULL, !request->trust, request->cpu_seconds}},
                              .next = shard.index - 1,
                              .step = shard.count};
    struct error error;
    if (!grader_begin(&session.grader, &error) ||
        (request->resume && !make_folders(request->resume, &error)))
        cli_die(&error);
    if (shard.count > 1)
        json_object_set_new(session.grader.heading, "shard",
                            json_sprintf("%" PRIu64 "/%" PRIu64, shard.index, shard.count));
    const size_t count = shard_size(&shard, class->count);
    grade_output_begin(&session.output, request, roster, session.grader.heading, count);
    progress_bar(0, count, "students");
    pool_run(&(struct pipeline){sizeof(struct job), &session, next_student, grade_student,
                                write_student, drop_result},
             (int)(count < request->jobs ? count : request->jobs));
    progress_clear();
    grade_output_end(&session.output);
    json_decref(session.grader.heading);
}

/* A rubric or a roster that has lost its option would be graded as one more student. */
static void point_out_slips(const struct grade_request *request, const struct class *class) {
    for (size_t i = 0; i < class->uploads.count; i++) {
        const struct upload *upload = &class->uploads.items[i];
        struct text bytes = {0};
        struct error unused; /* grading reports it */
        if (!upload->source || upload->state != UPLOAD_KEPT)
            continue;
        if (!request->rubric && uploads_read(&class->uploads, upload, &bytes, &unused) &&
            looks_like_rubric(text_string(&bytes)))
            cli_note("%s looks like a rubric, but only -r grades by one", upload->source);
        if (!request->roster && ends_with(upload->source, ".csv"))
            cli_note("%s looks like a roster, but only --roster reads one", upload->source);
        text_free(&bytes);
    }
}

/* With a roster, the students in a file that cannot be read would wrongly count as missing. */
static void read_class(const struct grade_request *request, const struct roster *roster,
                       struct class *class) {
    class_read(class, request->operands.words + 1, request->operands.count - 1,
               request->roster ? cli_die : cli_error);
    if (class->stray_count && !request->list)
        cli_note("passed over %s%s, as it is no submission; see --list",
                 class->uploads.items[class->strays[0]].path,
                 class->stray_count > 1 ? " and more" : "");
    point_out_slips(request, class);
    struct error error;
    error_set(&error, "no submissions were found");
    if (!class->count && !request->roster)
        cli_die(&error);
    if (request->roster && !roster_call(roster, class, grade_warn) && fills_roster(request)) {
        error_set(&error, "%s: no submission matches it, so everyone would get 0; see --list",
                  request->roster);
        cli_die(&error);
    }
}

static void write_handout(const struct grade_request *request, const struct rubric *rubric) {
    struct text handout = {0};
    struct error error;
    if (!rubric_add_handout(rubric, &handout, &error))
        cli_die(&error);
    cli_redirect(request->output);
    text_write(&handout, stdout);
    text_free(&handout);
}

static void use_rubric(const struct grade_request *request, const struct subject *subject,
                       const struct roster *roster) {
    struct rubric rubric;
    struct error error;
    if (!rubric_load(&rubric, subject,
                     &(struct rubric_choice){request->rubric, request->seed, request->only},
                     &error))
        cli_die(&error);
    struct text wanted = {0};
    text_add(&wanted, rubric.file ? rubric.file : "");
    if (request->command && ends_with(text_string(&wanted), ".lua")) { /* so player.py will do */
        text_cut(&wanted, wanted.length - strlen("lua"));
        text_add_char(&wanted, '*');
    }
    struct class class = {
        wanted.bytes, request->one, .uploads.any_language = request->command,
        .uploads.teachers = {request->rubric, request->roster, request->html, request->resume}};
    if (request->handout) {
        write_handout(request, &rubric);
    } else {
        read_class(request, roster, &class);
        if (request->list) {
            cli_redirect(request->output);
            grade_list(&class, request->format);
        } else if (request->unpack) {
            class_unpack(&class, request->unpack, cli_error);
        } else {
            grade_class(request, &rubric, &class, roster);
        }
    }
    class_free(&class);
    text_free(&wanted);
    rubric_free(&rubric);
}

static void merge_shards(const struct grade_request *request, const struct roster *roster) {
    struct merge merge = {0};
    struct error error;
    for (int i = 0; i < request->operands.count; i++) {
        struct reader *reader = reader_open(request->operands.words[i], &error);
        if (!reader || !merge_add(&merge, reader, &error))
            cli_die(&error);
        reader_close(reader);
    }
    if (!merge_is_whole(&merge, &error))
        cli_die(&error);
    for (size_t i = 0; fills_roster(request) && i < merge.class_size; i++) {
        const json_t *student = merge_student(&merge, i);
        roster_check(roster, result_string(student, "student"), result_string(student, "id"),
                     grade_warn);
    }
    struct grade_output output;
    grade_output_begin(&output, request, roster, merge.heading, merge.class_size);
    for (size_t i = 0; i < merge.class_size; i++)
        grade_output_add(&output, merge_student(&merge, i));
    grade_output_end(&output);
    merge_free(&merge);
}

/* Only a filled-in roster may take the place of the file that it came from. */
static void spare_inputs(const struct grade_request *request) {
    struct error error;
    bool good = path_spares(request->output, request->rubric, &error) &&
                (fills_roster(request) || path_spares(request->output, request->roster, &error));
    for (int i = request->merge ? 0 : 1; good && i < request->operands.count; i++)
        good = path_spares(request->output, request->operands.words[i], &error);
    if (!good)
        cli_die(&error);
}

static void check_operands(const struct grade_request *request, struct subject *subject) {
    char *const *words = request->operands.words;
    const int count = request->operands.count;
    struct error error;
    if (!count)
        cli_usage_error(request->merge ? "name the shards to merge"
                                       : "name a game, and what to grade");
    const bool has_game = subject_find(words[0], subject, &error);
    if (request->merge && has_game && access(words[0], F_OK) != 0)
        cli_usage_error("--merge takes just the shards, which name their game");
    if (request->merge)
        return;
    if (!has_game)
        cli_usage_error("%s", error.cause);
    if ((request->handout || request->starter) && count > 1)
        cli_usage_error("--%s takes no submissions", request->handout ? "handout" : "starter");
    if (!request->handout && !request->starter && count == 1)
        cli_usage_error("name the files, folders or archives to grade");
}

static void check_options(const struct grade_request *request) {
    const bool for_site = fills_roster(request);
    if (request->merge + request->list + request->handout + !!request->starter + !!request->unpack >
        1)
        cli_usage_error("give only one of --merge, --list, --unpack, --handout and --starter");
    if (request->merge && request->grading_option_given)
        cli_usage_error(
            "--merge grades nothing: it takes only -f, -o, --html, --roster and --column");
    if (request->starter && request->grading_option_given)
        cli_usage_error("--starter takes no other option: edit the rubric that it writes");
    if (for_site && !request->roster)
        cli_usage_error("-f %s fills in the site's own export: name it with --roster",
                        grade_formats[request->format]);
    if (request->shard.count > 1 && (for_site || request->html))
        cli_usage_error(
            "a shard is only part of the class: write -f json, and give that option to --merge");
    if (request->trust && !request->command)
        cli_usage_error("--trust goes with --run");
}

int grade_main(struct grade_request *request) {
    struct roster roster = {0};
    struct subject subject;
    struct error error;
    if (!request->format_given)
        request->format = request->output && ends_with(request->output, ".rec")
                              ? GRADES_RECORDS
                              : file_name_format(request->output, grade_formats, GRADES_TABLE);
    check_options(request);
    check_operands(request, &subject);
    spare_inputs(request);
    sandbox_warn = grade_warn;
    json_object_seed(0); /* Jansson asks for this before threads use it */
    if (request->roster && !roster_read(&roster, request->roster, &error))
        cli_die(&error);

    if (request->merge)
        merge_shards(request, &roster);
    else if (!request->starter)
        use_rubric(request, &subject, &roster);
    else if (!starter_write(&subject, request->starter, grade_warn, &error))
        cli_error(&error);
    roster_free(&roster);
    return cli_finish();
}
