#include "term/play/setup_field.h"

#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "term/play/game_view.h"

enum { NAME_BYTES_MAX = 60, FORM_SIDE_MIN = 5 }; /* smaller boards are for study, by option */

static void put(struct choice *choice, const char *value) {
    snprintf(choice->value, sizeof choice->value, "%s", value);
}

void choice_list_offers(struct choice *choice, const struct game *game) {
    const char **offer = choice->offers, **end = offer + CHOICE_OFFERS_MAX - 1;
    const struct strategy *strategy;
    for (size_t i = 0;
         choice->kind == CHOICE_LEVEL && offer < end && (strategy = builtin_at(game, i)); i++)
        if (!strchr(strategy->name, ':'))
            *offer++ = strategy->name;
    if (choice->kind != CHOICE_COLOUR)
        return;
    *offer++ = "standard";
    for (const struct named_colour *named = named_colours; named->name && offer < end; named++)
        *offer++ = named->name;
}

static void put_setting(struct choice *choice, int32_t value) {
    struct text text = {0};
    if (choice->setting->kind == SETTING_SIZE && SETTING_COLUMNS(value) == SETTING_ROWS(value))
        text_printf(&text, "%d", SETTING_ROWS(value));
    else
        setting_write(choice->setting, value, &text);
    put(choice, text.bytes);
    text_free(&text);
}

void choice_begin_setting(struct choice *choice, const struct setting *setting) {
    *choice = (struct choice){setting->name, setting->name, setting->help, CHOICE_SETTING,
                              .setting = setting};
    for (int i = 0; setting->choices && setting->choices[i] && i + 1 < CHOICE_OFFERS_MAX; i++)
        choice->offers[i] = setting->choices[i];
    put_setting(choice, setting->default_value);
}

static bool check_name(const char *name, struct error *error) {
    if (!*skip_space(name))
        return fail(error, "a name cannot be empty");
    return strlen(name) <= NAME_BYTES_MAX || fail(error, "that name is too long");
}

static bool check_setting(const struct setting *setting, const char *text, int32_t *value,
                          struct error *error) {
    struct setting offered = *setting;
    if (setting->kind == SETTING_SIZE)
        offered.min = MAX(setting->min, FORM_SIDE_MIN);
    return setting_parse(&offered, text, value, error);
}

bool choice_set(struct choice *choice, const char *text, struct error *error) {
    int32_t index;
    uint32_t colour;
    double speed;
    if (choice->kind == CHOICE_WORD || choice->kind == CHOICE_LEVEL) {
        if (!parse_choice(text, choice->offers, &index, error))
            return false;
        text = choice->offers[index];
    }
    if ((choice->kind == CHOICE_NAME && !check_name(text, error)) ||
        (choice->kind == CHOICE_COLOUR && strcmp(text, "standard") != 0 &&
         !colour_parse(text, &colour, error)) ||
        (choice->kind == CHOICE_SPEED &&
         !parse_decimal(text, STAGE_SPEED_MIN, STAGE_SPEED_MAX, &speed, error)) ||
        (choice->kind == CHOICE_SETTING && !check_setting(choice->setting, text, &index, error)))
        return false;
    put(choice, text);
    return true;
}

static void step_setting(struct choice *choice, int step) {
    const struct setting *setting = choice->setting;
    struct choice stepped = *choice;
    struct error error;
    int32_t value;
    if (!check_setting(setting, choice->value, &value, &error)) {
        put_setting(choice, setting->default_value);
        return;
    }
    put_setting(&stepped, value + step * (setting->kind == SETTING_SIZE ? SIZE_SETTING(1, 1) : 1));
    choice_set(choice, stepped.value, &error); /* which refuses to go past either end */
}

void choice_step(struct choice *choice, int step) {
    int count = 0, at = 0;
    for (; choice->offers[count]; count++)
        at = strcmp(choice->offers[count], choice->value) == 0 ? count : at;
    if (count)
        put(choice, choice->offers[(at + step + count) % count]);
    else if (choice->setting)
        step_setting(choice, step);
}

uint32_t choice_colour(const struct choice *choice) {
    struct error error;
    uint32_t colour;
    return choice->kind == CHOICE_COLOUR && colour_parse(choice->value, &colour, &error) ? colour
                                                                                         : 0;
}
