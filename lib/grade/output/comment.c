#include "grade/output/comment.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "grade/intake/submission.h"
#include "report/escape.h"

static char *escape(const char *plain) {
    struct text html = {0};
    text_extend(&html, 0);
    escape_html(&html, plain);
    return html.bytes;
}

static void add_score(const char *label, const json_t *scored, struct text *out) {
    text_printf(out, ". %s: %s of %s", label, result_decimal(scored, "score").text,
                result_decimal(scored, "max").text);
}

struct comment comment_make(const json_t *student) {
    struct text plain = {0}, steps = {0};
    text_add(&plain, result_string(student, "status"));
    if (*result_string(student, "detail"))
        text_printf(&plain, ": %s", result_string(student, "detail"));
    for (size_t i = 0; i < result_count(student, "tests") && *result_string(student, "file"); i++) {
        const json_t *test = result_item(student, "tests", i);
        add_score(result_string(test, "name"), test, &plain);
    }
    result_add_steps(student, &steps);
    for (const char *line = text_string(&steps); *line; line += strcspn(line, "\n") + 1) {
        const size_t length = strcspn(line, "\n");
        text_printf(&plain, ". %.*s", (int)(length - (length && line[length - 1] == '.')), line);
    }
    if (steps.length)
        add_score("Total", student, &plain);
    const struct comment comment = {.summary = escape(text_string(&plain)),
                                    .remark = escape(result_string(student, "comment"))};
    text_free(&plain);
    text_free(&steps);
    return comment;
}

void comment_free(struct comment *comment) {
    free(comment->summary);
    free(comment->remark);
}

/* Whether the text is "7.5 of 10" and nothing more. */
static bool is_score(const char *text) {
    const char *rest = text + strspn(text, "0123456789.");
    return rest > text && starts_with(rest, " of ") && !rest[4 + strspn(rest + 4, "0123456789.")];
}

/* A summary starts with a status and ends with a score, unless there was no work. */
static bool is_summary(const char *text) {
    const char *colon = strrchr(text, ':');
    if (strcmp(text, "missing: " SUBMISSION_ABSENT) == 0)
        return true;
    for (enum grade_status status = 0; status < GRADE_STATUS_COUNT; status++) {
        const size_t length = strlen(grade_status_name(status));
        if (starts_with(text, grade_status_name(status)) && text[length] &&
            strchr(".:", text[length]))
            return colon && colon[1] == ' ' && is_score(colon + 2);
    }
    return false;
}

void comment_update(const struct comment *comment, const char *old, struct text *out) {
    if (!*old || is_summary(old))
        text_add(out, comment->summary);
    else if (strstr(old, comment->remark))
        text_add(out, old);
    else
        text_printf(out, "%s %s", old, comment->remark);
}
