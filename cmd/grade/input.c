#include "cmd/grade/input.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "grade/intake/paths.h"
#include "grade/intake/roster/matching.h"
#include "grade/run/finish.h"

void grade_input_load_rubric(struct rubric *rubric, const struct rubric_options *options) {
    struct error error;
    if (!rubric_load(rubric, options, &error))
        cli_die(&error);
    if (rubric->runner.trust && !rubric->runner.run)
        cli_usage_error("--trust requires --run");
}

/* `name` is relative to the rubric and may end in options, or is NULL. */
static void withhold(const struct rubric *rubric, const char *name, struct class *class) {
    struct text path = {0};
    struct script script = {0};
    struct error ignored; /* its test reports it */
    if (!name)
        return;
    path_add_sibling(&path, rubric->options.path ? rubric->options.path : "", name);
    if (script_read(&script, text_string(&path), &ignored))
        class_withhold(class, script.files[0].name);
    script_free(&script);
    text_free(&path);
}

/* Reads the rubric's own table, because --only loads just one of its tests. */
static void hide_rubric(const struct rubric *rubric, struct class *class) {
    const struct value *tests = field_get(&rubric->table, "tests");
    const struct task *task = rubric->options.subject->task;
    const char *function = task ? task->function : "move";
    class->functions = json_pack("{s:b}", function, true);
    for (size_t i = 0; i < tests->count; i++)
        json_object_set_new(class->functions,
                            field_string(&tests->fields[i].value, "call", function), json_true());
    class_exclude(class, rubric->options.path);
    for (size_t i = 0; i < tests->count; i++) {
        const struct value *test = &tests->fields[i].value;
        const char *opponent = field_string(test, "opponent", "");
        withhold(rubric, script_is_named(opponent) ? opponent : NULL, class);
        withhold(rubric, field_string(test, "reference", NULL), class);
        withhold(rubric, field_string(test, "check", NULL), class);
    }
}

/* A rubric or roster given as a submission, without -r or --roster, is graded as a student. */
static void warn_of_missing_option(const struct class_input *input, const struct rubric *rubric,
                                   const struct uploads *uploads, const struct upload *upload) {
    struct text bytes = {0};
    struct error ignored; /* grading reports it */
    if (!rubric->options.path && uploads_read(uploads, upload, &bytes, &ignored) &&
        looks_like_rubric(text_string(&bytes)))
        cli_note("%s looks like a rubric: give it with -r", upload->source);
    if (!input->roster_path && ends_with(upload->source, ".csv"))
        cli_note("%s looks like a roster: give it with --roster", upload->source);
    text_free(&bytes);
}

/* Without --run, a class that wrote in another language would all get 0. */
static void warn_of_missing_run(const struct uploads *uploads) {
    const char *program = NULL;
    for (size_t i = 0; i < uploads->count; i++) {
        const char *path = uploads->items[i].path;
        if (path_lua_suffix(path))
            return;
        if (!program && fnmatch("*.@(py|java|c|cc|cpp|js|rs|go)", path, FNM_EXTMATCH) == 0)
            program = path;
    }
    if (program && !uploads->any_language)
        cli_note("%s is not Lua: give --run, or a rubric that has 'run'", program);
}

/* Not an error, because the handout may have been written with this very seed. */
static void warn_of_unpinned_answers(const struct rubric *rubric) {
    const struct test *test = rubric_find_unpinned_test(rubric);
    if (test && rubric->options.seed != RUBRIC_DEFAULT_SEED)
        cli_note("%s: the answers of test '%s' are right only for the seed that they were made "
                 "with: use that seed, or write the handout again",
                 rubric->options.path, test->name);
}

void grade_input_read(struct class_input *input, struct cli_operands submissions,
                      const struct rubric *rubric, struct class *class) {
    warn_of_unpinned_answers(rubric);
    class->player_pattern = rubric->player_pattern.bytes;
    class->uploads.any_language = rubric->runner.run != NULL;
    hide_rubric(rubric, class);
    class_input_read(input, submissions, class);
    for (size_t i = 0; i < class->uploads.count; i++) {
        const struct upload *upload = &class->uploads.items[i];
        if (upload->is_operand && upload->state == UPLOAD_STORED)
            warn_of_missing_option(input, rubric, &class->uploads, upload);
    }
    warn_of_missing_run(&class->uploads);
    if (!class->count && submissions.count)
        cli_die(&(struct error){"no submissions were found"});
}

/* An option that is given again replaces what the results hold. */
void grade_input_restore(struct class_input *input, const json_t *header, const json_t *results,
                         struct class *class) {
    class->has_unplaced = result_flag(header, "unplaced");
    input->has_selection = result_flag(header, "selected");
    if (input->has_selection && (input->teams_path || input->selected.count))
        cli_usage_error("these results are of only some students: grade again for --%s",
                        input->teams_path ? "teams" : "student");
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        finish_undo(result);
        if (input->teams_path)
            json_object_del(result, "team");
        if (input->adjust_paths.count)
            json_object_del(result, "adjust");
        finish_restore_student(class, result);
        class->students[i].is_selected = input->has_selection;
    }
    const bool names_students =
        input->teams_path || input->adjust_paths.count || input->selected.count;
    class_input_settle(input, class, names_students);
    for (size_t i = 0; i < class->count; i++)
        if (!class->students[i].result)
            class->students[i].result = finish_make_absent(header, &class->students[i]);
}
