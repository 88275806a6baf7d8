#include "grade/output/overview.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grade/output/causes.h"
#include "grade/output/lookalikes.h"
#include "grade/output/page_parts.h"
#include "grade/status.h"
#include "report/page.h"

enum { HISTOGRAM_BINS = 10, BIN_WIDTH = 34, PLOT_HEIGHT = 120, PLOT_MARGIN = 22 };
enum { CAUSES_SHOWN_MAX = 8 };

struct overview {
    const json_t *header;
    size_t students, statuses[GRADE_STATUS_COUNT];
    size_t scored, bins[HISTOGRAM_BINS]; /* without missing and ungraded students */
    double sum, *test_sums;
    json_t *causes;
    struct lookalikes *lookalikes;
    struct text reviews; /* links to the students whom a teacher should review */
    struct text rows;    /* of the grid */
};

struct overview *overview_new(const json_t *header) {
    struct overview *overview = allocate(1, sizeof *overview);
    *overview = (struct overview){
        .header = header,
        .test_sums = allocate(result_count(header, "tests") + 1, sizeof *overview->test_sums),
        .causes = json_object(),
        .lookalikes = lookalikes_new()};
    return overview;
}

static void count_score(struct overview *overview, const json_t *student) {
    const double score = result_number(student, "score"), max = result_number(student, "max");
    const double bin = max > 0 ? score * HISTOGRAM_BINS / max : 0;
    overview->bins[(int)MAX(0, MIN(bin, HISTOGRAM_BINS - 1))]++;
    overview->scored++;
    overview->sum += score;
    for (size_t i = 0; i < result_count(overview->header, "tests"); i++)
        overview->test_sums[i] += result_number(result_item(student, "tests", i), "score");
}

static void add_test_cell(struct text *out, const json_t *test, size_t index) {
    const double max = result_number(test, "max");
    const bool ran = !result_is(test, "status", "missing") && *result_decimal(test, "score").text;
    text_printf(out, "<td class=\"cell\" data-label=\"test %zu\"", index + 1);
    if (ran && max > 0)
        page_add_heat(out, result_number(test, "score") / max);
    page_add(out, " title=\"%\">%</td>", result_string(test, "summary"),
             ran ? result_decimal(test, "score").text : "");
}

static void add_notes_cell(struct text *out, const json_t *student) {
    struct text notes = {0};
    if (result_flag(student, "late") && !json_object_get(student, "penalty"))
        text_add(&notes, "late\n");
    result_add_steps(student, &notes);
    text_add(&notes, result_string(student, "detail"));
    page_add(out, "<td class=\"notes\">%</td>", text_string(&notes));
    text_free(&notes);
}

static void add_row(struct overview *overview, const json_t *student, const char *link) {
    struct text *out = &overview->rows;
    const struct result_decimal score = result_decimal(student, "score");
    text_printf(out, "<tr><td class=\"name\">%s", link);
    page_add(out,
             " <small class=\"quiet\">%</small></td><td class=\"number\" data-sort=\"%\"><b>%</b>",
             result_string(student, "id"), score.text, score.text);
    grade_page_add_margin(out, student);
    text_add(out, "</td><td>");
    grade_page_add_status(out, result_string(student, "status"));
    text_add(out, "</td>");
    for (size_t i = 0; i < result_count(overview->header, "tests"); i++)
        add_test_cell(out, result_item(student, "tests", i), i);
    add_notes_cell(out, student);
    text_add(out, "</tr>\n");
}

void overview_add(struct overview *overview, const json_t *student, const char *file_name) {
    overview->students++;
    for (enum grade_status status = 0; status < GRADE_STATUS_COUNT; status++) {
        if (!result_is(student, "status", grade_status_name(status)))
            continue;
        overview->statuses[status]++;
        if (status < GRADE_MISSING)
            count_score(overview, student);
    }
    struct text link = {0};
    page_add(&link, "<a href=\"%\">%</a>", file_name, result_name(student));
    if (result_flag(student, "review"))
        text_printf(&overview->reviews, "<li>%s</li>\n", link.bytes);
    causes_add(overview->causes, student, link.bytes);
    lookalikes_add(overview->lookalikes, student, link.bytes);
    add_row(overview, student, link.bytes);
    text_free(&link);
}

static void add_totals(const struct overview *overview, struct text *out) {
    text_printf(out,
                "<section class=\"card\">\n<p class=\"total\"><b>%.1f</b> of %s</p>\n"
                "<p class=\"quiet\">The mean of the %zu graded, out of %zu student%s.</p>\n"
                "<p class=\"counts\">",
                overview->sum / (double)MAX(overview->scored, 1),
                result_decimal(overview->header, "max").text, overview->scored, overview->students,
                overview->students == 1 ? "" : "s");
    for (enum grade_status status = 0; status < GRADE_STATUS_COUNT; status++) {
        if (!overview->statuses[status])
            continue;
        text_add(out, "<span>");
        grade_page_add_status(out, grade_status_name(status));
        text_printf(out, " %zu</span>", overview->statuses[status]);
    }
    text_add(out, "</p>\n</section>\n");
}

static void add_histogram(const struct overview *overview, struct text *out) {
    const int bottom = PLOT_MARGIN + PLOT_HEIGHT, right = PLOT_MARGIN + HISTOGRAM_BINS * BIN_WIDTH;
    size_t tallest = 1;
    for (int i = 0; i < HISTOGRAM_BINS; i++)
        tallest = MAX(tallest, overview->bins[i]);
    text_printf(out,
                "<section class=\"card\">\n<h2>Students by score</h2>\n<svg class=\"histogram\" "
                "role=\"img\" aria-label=\"students by score\" viewBox=\"0 0 %d %d\">\n",
                right + PLOT_MARGIN, bottom + PLOT_MARGIN);
    for (int i = 0; i <= HISTOGRAM_BINS; i++) {
        const int left = PLOT_MARGIN + i * BIN_WIDTH;
        text_printf(out, "<text x=\"%d\" y=\"%d\">%.4g</text>\n", left, bottom + 18,
                    result_number(overview->header, "max") * i / HISTOGRAM_BINS);
        if (i == HISTOGRAM_BINS || !overview->bins[i])
            continue;
        const int height = (int)MAX(1, overview->bins[i] * PLOT_HEIGHT / tallest);
        text_printf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", left + 1,
                    bottom - height, BIN_WIDTH - 2, height);
        text_printf(out, "<text x=\"%d\" y=\"%d\">%zu</text>\n", left + BIN_WIDTH / 2,
                    bottom - height - 6, overview->bins[i]);
    }
    text_printf(out, "<line x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>\n</svg>\n</section>\n",
                PLOT_MARGIN, bottom, right, bottom);
}

static void add_means(const struct overview *overview, struct text *out) {
    text_add(out, "<section class=\"card\">\n<h2>Mean points by test</h2>\n<ul class=\"means\">\n");
    for (size_t i = 0; i < result_count(overview->header, "tests"); i++) {
        const json_t *test = result_item(overview->header, "tests", i);
        const double mean = overview->test_sums[i] / (double)MAX(overview->scored, 1);
        text_printf(out, "<li><header><span>%zu. ", i + 1);
        page_add(out, "%</span>", result_string(test, "name"));
        text_printf(out, "<span><b>%.1f</b> of %s</span></header>", mean,
                    result_decimal(test, "max").text);
        grade_page_add_bar(out, mean, result_number(test, "max"));
        text_add(out, "</li>\n");
    }
    text_add(out, "</ul>\n</section>\n");
}

static void add_links(struct text *out, const json_t *links) {
    for (size_t i = 0; i < json_array_size(links); i++)
        text_printf(out, "%s%s", i ? " &middot; " : "",
                    json_string_value(json_array_get(links, i)));
}

static void add_causes(json_t *causes, struct text *out) {
    if (!json_object_size(causes))
        return;
    text_add(out, "<section class=\"card\">\n<h2>Commonest causes of failure</h2>\n");
    json_t *cause;
    for (int shown = 0; shown < CAUSES_SHOWN_MAX && (cause = causes_take_commonest(causes));
         shown++) {
        const size_t count = result_count(cause, "students");
        const char *test = result_string(cause, "test");
        text_printf(out, "<details class=\"cause\"><summary><b>%zu student%s</b> ", count,
                    count == 1 ? "" : "s");
        page_add(out, "%%<code>%</code></summary>\n<p>", test, *test ? ": " : "",
                 result_string(cause, "example"));
        add_links(out, json_object_get(cause, "students"));
        text_add(out, "</p></details>\n");
        json_decref(cause);
    }
    text_add(out, "<p class=\"quiet\"><small>Each message is one student's. The others' may differ "
                  "in names and numbers.</small></p>\n</section>\n");
}

static void add_lookalikes(const json_t *groups, struct text *out) {
    if (!json_array_size(groups))
        return;
    text_add(out,
             "<section class=\"card\">\n<h2>Same moves</h2>\n<p class=\"quiet\">The code of "
             "each group made the same moves in every game. That is something to look at, not "
             "a verdict: simple or prescribed strategies agree without any copying.</p>\n<ul>\n");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        text_add(out, "<li>");
        add_links(out, json_array_get(groups, i));
        text_add(out, "</li>\n");
    }
    text_add(out, "</ul>\n</section>\n");
}

static void add_grid(const struct overview *overview, struct text *out) {
    const size_t tests = result_count(overview->header, "tests");
    text_add(out, "<h2>Students</h2>\n");
    page_begin_grid(out, tests);
    text_add(out, "<th>student</th><th class=\"number\">score</th><th>status</th>");
    for (size_t i = 0; i < tests; i++) {
        text_printf(out, "<th class=\"cell\">%zu", i + 1);
        page_add(out, "<span class=\"wide\">. %</span></th>",
                 result_string(result_item(overview->header, "tests", i), "name"));
    }
    text_printf(out, "<th>notes</th></tr>\n<tbody>\n%s</table></div>\n",
                text_string(&overview->rows));
}

void overview_close(struct overview *overview, struct text *out) {
    grade_page_begin(out, overview->header, result_string(overview->header, "title"));
    add_totals(overview, out);
    text_add(out, "<div class=\"beside\">\n");
    add_histogram(overview, out);
    add_means(overview, out);
    text_add(out, "</div>\n");
    if (overview->reviews.length)
        text_printf(out,
                    "<section class=\"card\">\n<h2>To review</h2>\n<p>The backup clock, not the "
                    "count of steps, ended their code.</p>\n<ul>\n%s</ul>\n</section>\n",
                    overview->reviews.bytes);
    add_causes(overview->causes, out);
    json_t *groups = lookalikes_close(overview->lookalikes);
    add_lookalikes(groups, out);
    add_grid(overview, out);
    json_decref(groups);
    json_decref(overview->causes);
    text_free(&overview->reviews);
    text_free(&overview->rows);
    free(overview->test_sums);
    free(overview);
}
