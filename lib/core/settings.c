#include "core/settings.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"

struct rules rules_default(const struct setting *settings) {
    struct rules rules = {0};
    for (int i = 0; settings && settings[i].name; i++)
        rules.value[i] = settings[i].default_value;
    return rules;
}

static bool parse_size_setting(const struct setting *setting, const char *text, int32_t *value,
                               struct error *error) {
    struct size size;
    const uint32_t min = setting->min, max = setting->max;
    const bool is_flat = parse_size(text, &size, error) && size.levels == 1;
    if (!is_flat || MIN(size.columns, size.rows) < min || MAX(size.columns, size.rows) > max)
        return fail(error, "'%.40s' is not a size from %ux%u to %ux%u", text, min, min, max, max);
    *value = (int32_t)SIZE_SETTING(size.columns, size.rows);
    return true;
}

/* The size may be spelled in any way: 6x6 matches the choice "6". */
static bool parse_listed_size(const struct setting *setting, const char *text, int32_t *value,
                              struct error *error) {
    struct size size;
    char side[16];
    const bool is_flat = parse_size(text, &size, error) && size.levels == 1;
    if (is_flat && size.columns == size.rows) {
        snprintf(side, sizeof side, "%u", size.columns);
        text = side;
    }
    int index;
    if (!parse_choice(text, setting->choices, &index, error))
        return false;
    *value = (int32_t)SIZE_SETTING(size.columns, size.rows);
    return true;
}

bool setting_parse(const struct setting *setting, const char *text, int32_t *value,
                   struct error *error) {
    uint64_t number;
    if (setting->kind == SETTING_SIZE && setting->choices)
        return parse_listed_size(setting, text, value, error);
    if (setting->kind == SETTING_SIZE)
        return parse_size_setting(setting, text, value, error);
    if (setting->kind == SETTING_CHOICE)
        return parse_choice(text, setting->choices, value, error);
    if (!parse_number(text, setting->min, setting->max, &number, error))
        return false;
    *value = (int32_t)number;
    return true;
}

void setting_write(const struct setting *setting, int32_t value, struct text *out) {
    if (setting->kind == SETTING_SIZE)
        text_printf(out, "%dx%d", SETTING_COLUMNS(value), SETTING_ROWS(value));
    else if (setting->kind == SETTING_CHOICE)
        text_add(out, setting->choices[value]);
    else
        text_printf(out, "%d", value);
}

bool rules_read(const struct setting *settings, const char *text, struct rules *rules,
                struct error *error) {
    struct rules changed = *rules;
    for (char word[64]; scan_word(&text, ",", word, sizeof word);) {
        char *value = strchr(word, '=');
        if (!value)
            return fail(error, "'%s' is not a rule: write NAME=VALUE", word);
        *value++ = '\0';
        int i = 0;
        while (settings && settings[i].name && strcasecmp(settings[i].name, word) != 0)
            i++;
        if (!settings || !settings[i].name)
            return fail(error, "this game has no rule called '%s'", word);
        if (!setting_parse(&settings[i], value, &changed.value[i], error))
            return fail(error, "%s: %s", word, error->cause);
    }
    *rules = changed;
    return true;
}

void rules_write(const struct setting *settings, const struct rules *rules, struct text *out) {
    const size_t start = out->length;
    for (int i = 0; settings && settings[i].name; i++) {
        if (rules->value[i] == settings[i].default_value)
            continue;
        text_printf(out, "%s%s=", out->length > start ? " " : "", settings[i].name);
        setting_write(&settings[i], rules->value[i], out);
    }
}
