#include "grade/output/student_page.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/record/text.h"
#include "games/catalog.h"
#include "grade/output/feedback.h"
#include "grade/output/page_parts.h"
#include "report/page.h"
#include "report/replay.h"

/* The order of the tests on the page. */
enum standing { STANDING_FAULT, STANDING_SHORT, STANDING_FULL };

struct student_page {
    struct text tests;
    const struct game *game; /* NULL for a task */
    json_t *faults;          /* the first line of each fault shown, with the name of its test */
};

static void add_block(struct text *out, const char *heading, const char *style, const char *lines) {
    if (*lines && *heading)
        page_add(out, "<p class=\"quiet\">%</p>\n", heading);
    if (*lines)
        page_add(out, "<pre class=\"%\">\n%</pre>\n", style, lines);
}

/* The length of the block of lines that the log only repeats, or else of the whole log. */
static size_t log_period(const char *log) {
    const char *whole = log + (starts_with(log, "...") ? strlen("...") : 0); /* if it was cut */
    const size_t length = strlen(whole);
    for (size_t period = 1; period <= length / 2; period++)
        if (whole[length - period - 1] == '\n' && !memcmp(whole, whole + period, length - period))
            return period;
    return strlen(log);
}

/* A program that crashes prints its error in every run, and the detail quotes the last line. */
static void add_crash_log(struct text *out, const json_t *trial) {
    const char *log = result_string(trial, "log");
    char *shown = duplicate_string(log + strlen(log) - log_period(log));
    if (ends_with(shown, "\n")) {
        shown[strlen(shown) - 1] = '\0';
        char *newline = strrchr(shown, '\n'), *last = newline ? newline + 1 : shown;
        struct text quoted = {0};
        text_printf(&quoted, ": %s", last);
        if (ends_with(result_string(trial, "detail"), quoted.bytes))
            *last = '\0';
        text_free(&quoted);
    }
    add_block(out, "You printed:", "words log", shown);
    free(shown);
}

static const char *command_of(const json_t *trial) {
    return result_string(trial,
                         *result_string(trial, "student_replay") ? "student_replay" : "replay");
}

static void add_needs(struct text *out, const json_t *trial) {
    if (*result_string(trial, "needs"))
        page_add(out, "<p class=\"quiet needs\">Besides your own files, that needs %.</p>\n",
                 result_string(trial, "needs"));
}

static void add_trial(struct student_page *page, const json_t *test, size_t index, bool is_open) {
    const json_t *trial = result_item(test, "trials", index);
    struct text *out = &page->tests, label = {0};
    struct record record = {0};
    struct error ignored; /* the position is shown instead */
    const bool has_replay =
        page->game &&
        record_from_text(&record, page->game, result_string(trial, "record"), &ignored) &&
        record.move_count > 0;
    feedback_add_label(test, index, &label);
    page_add(out, "<details class=\"trial\"%>\n<summary>%</summary>\n", is_open ? " open" : "",
             label.bytes);
    add_block(out, "", "words fault", result_string(trial, "detail"));
    add_block(out, "That line is:", "words", result_string(trial, "source"));
    const bool crashed = result_is(trial, "status", "error");
    if (crashed)
        add_crash_log(out, trial);
    add_block(out, "", "position", result_string(trial, "explanation"));
    add_block(out, "Hint:", "words", result_string(trial, "hint"));
    if (has_replay) {
        text_truncate(&record.detail, 0); /* it is shown above */
        replay_add(out, &record);
    } else {
        add_block(out, "You were given:", "position", result_string(trial, "position"));
    }
    if (!crashed)
        add_block(out, "You printed:", "words log", result_string(trial, "log"));
    add_block(out, "To see it again, run this in the folder with your files:", "words command",
              command_of(trial));
    add_needs(out, trial);
    text_add(out, "</details>\n");
    record_free(&record);
    text_free(&label);
}

/* The name of the test under which this fault is shown, or NULL. */
static const char *find_fault(const struct student_page *page, const char *detail) {
    char *line = duplicate(detail, strcspn(detail, "\n"));
    const json_t *test = json_object_get(page->faults, line);
    free(line);
    return json_string_value(test);
}

static void note_fault(struct student_page *page, const char *detail, const json_t *test) {
    char *line = duplicate(detail, strcspn(detail, "\n"));
    result_set_string(page->faults, line, result_string(test, "name"));
    free(line);
}

/* A fault that recurs, such as a syntax error, is shown once. Wrong answers may share a message
 * and still differ, so each test shows its own. */
static void add_trials(struct student_page *page, const json_t *test) {
    size_t selected[FEEDBACK_TRIALS_MAX] = {0}, shown = 0;
    const char *earlier = NULL;
    for (size_t i = 0, count = feedback_select(test, selected); i < count; i++) {
        const json_t *trial = result_item(test, "trials", selected[i]);
        const char *detail = result_string(trial, "detail");
        const bool is_fault = !result_is(trial, "status", "ok");
        const char *first = find_fault(page, detail);
        if (is_fault && first && !result_is(trial, "status", "wrong")) {
            earlier = first;
            continue;
        }
        if (is_fault)
            note_fault(page, detail, test);
        add_trial(page, test, selected[i], is_fault || !shown);
        shown++;
    }
    if (earlier)
        page_add(&page->tests, "<p>The fault shown under &lsquo;%&rsquo; happened here too.</p>\n",
                 earlier);
}

static void add_commands(struct text *out, const json_t *test) {
    const size_t count = result_count(test, "trials");
    const json_t *needy = NULL;
    struct text items = {0};
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *trial = result_item(test, "trials", i);
        if (!feedback_is_full(trial))
            continue;
        listed++;
        needy = *result_string(trial, "needs") ? trial : needy;
        struct text label = {0};
        feedback_add_label(test, i, &label);
        if (json_object_get(trial, "steps"))
            text_printf(&label, ", in %s steps", result_decimal(trial, "steps").text);
        page_add(&items, "<li>% <code class=\"command\">%</code></li>\n", label.bytes,
                 command_of(trial));
        text_free(&label);
    }
    if (!listed)
        return;
    text_add(out, "<details class=\"commands\">\n<summary>");
    if (listed == count)
        text_printf(out, "All %zu", count);
    else
        text_printf(out, "%zu of the %zu", listed, count);
    text_printf(out, ", with the command for each</summary>\n<ul>\n%s</ul>\n", items.bytes);
    add_needs(out, needy);
    text_add(out, "</details>\n");
    text_free(&items);
}

static enum standing standing_of(const json_t *test) {
    if (!result_is(test, "status", "ok"))
        return STANDING_FAULT;
    const bool is_short = result_number(test, "score") < result_number(test, "max");
    return is_short ? STANDING_SHORT : STANDING_FULL;
}

static void add_test(struct student_page *page, const json_t *test) {
    static const char *const styles[] = {
        [STANDING_FAULT] = "failed", [STANDING_SHORT] = "short", [STANDING_FULL] = "full"};
    struct text *out = &page->tests;
    page_add(out, "<section class=\"card test %\">\n<header><h2>%%</h2><span><b>%</b>",
             styles[standing_of(test)], result_string(test, "name"),
             result_flag(test, "hidden") ? " (hidden)" : "", result_decimal(test, "score").text);
    grade_page_add_margin(out, test);
    page_add(out, " of %</span></header>\n", result_decimal(test, "max").text);
    grade_page_add_bar(out, result_number(test, "score"), result_number(test, "max"));
    page_add(out, "\n<p class=\"quiet\">%</p>\n", result_string(test, "summary"));
    add_block(out, "Hint:", "words", result_string(test, "hint"));
    add_trials(page, test);
    add_commands(out, test);
    text_add(out, "</section>\n");
}

static void add_grade(struct text *out, const json_t *student) {
    text_add(out, "<section class=\"card\">\n<p class=\"total\">");
    if (*result_decimal(student, "score").text)
        page_add(out, "<b>%</b> of % ", result_decimal(student, "score").text,
                 result_decimal(student, "max").text);
    grade_page_add_status(out, result_string(student, "status"));
    text_add(out, "</p>\n");
    struct text steps = {0};
    if (json_object_get(student, "tests_score"))
        text_printf(&steps, "The tests gave %s\n", result_decimal(student, "tests_score").text);
    result_add_steps(student, &steps);
    if (steps.length)
        page_add(out, "<p class=\"steps\">%</p>\n", steps.bytes);
    text_free(&steps);
    page_add(out, "<p class=\"quiet\">%%</p>\n", result_string(student, "file"),
             result_flag(student, "late") ? " (late)" : "");
    if (result_number(student, "margin") >= PAGE_MARGIN_SHOWN_MIN)
        text_printf(out,
                    "<p class=\"quiet\"><small>The margin of error is &plusmn;%.1f points: with "
                    "95%% confidence, the average grade over all seeds is that close to this "
                    "one.</small></p>\n",
                    result_number(student, "margin"));
    text_add(out, "</section>\n");
}

void student_page_add(struct text *out, const json_t *header, const json_t *student) {
    struct student_page page = {.game = catalog_game(result_string(header, "game")),
                                .faults = json_object()};
    for (enum standing standing = STANDING_FAULT; standing <= STANDING_FULL; standing++)
        for (size_t i = 0; i < result_count(student, "tests"); i++)
            if (standing_of(result_item(student, "tests", i)) == standing)
                add_test(&page, result_item(student, "tests", i));

    struct text title = {0};
    text_printf(&title, "%s: %s", result_string(header, "title"), result_name(student));
    grade_page_begin(out, header, title.bytes);
    add_grade(out, student);
    const char *detail = result_string(student, "detail");
    if (!result_is(student, "status", "ok") && !find_fault(&page, detail))
        add_block(out, "", "words fault", detail);
    text_add(out, text_string(&page.tests));
    text_free(&title);
    text_free(&page.tests);
    json_decref(page.faults);
}
