#include "grade/output/feedback.h"

#include <string.h>

static bool repeats(const json_t *test, const json_t *trial, const size_t *picked, size_t count) {
    const char *detail = result_string(trial, "detail");
    const size_t length = strcspn(detail, "\n") + 1;
    for (size_t i = 0; i < count && !result_is(trial, "status", "ok"); i++)
        if (strncmp(result_string(result_item(test, "trials", picked[i]), "detail"), detail,
                    length) == 0)
            return true;
    return false;
}

size_t feedback_pick(const json_t *test, size_t picked[static FEEDBACK_TRIALS_MAX]) {
    size_t count = 0;
    for (int faults = 1; faults >= 0; faults--) {
        for (size_t i = 0; i < result_count(test, "trials") && count < FEEDBACK_TRIALS_MAX; i++) {
            const json_t *trial = result_item(test, "trials", i);
            const bool lost =
                result_is(trial, "result", "lost") || result_is(trial, "result", "failed");
            if (lost && result_is(trial, "status", "ok") != faults &&
                !repeats(test, trial, picked, count))
                picked[count++] = i;
        }
    }
    return count;
}

void feedback_add_label(const json_t *test, size_t index, struct text *out) {
    const json_t *trial = result_item(test, "trials", index);
    if (result_number(trial, "side") > 0)
        text_printf(out, "Game %zu, as player %s", index + 1, result_figure(trial, "side").text);
    else
        text_printf(out, "Case %zu", index + 1);
    text_printf(out, ": %s",
                result_string(trial, result_is(trial, "status", "ok") ? "result" : "status"));
}

static void add_part(struct text *out, const char *heading, const char *lines) {
    if (*lines && *heading)
        text_printf(out, "  %s\n", heading);
    text_add_indented(out, *heading ? "    " : "  ", lines);
}

void feedback_add_test(const json_t *test, struct text *out) {
    struct text all = {0};
    size_t picked[FEEDBACK_TRIALS_MAX] = {0};
    text_printf(&all, "%s%s\n", result_string(test, "summary"),
                result_flag(test, "hidden") ? " (a hidden test)" : "");
    for (size_t i = 0, count = feedback_pick(test, picked); i < count; i++) {
        const json_t *trial = result_item(test, "trials", picked[i]);
        feedback_add_label(test, picked[i], &all);
        text_add_char(&all, '\n');
        add_part(&all, "", result_string(trial, "detail"));
        add_part(&all, "That line is:", result_string(trial, "source"));
        add_part(&all, "You were given:", result_string(trial, "position"));
        add_part(&all, "You printed:", result_string(trial, "log"));
        add_part(&all, "To see it again:", result_string(trial, "replay"));
    }
    text_add_printable(out, all.bytes, all.length, "\n\t");
    text_free(&all);
}
