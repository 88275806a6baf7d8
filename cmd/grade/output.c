#include "cmd/grade/output.h"

#include "base/guard.h"
#include "cli/cli.h"
#include "cli/progress.h"

static void open_pages(struct grade_output *output, const json_t *header) {
    struct error error;
    output->pages = pages_open(output->html, header, &error);
    if (!output->pages)
        cli_die(&error);
    if (output->feedback && !pages_open_zip(output->pages, output->feedback, cli_note, &error))
        cli_die(&error);
}

void grade_output_begin(struct grade_output *output, const json_t *header, size_t count) {
    struct gradebook *gradebook = NULL;
    struct error error;
    if (output->format == GRADES_GRADESCOPE && count != 1)
        cli_usage_error("Gradescope takes one student, not %zu; --one reads a folder as one",
                        count);
    if (output->format == GRADES_CANVAS || output->format == GRADES_MOODLE) {
        const struct gradebook_options options = {.roster = &output->input->roster,
                                                  .is_moodle = output->format == GRADES_MOODLE,
                                                  .column = output->column,
                                                  .out_of = output->out_of,
                                                  .warn = cli_note};
        if (!(gradebook = gradebook_open(&options, header, &error))) {
            error_locate(&error, output->input->roster_path, 0);
            cli_die(&error);
        }
        guard_release(output->input->roster_path); /* the filled-in roster may replace the export */
    }
    if (output->html && result_flag(header, "selected"))
        cli_note("--student replaces those students' pages, but not %s/index.html", output->html);
    cli_redirect(output->path);
    if (output->html || output->feedback)
        open_pages(output, header);
    output->writer = grade_writer_open(output->format, header, count, gradebook, stdout);
}

void grade_output_add(struct grade_output *output, size_t index, const json_t *student) {
    struct error error;
    if (result_is(student, "status", "ungraded") && !*result_decimal(student, "score").text) {
        error_set(&error, "%s is ungraded: %s", result_string(student, "student"),
                  result_string(student, "detail"));
        progress_clear();
        cli_error(&error);
    }
    if (result_flag(student, "review")) {
        progress_clear();
        cli_note("review %s: the backup clock, not the count of steps, ended the script",
                 result_string(student, "student"));
    }
    grade_writer_add(output->writer, index, student);
    if (output->pages && !pages_add(output->pages, student, &error)) {
        progress_clear();
        cli_error(&error);
    }
}

void grade_output_end(struct grade_output *output) {
    struct error error;
    grade_writer_close(output->writer);
    if (output->pages && !pages_close(output->pages, &error))
        cli_error(&error);
}
