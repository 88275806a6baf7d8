#include "term/play/setup_field.h"

#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "term/play/game_view.h"

enum { NAME_BYTES_MAX = 60, FORM_SIDE_MIN = 5 }; /* smaller boards need an option */

static void set_value(struct setup_field *field, const char *value) {
    snprintf(field->value, sizeof field->value, "%s", value);
}

void setup_field_fill_choices(struct setup_field *field, const struct game *game) {
    const char **choice = field->choices, **end = choice + FIELD_CHOICES_MAX - 1;
    const struct strategy *strategy;
    for (size_t i = 0;
         field->kind == FIELD_LEVEL && choice < end && (strategy = builtin_at(game, i)); i++)
        if (!strchr(strategy->name, ':'))
            *choice++ = strategy->name;
    if (field->kind != FIELD_COLOUR)
        return;
    *choice++ = "standard";
    for (const struct named_colour *named = named_colours; named->name && choice < end; named++)
        *choice++ = named->name;
}

static void set_from_setting(struct setup_field *field, int32_t value) {
    struct text text = {0};
    if (field->setting->kind == SETTING_SIZE && SETTING_COLUMNS(value) == SETTING_ROWS(value))
        text_printf(&text, "%d", SETTING_ROWS(value));
    else
        setting_write(field->setting, value, &text);
    set_value(field, text.bytes);
    text_free(&text);
}

struct setup_field setup_field_from_setting(const struct setting *setting) {
    struct setup_field field = {.option = setting->name,
                                .label = setting->name,
                                .help = setting->help,
                                .kind = FIELD_SETTING,
                                .setting = setting};
    for (int i = 0; setting->choices && setting->choices[i] && i + 1 < FIELD_CHOICES_MAX; i++)
        field.choices[i] = setting->choices[i];
    set_from_setting(&field, setting->default_value);
    return field;
}

static bool check_setting(const struct setting *setting, const char *text, int32_t *value,
                          struct error *error) {
    struct setting offered = *setting;
    if (setting->kind == SETTING_SIZE)
        offered.min = MAX(setting->min, FORM_SIDE_MIN);
    return setting_parse(&offered, text, value, error);
}

static bool check_value(const struct setup_field *field, const char *text, struct error *error) {
    int32_t value;
    uint32_t colour;
    double speed;
    switch (field->kind) {
    case FIELD_NAME:
        if (!*skip_space(text))
            return fail(error, "a name cannot be empty");
        return strlen(text) <= NAME_BYTES_MAX || fail(error, "that name is too long");
    case FIELD_COLOUR:
        return strcmp(text, "standard") == 0 || colour_parse(text, &colour, error);
    case FIELD_SPEED:
        return parse_decimal(text, GAME_VIEW_SPEED_MIN, GAME_VIEW_SPEED_MAX, &speed, error);
    default:
        return !field->setting || check_setting(field->setting, text, &value, error);
    }
}

bool setup_field_set(struct setup_field *field, const char *text, struct error *error) {
    int index;
    if (field->kind == FIELD_WORD || field->kind == FIELD_LEVEL) {
        if (!parse_choice(text, field->choices, &index, error))
            return false;
        text = field->choices[index];
    }
    if (!check_value(field, text, error))
        return false;
    set_value(field, text);
    return true;
}

static void step_setting(struct setup_field *field, int step) {
    const struct setting *setting = field->setting;
    struct setup_field stepped = *field;
    struct error error;
    int32_t value;
    if (!check_setting(setting, field->value, &value, &error)) {
        set_from_setting(field, setting->default_value);
        return;
    }
    set_from_setting(&stepped,
                     value + step * (setting->kind == SETTING_SIZE ? SIZE_SETTING(1, 1) : 1));
    setup_field_set(field, stepped.value, &error); /* no change past either limit */
}

void setup_field_step(struct setup_field *field, int step) {
    int count = 0, at = 0;
    for (; field->choices[count]; count++)
        at = strcmp(field->choices[count], field->value) == 0 ? count : at;
    if (count)
        set_value(field, field->choices[(at + step + count) % count]);
    else if (field->setting)
        step_setting(field, step);
}

uint32_t setup_field_colour(const struct setup_field *field) {
    struct error error;
    uint32_t colour;
    if (field->kind == FIELD_COLOUR && colour_parse(field->value, &colour, &error))
        return colour;
    return 0;
}
