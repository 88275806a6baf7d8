#include "grade/output/overview.h"

#include <stdlib.h>

#include "base/memory.h"
#include "grade/output/markup.h"
#include "report/page.h"

enum { BIN_WIDTH = 56, PLOT_HEIGHT = 160, MARGIN = 24 };

void overview_begin(struct overview *overview, const json_t *heading) {
    *overview = (struct overview){
        heading, .test_sums = allocate(result_count(heading, "tests") + 1, sizeof(double))};
}

static void count_score(struct overview *overview, const json_t *student) {
    const double score = result_number(student, "score"), most = result_number(student, "max");
    const double bin = most > 0 ? score * HISTOGRAM_BINS / most : 0;
    overview->bins[(int)MAX(0, MIN(bin, HISTOGRAM_BINS - 1))]++;
    overview->scored++;
    overview->sum += score;
    for (size_t i = 0; i < result_count(overview->heading, "tests"); i++)
        overview->test_sums[i] += result_number(result_item(student, "tests", i), "score");
}

void overview_add(struct overview *overview, const json_t *student, const char *link) {
    overview->students++;
    for (enum grade_status status = 0; status < GRADE_STATUS_COUNT; status++) {
        if (!result_is(student, "status", grade_status_name(status)))
            continue;
        overview->statuses[status]++;
        if (status < GRADE_MISSING)
            count_score(overview, student);
    }
    struct text *rows = &overview->rows;
    markup(rows, "<tr><td><a href=\"%\">%</a></td><td>%</td><td class=\"number\">%</td><td>", link,
           result_string(student, "student"), result_string(student, "id"),
           result_figure(student, "score").text);
    markup_bar(rows, result_number(student, "score"), result_number(student, "max"));
    text_add(rows, "</td><td>");
    markup_status(rows, result_string(student, "status"));
    markup(rows, "</td><td>%</td><td class=\"detail\">%</td></tr>\n",
           result_flag(student, "late") ? "late" : "", result_string(student, "detail"));
}

static void add_histogram(const struct overview *overview, struct text *page) {
    const int floor = MARGIN + PLOT_HEIGHT, right = MARGIN + HISTOGRAM_BINS * BIN_WIDTH;
    size_t tallest = 1;
    for (int i = 0; i < HISTOGRAM_BINS; i++)
        tallest = MAX(tallest, overview->bins[i]);
    text_printf(page,
                "<h2>Students by score</h2>\n<svg class=\"histogram\" role=\"img\" "
                "aria-label=\"students by score\" viewBox=\"0 0 %d %d\">\n",
                right + MARGIN, floor + MARGIN);
    for (int i = 0; i <= HISTOGRAM_BINS; i++) {
        const int left = MARGIN + i * BIN_WIDTH;
        text_printf(page, "<text x=\"%d\" y=\"%d\">%g</text>\n", left, floor + 18,
                    result_number(overview->heading, "max") * i / HISTOGRAM_BINS);
        if (i == HISTOGRAM_BINS || !overview->bins[i])
            continue;
        const int height = (int)MAX(1, overview->bins[i] * PLOT_HEIGHT / tallest);
        text_printf(page,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/><text x=\"%d\" "
                    "y=\"%d\">%zu</text>\n",
                    left + 1, floor - height, BIN_WIDTH - 2, height, left + BIN_WIDTH / 2,
                    floor - height - 6, overview->bins[i]);
    }
    text_printf(page, "<line x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>\n</svg>\n", MARGIN, floor,
                right, floor);
}

static void add_test_means(const struct overview *overview, struct text *page) {
    text_add(page, "<h2>Mean points by test</h2>\n<table>\n<tr><th>test</th><th "
                   "class=\"number\">mean</th><th class=\"number\">of</th><th></th></tr>\n");
    for (size_t i = 0; i < result_count(overview->heading, "tests"); i++) {
        const json_t *test = result_item(overview->heading, "tests", i);
        const double mean = overview->test_sums[i] / (double)MAX(overview->scored, 1);
        markup(page, "<tr><td>%</td>", result_string(test, "name"));
        text_printf(page, "<td class=\"number\">%.1f</td><td class=\"number\">%s</td><td>", mean,
                    result_figure(test, "max").text);
        markup_bar(page, mean, result_number(test, "max"));
        text_add(page, "</td></tr>\n");
    }
    text_add(page, "</table>\n");
}

void overview_add_footer(struct text *page, const json_t *heading) {
    markup(page, "<p class=\"quiet\"><small>Graded by Gamebox % with % and seed %.</small></p>\n",
           result_string(heading, "release"), result_string(heading, "lua"),
           result_string(heading, "seed"));
}

void overview_end(struct overview *overview, struct text *page) {
    markup_begin(page, result_string(overview->heading, "title"));
    text_printf(page,
                "<p class=\"total\"><b>%zu</b> student%s; the %zu graded have a mean of "
                "<b>%.1f</b> of %s</p>\n<p>",
                overview->students, overview->students == 1 ? "" : "s", overview->scored,
                overview->sum / (double)MAX(overview->scored, 1),
                result_figure(overview->heading, "max").text);
    for (enum grade_status status = 0; status < GRADE_STATUS_COUNT; status++) {
        if (!overview->statuses[status])
            continue;
        markup_status(page, grade_status_name(status));
        text_printf(page, "&nbsp;%zu &emsp;", overview->statuses[status]);
    }
    text_add(page, "</p>\n");
    add_histogram(overview, page);
    add_test_means(overview, page);
    text_printf(page,
                "<h2>Students</h2>\n<table>\n<tr><th>student</th><th>id</th><th "
                "class=\"number\">score</th><th></th>"
                "<th>status</th><th></th><th>detail</th></tr>\n%s</table>\n",
                text_string(&overview->rows));
    overview_add_footer(page, overview->heading);
    page_end(page);
    text_free(&overview->rows);
    free(overview->test_sums);
}
