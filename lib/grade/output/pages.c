#include "grade/output/pages.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/output.h"
#include "core/record/text.h"
#include "games/catalog.h"
#include "grade/intake/file_names.h"
#include "grade/output/feedback.h"
#include "grade/status.h"
#include "report/escape.h"
#include "report/page.h"
#include "report/replay.h"

EMBED(grade_style, "lib/grade/output/pages.css");

enum { HISTOGRAM_BINS = 10, BIN_WIDTH = 56, PLOT_HEIGHT = 160, MARGIN = 24 };
#define MARGIN_SHOWN_MIN 0.05 /* of error, in points */

struct pages {
    const char *folder;
    const json_t *header;
    json_t *used_names;
    size_t students, statuses[GRADE_STATUS_COUNT];
    size_t scored, bins[HISTOGRAM_BINS]; /* without missing and ungraded students */
    double sum, *test_sums;
    struct text reviews; /* links to the students whom a teacher should review */
    struct text rows;    /* of the overview's table */
};

/* Adds the HTML in `format`, replacing each % with the next string argument, escaped. */
static void add_html(struct text *out, const char *format, ...) {
    va_list strings;
    va_start(strings, format);
    for (; *format; format++) {
        if (*format == '%')
            escape_html(out, va_arg(strings, const char *));
        else
            text_add_char(out, *format);
    }
    va_end(strings);
}

static void add_bar(struct text *out, double score, double max) {
    const double fraction = max > 0 ? MAX(0, MIN(score / max, 1)) : 0;
    text_printf(out, "<span class=\"bar\"><span style=\"width: %.1f%%\"></span></span>",
                100 * fraction);
}

/* A table cell with the margin of error of a student's or test's score. */
static void add_margin(struct text *out, const json_t *result) {
    const double margin = result_number(result, "margin");
    text_add(out, "<td class=\"quiet\">");
    if (margin >= MARGIN_SHOWN_MIN)
        text_printf(out, "&plusmn;%.1f", margin);
    text_add(out, "</td>");
}

static void add_status(struct text *out, const char *status) {
    add_html(out, "<span class=\"status\" data-status=\"%\">%</span>", status, status);
}

static void begin_page(struct text *page, const char *title) {
    page_begin(page, title);
    text_printf(page, "<style>\n%s</style>\n", grade_style);
}

/* Adds a footer with what is needed to reproduce the results, then writes and frees the page. */
static bool end_page(const struct pages *pages, struct text *page, const char *name,
                     struct error *error) {
    add_html(page, "<p class=\"quiet\"><small>Graded by Gamebox % with % and seed %.</small></p>\n",
             result_string(pages->header, "release"), result_string(pages->header, "lua"),
             result_string(pages->header, "seed"));
    page_end(page);
    struct text path = {0};
    text_printf(&path, "%s/%s", pages->folder, name);
    const bool ok = write_file(path.bytes, page->bytes, page->length, error);
    text_free(&path);
    text_free(page);
    return ok;
}

static void add_block(struct text *out, const char *heading, const char *style, const char *lines) {
    if (*lines && *heading)
        add_html(out, "<p class=\"quiet\">%</p>\n", heading);
    if (*lines)
        add_html(out, "<pre class=\"%\">\n%</pre>\n", style, lines);
}

static void add_trial(struct text *out, const struct game *game, const json_t *test, size_t index) {
    const json_t *trial = result_item(test, "trials", index);
    struct text label = {0};
    struct record record = {0};
    struct error ignored; /* the position is shown instead */
    feedback_add_label(test, index, &label);
    add_html(out, "<section class=\"trial\">\n<h3>%</h3>\n", label.bytes);
    add_block(out, "", "words fault", result_string(trial, "detail"));
    add_block(out, "", "position", result_string(trial, "explanation"));
    add_block(out, "Hint:", "words", result_string(trial, "hint"));
    add_block(out, "That line is:", "words", result_string(trial, "source"));
    if (game && record_from_text(&record, game, result_string(trial, "record"), &ignored) &&
        record.move_count > 0)
        replay_add(out, &record);
    else
        add_block(out, "You were given:", "position", result_string(trial, "position"));
    add_block(out, "You printed:", "words", result_string(trial, "log"));
    add_block(out, "To see it again:", "words command", result_string(trial, "replay"));
    text_add(out, "</section>\n");
    record_free(&record);
    text_free(&label);
}

static void add_test(struct text *out, const struct game *game, const json_t *test) {
    size_t selected[FEEDBACK_TRIALS_MAX] = {0};
    add_html(out, "<h2>%</h2>\n", result_string(test, "name"));
    add_block(out, "Hint:", "words", result_string(test, "hint"));
    for (size_t i = 0, count = feedback_select(test, selected); i < count; i++)
        add_trial(out, game, test, selected[i]);
    const size_t count = result_count(test, "trials");
    size_t listed = 0;
    for (size_t i = 0; i < count; i++)
        listed += feedback_is_full(result_item(test, "trials", i));
    if (!listed)
        return;
    text_add(out, "<details>\n<summary>");
    if (listed == count)
        text_printf(out, "All %zu", count);
    else
        text_printf(out, "%zu of the %zu", listed, count);
    text_add(out, ", with the command for each</summary>\n<table>\n"
                  "<tr><th>result</th><th class=\"number\">steps</th><th>command</th></tr>\n");
    for (size_t i = 0; i < count; i++) {
        const json_t *trial = result_item(test, "trials", i);
        if (!feedback_is_full(trial))
            continue;
        struct text label = {0};
        feedback_add_label(test, i, &label);
        add_html(out, "<tr><td>%</td><td class=\"number\">%</td><td><code>%</code></td></tr>\n",
                 label.bytes, result_decimal(trial, "steps").text, result_string(trial, "replay"));
        text_free(&label);
    }
    text_add(out, "</table>\n</details>\n");
}

static void add_student(struct text *out, const json_t *header, const json_t *student) {
    struct text title = {0};
    text_printf(&title, "%s: %s", result_string(header, "title"),
                result_string(student, "student"));
    begin_page(out, title.bytes);
    text_free(&title);
    text_add(out, "<p class=\"total\">");
    if (!result_is(student, "status", "ungraded"))
        add_html(out, "<b>%</b> of % ", result_decimal(student, "score").text,
                 result_decimal(student, "max").text);
    add_status(out, result_string(student, "status"));
    add_html(out, "</p>\n<p class=\"quiet\">%%</p>\n", result_string(student, "file"),
             result_flag(student, "late") ? " (late)" : "");
    if (result_number(student, "margin") >= MARGIN_SHOWN_MIN)
        text_printf(out,
                    "<p class=\"quiet\">The margin of error is &plusmn;%.1f points: with 95%% "
                    "confidence, the average grade over all seeds is that close to this one.</p>\n",
                    result_number(student, "margin"));
    add_block(out, "", "words fault", result_string(student, "detail"));

    text_add(out, "<table>\n<tr><th>test</th><th class=\"number\">points</th><th>margin</th>"
                  "<th class=\"number\">of</th><th></th><th>result</th></tr>\n");
    for (size_t i = 0; i < result_count(student, "tests"); i++) {
        const json_t *test = result_item(student, "tests", i);
        add_html(out, "<tr><td>%%</td><td class=\"number\">%</td>", result_string(test, "name"),
                 result_flag(test, "hidden") ? " (hidden)" : "",
                 result_decimal(test, "score").text);
        add_margin(out, test);
        add_html(out, "<td class=\"number\">%</td><td>", result_decimal(test, "max").text);
        add_bar(out, result_number(test, "score"), result_number(test, "max"));
        add_html(out, "</td><td>%</td></tr>\n", result_string(test, "summary"));
    }
    text_add(out, "</table>\n");

    const struct game *game = catalog_game(result_string(header, "game"));
    for (size_t i = 0; i < result_count(student, "tests"); i++) {
        const json_t *test = result_item(student, "tests", i);
        if (result_count(test, "trials") || *result_string(test, "hint"))
            add_test(out, game, test);
    }
}

static void count_score(struct pages *pages, const json_t *student) {
    const double score = result_number(student, "score"), max = result_number(student, "max");
    const double bin = max > 0 ? score * HISTOGRAM_BINS / max : 0;
    pages->bins[(int)MAX(0, MIN(bin, HISTOGRAM_BINS - 1))]++;
    pages->scored++;
    pages->sum += score;
    for (size_t i = 0; i < result_count(pages->header, "tests"); i++)
        pages->test_sums[i] += result_number(result_item(student, "tests", i), "score");
}

static void add_to_overview(struct pages *pages, const json_t *student, const char *link) {
    pages->students++;
    for (enum grade_status status = 0; status < GRADE_STATUS_COUNT; status++) {
        if (!result_is(student, "status", grade_status_name(status)))
            continue;
        pages->statuses[status]++;
        if (status < GRADE_MISSING)
            count_score(pages, student);
    }
    if (result_flag(student, "review"))
        add_html(&pages->reviews, "<li><a href=\"%\">%</a></li>\n", link,
                 result_string(student, "student"));
    struct text *rows = &pages->rows;
    add_html(rows, "<tr><td><a href=\"%\">%</a></td><td>%</td><td class=\"number\">%</td>", link,
             result_string(student, "student"), result_string(student, "id"),
             result_decimal(student, "score").text);
    add_margin(rows, student);
    text_add(rows, "<td>");
    add_bar(rows, result_number(student, "score"), result_number(student, "max"));
    text_add(rows, "</td><td>");
    add_status(rows, result_string(student, "status"));
    add_html(rows, "</td><td>%</td><td class=\"detail\">%</td></tr>\n",
             result_flag(student, "late") ? "late" : "", result_string(student, "detail"));
}

static void add_histogram(const struct pages *pages, struct text *page) {
    const int bottom = MARGIN + PLOT_HEIGHT, right = MARGIN + HISTOGRAM_BINS * BIN_WIDTH;
    size_t tallest = 1;
    for (int i = 0; i < HISTOGRAM_BINS; i++)
        tallest = MAX(tallest, pages->bins[i]);
    text_printf(page,
                "<h2>Students by score</h2>\n<svg class=\"histogram\" role=\"img\" "
                "aria-label=\"students by score\" viewBox=\"0 0 %d %d\">\n",
                right + MARGIN, bottom + MARGIN);
    for (int i = 0; i <= HISTOGRAM_BINS; i++) {
        const int left = MARGIN + i * BIN_WIDTH;
        text_printf(page, "<text x=\"%d\" y=\"%d\">%g</text>\n", left, bottom + 18,
                    result_number(pages->header, "max") * i / HISTOGRAM_BINS);
        if (i == HISTOGRAM_BINS || !pages->bins[i])
            continue;
        const int height = (int)MAX(1, pages->bins[i] * PLOT_HEIGHT / tallest);
        text_printf(page, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", left + 1,
                    bottom - height, BIN_WIDTH - 2, height);
        text_printf(page, "<text x=\"%d\" y=\"%d\">%zu</text>\n", left + BIN_WIDTH / 2,
                    bottom - height - 6, pages->bins[i]);
    }
    text_printf(page, "<line x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>\n</svg>\n", MARGIN, bottom,
                right, bottom);
}

static void add_overview(const struct pages *pages, struct text *page) {
    const double divisor = (double)MAX(pages->scored, 1);
    begin_page(page, result_string(pages->header, "title"));
    text_printf(page,
                "<p class=\"total\"><b>%zu</b> student%s; the %zu graded have a mean of "
                "<b>%.1f</b> of %s</p>\n<p>",
                pages->students, pages->students == 1 ? "" : "s", pages->scored,
                pages->sum / divisor, result_decimal(pages->header, "max").text);
    for (enum grade_status status = 0; status < GRADE_STATUS_COUNT; status++) {
        if (!pages->statuses[status])
            continue;
        add_status(page, grade_status_name(status));
        text_printf(page, "&nbsp;%zu &emsp;", pages->statuses[status]);
    }
    text_add(page, "</p>\n");
    if (pages->reviews.length)
        text_printf(page,
                    "<h2>To review</h2>\n<p>The backup clock, not the count of steps, ended their "
                    "code.</p>\n<ul>\n%s</ul>\n",
                    pages->reviews.bytes);
    add_histogram(pages, page);

    text_add(page, "<h2>Mean points by test</h2>\n<table>\n<tr><th>test</th>"
                   "<th class=\"number\">mean</th><th class=\"number\">of</th><th></th></tr>\n");
    for (size_t i = 0; i < result_count(pages->header, "tests"); i++) {
        const json_t *test = result_item(pages->header, "tests", i);
        const double mean = pages->test_sums[i] / divisor;
        add_html(page, "<tr><td>%</td>", result_string(test, "name"));
        text_printf(page, "<td class=\"number\">%.1f</td><td class=\"number\">%s</td><td>", mean,
                    result_decimal(test, "max").text);
        add_bar(page, mean, result_number(test, "max"));
        text_add(page, "</td></tr>\n");
    }
    text_add(page,
             "</table>\n<h2>Students</h2>\n<table>\n<tr><th>student</th><th>id</th>"
             "<th class=\"number\">score</th><th>margin</th><th></th><th>status</th><th></th>");
    text_printf(page, "<th>detail</th></tr>\n%s</table>\n", text_string(&pages->rows));
}

struct pages *pages_open(const char *folder, const json_t *header, struct error *error) {
    if (!make_folders(folder, error))
        return NULL;
    struct pages *pages = allocate(1, sizeof *pages);
    *pages = (struct pages){.folder = folder, .header = header, .used_names = file_names_new_set()};
    pages->test_sums = allocate(result_count(header, "tests") + 1, sizeof *pages->test_sums);
    return pages;
}

bool pages_add(struct pages *pages, const json_t *student, struct error *error) {
    struct text name = file_names_unique(pages->used_names, result_string(student, "student"),
                                         result_string(student, "id"));
    text_add(&name, ".html");
    add_to_overview(pages, student, name.bytes);
    struct text page = {0};
    add_student(&page, pages->header, student);
    const bool ok = end_page(pages, &page, name.bytes, error);
    text_free(&name);
    return ok;
}

bool pages_close(struct pages *pages, struct error *error) {
    struct text page = {0};
    add_overview(pages, &page);
    const bool ok = end_page(pages, &page, "index.html", error);
    json_decref(pages->used_names);
    text_free(&pages->reviews);
    text_free(&pages->rows);
    free(pages->test_sums);
    free(pages);
    return ok;
}
