#include "grade/output/pages.h"

#include <string.h>

#include "base/output.h"
#include "games/catalog.h"
#include "grade/intake/file_names.h"
#include "grade/output/feedback.h"
#include "grade/output/markup.h"
#include "report/page.h"
#include "report/replay.h"

static bool add_replay(struct text *out, const struct game *game, const char *source) {
    struct reader *reader = reader_from_bytes("record", source, strlen(source));
    struct fields fields = {0};
    struct record record = {0};
    struct error unused; /* the page does without */
    const bool good = game && fields_read(reader, &fields, &unused) == READ_OK &&
                      record_from_fields(&record, game, &fields, &unused) && record.move_count > 0;
    if (good)
        replay_add(out, &record);
    record_free(&record);
    fields_free(&fields);
    reader_close(reader);
    return good;
}

static void add_part(struct text *out, const char *heading, const char *style, const char *lines) {
    if (*lines && *heading)
        markup(out, "<p class=\"quiet\">%</p>\n", heading);
    if (*lines)
        markup(out, "<pre class=\"%\">\n%</pre>\n", style, lines);
}

static void add_trial(struct text *out, const struct game *game, const json_t *test, size_t index) {
    const json_t *trial = result_item(test, "trials", index);
    struct text label = {0};
    feedback_add_label(test, index, &label);
    markup(out, "<section class=\"trial\">\n<h3>%</h3>\n", label.bytes);
    add_part(out, "", "words fault", result_string(trial, "detail"));
    add_part(out, "That line is:", "words", result_string(trial, "source"));
    if (!add_replay(out, game, result_string(trial, "record")))
        add_part(out, "You were given:", "position", result_string(trial, "position"));
    add_part(out, "You printed:", "words", result_string(trial, "log"));
    add_part(out, "To see it again:", "words command", result_string(trial, "replay"));
    text_add(out, "</section>\n");
    text_free(&label);
}

static void add_all_trials(struct text *out, const json_t *test) {
    text_printf(out,
                "<details>\n<summary>All %zu, with the command for each</summary>\n<table>\n"
                "<tr><th>result</th><th class=\"number\">steps</th><th>command</th></tr>\n",
                result_count(test, "trials"));
    for (size_t i = 0; i < result_count(test, "trials"); i++) {
        const json_t *trial = result_item(test, "trials", i);
        struct text label = {0};
        feedback_add_label(test, i, &label);
        markup(out, "<tr><td>%</td><td class=\"number\">%</td><td><code>%</code></td></tr>\n",
               label.bytes, result_figure(trial, "steps").text, result_string(trial, "replay"));
        text_free(&label);
    }
    text_add(out, "</table>\n</details>\n");
}

static void add_points(struct text *out, const json_t *student) {
    text_add(out, "<table>\n<tr><th>test</th><th class=\"number\">points</th><th "
                  "class=\"number\">of</th><th></th><th>result</th></tr>\n");
    for (size_t i = 0; i < result_count(student, "tests"); i++) {
        const json_t *test = result_item(student, "tests", i);
        markup(out, "<tr><td>%%</td><td class=\"number\">%</td><td class=\"number\">%</td><td>",
               result_string(test, "name"), result_flag(test, "hidden") ? " (hidden)" : "",
               result_figure(test, "score").text, result_figure(test, "max").text);
        markup_bar(out, result_number(test, "score"), result_number(test, "max"));
        markup(out, "</td><td>%</td></tr>\n", result_string(test, "summary"));
    }
    text_add(out, "</table>\n");
}

static void add_student(struct text *out, const json_t *heading, const json_t *student) {
    struct text title = {0};
    text_printf(&title, "%s: %s", result_string(heading, "title"),
                result_string(student, "student"));
    markup_begin(out, title.bytes);
    text_free(&title);
    text_add(out, "<p class=\"total\">");
    if (!result_is(student, "status", "ungraded"))
        markup(out, "<b>%</b> of % ", result_figure(student, "score").text,
               result_figure(student, "max").text);
    markup_status(out, result_string(student, "status"));
    markup(out, "</p>\n<p class=\"quiet\">%%</p>\n", result_string(student, "file"),
           result_flag(student, "late") ? " (late)" : "");
    add_part(out, "", "words fault", result_string(student, "detail"));
    add_points(out, student);

    const struct game *game = catalog_game(result_string(heading, "game"));
    for (size_t i = 0; i < result_count(student, "tests"); i++) {
        const json_t *test = result_item(student, "tests", i);
        size_t picked[FEEDBACK_TRIALS_MAX] = {0};
        if (!result_count(test, "trials"))
            continue;
        markup(out, "<h2>%</h2>\n", result_string(test, "name"));
        for (size_t j = 0, count = feedback_pick(test, picked); j < count; j++)
            add_trial(out, game, test, picked[j]);
        add_all_trials(out, test);
    }
    overview_add_footer(out, heading);
    page_end(out);
}

static bool write_page(const struct pages *pages, const char *name, struct text *page,
                       struct error *error) {
    struct text path = {0};
    text_printf(&path, "%s/%s", pages->folder, name);
    const bool good = write_file(path.bytes, page->bytes, page->length, error);
    text_free(&path);
    text_free(page);
    return good;
}

bool pages_begin(struct pages *pages, struct error *error) {
    if (!make_folders(pages->folder, error))
        return false;
    pages->names = stems_open();
    overview_begin(&pages->overview, pages->heading);
    return true;
}

bool pages_add(struct pages *pages, const json_t *student, struct error *error) {
    struct text name = {0}, page = {0};
    stems_take(pages->names, result_string(student, "student"), result_string(student, "id"),
               &name);
    text_add(&name, ".html");
    add_student(&page, pages->heading, student);
    overview_add(&pages->overview, student, name.bytes);
    const bool good = write_page(pages, name.bytes, &page, error);
    text_free(&name);
    return good;
}

bool pages_end(struct pages *pages, struct error *error) {
    struct text page = {0};
    overview_end(&pages->overview, &page);
    json_decref(pages->names);
    return write_page(pages, "index.html", &page, error);
}
