#include "grade/output/causes.h"

#include <string.h>

/* The message after any "player.lua:12: " at its start. */
static const char *skip_location(const char *message) {
    const char *colon = message + strcspn(message, ":\n");
    const size_t digits = *colon == ':' ? strspn(colon + 1, "0123456789") : 0;
    return digits && strncmp(colon + 1 + digits, ": ", 2) == 0 ? colon + digits + 3 : message;
}

/* Adds the first line, without the words that hold a digit and, unless `keeps_quotes`, without what
 * is quoted. */
static void add_pattern(struct text *out, const char *message, bool keeps_quotes) {
    for (const char *at = skip_location(message); *at && *at != '\n';) {
        const char *quote = *at == '\'' && !keeps_quotes ? strpbrk(at + 1, "'\n") : NULL;
        const size_t length = quote ? (size_t)(quote - at) + (*quote != '\n') : strcspn(at, " \n");
        if (!quote && strcspn(at, "0123456789") >= length)
            text_add_bytes(out, at, length);
        at += length + (at[length] == ' ');
    }
}

/* A wrong answer belongs to its test, and may quote a rule. A fault is the same in any test. */
static void note_cause(json_t *own, const char *message, const char *test) {
    struct text key = {0};
    text_printf(&key, "%s\n", test);
    add_pattern(&key, message, *test);
    if (*message && !json_object_get(own, key.bytes))
        json_object_set_new(own, key.bytes,
                            json_pack("{s:s%, s:s, s:[]}", "example", message,
                                      strcspn(message, "\n"), "test", test, "students"));
    text_free(&key);
}

static void note_test(json_t *own, const json_t *test) {
    for (size_t i = 0; i < result_count(test, "trials"); i++) {
        const json_t *trial = result_item(test, "trials", i);
        const bool is_answer =
            result_is(trial, "status", "ok") || result_is(trial, "status", "wrong");
        if (is_answer && result_number(test, "score") >= result_number(test, "max"))
            continue;
        note_cause(own, result_string(trial, "detail"),
                   is_answer ? result_string(test, "name") : "");
    }
}

void causes_add(json_t *causes, const json_t *student, const char *label) {
    json_t *own = json_object(), *cause;
    for (size_t i = 0; i < result_count(student, "tests"); i++)
        note_test(own, result_item(student, "tests", i));
    if (!json_object_size(own)) /* nothing was run, or only a hidden test failed */
        note_cause(own, result_string(student, "detail"), "");
    const char *key;
    json_object_foreach(own, key, cause) {
        if (!json_object_get(causes, key))
            json_object_set(causes, key, cause);
        json_array_append_new(json_object_get(json_object_get(causes, key), "students"),
                              json_string(label));
    }
    json_decref(own);
}

json_t *causes_take_commonest(json_t *causes) {
    const char *key, *commonest_key = NULL;
    json_t *cause, *commonest = NULL;
    json_object_foreach(causes, key, cause) {
        if (result_count(cause, "students") <= result_count(commonest, "students"))
            continue;
        commonest = cause;
        commonest_key = key;
    }
    json_incref(commonest);
    if (commonest)
        json_object_del(causes, commonest_key);
    return commonest;
}
