#include "grade/output/feedback.h"

#include <string.h>

/* Whether a selected trial already shows the same first line of detail. */
static bool is_duplicate(const json_t *test, const json_t *trial, const size_t *selected,
                         size_t count) {
    const char *detail = result_string(trial, "detail");
    const size_t length = strcspn(detail, "\n") + 1;
    for (size_t i = 0; i < count; i++)
        if (strncmp(result_string(result_item(test, "trials", selected[i]), "detail"), detail,
                    length) == 0)
            return true;
    return false;
}

bool feedback_is_full(const json_t *trial) {
    return result_number(trial, "side") == 0 || *result_string(trial, "record");
}

size_t feedback_select(const json_t *test, size_t selected[static FEEDBACK_TRIALS_MAX]) {
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) { /* faults first */
        for (size_t i = 0; i < result_count(test, "trials") && count < FEEDBACK_TRIALS_MAX; i++) {
            const json_t *trial = result_item(test, "trials", i);
            if (!result_is(trial, "result", "lost") && !result_is(trial, "result", "failed"))
                continue;
            if (!feedback_is_full(trial))
                continue;
            const bool is_fault = !result_is(trial, "status", "ok");
            if (pass == 0 ? is_fault && !is_duplicate(test, trial, selected, count) : !is_fault)
                selected[count++] = i;
        }
    }
    return count;
}

void feedback_add_label(const json_t *test, size_t index, struct text *out) {
    const json_t *trial = result_item(test, "trials", index);
    if (result_number(trial, "side") > 0)
        text_printf(out, "Game %zu, as player %s", index + 1, result_decimal(trial, "side").text);
    else
        text_printf(out, "Case %zu", index + 1);
    text_printf(out, ": %s",
                result_string(trial, result_is(trial, "status", "ok") ? "result" : "status"));
}

static void add_block(struct text *out, const char *heading, const char *lines) {
    if (*lines && *heading)
        text_printf(out, "  %s\n", heading);
    text_add_indented(out, *heading ? "    " : "  ", lines);
}

void feedback_add_test(const json_t *test, const char *indent, struct text *out) {
    struct text all = {0}, printable = {0};
    size_t selected[FEEDBACK_TRIALS_MAX] = {0};
    text_printf(&all, "%s%s\n", result_string(test, "summary"),
                result_flag(test, "hidden") ? " (a hidden test)" : "");
    if (*result_string(test, "hint"))
        text_printf(&all, "Hint: %s\n", result_string(test, "hint"));
    for (size_t i = 0, count = feedback_select(test, selected); i < count; i++) {
        const json_t *trial = result_item(test, "trials", selected[i]);
        feedback_add_label(test, selected[i], &all);
        text_add_char(&all, '\n');
        add_block(&all, "", result_string(trial, "detail"));
        add_block(&all, "", result_string(trial, "explanation"));
        add_block(&all, "Hint:", result_string(trial, "hint"));
        add_block(&all, "That line is:", result_string(trial, "source"));
        add_block(&all, "You were given:", result_string(trial, "position"));
        add_block(&all, "You printed:", result_string(trial, "log"));
        add_block(&all, "To see it again:", result_string(trial, "replay"));
    }
    text_add_printable(&printable, all.bytes, all.length, "\n\t");
    text_add_indented(out, indent, printable.bytes);
    text_free(&printable);
    text_free(&all);
}
