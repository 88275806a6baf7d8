#include "term/play/setup.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "term/play/game_view.h"

enum { NAME_BYTES_MAX = 60, FORM_SIDE_MIN = 5 }; /* smaller boards need an option */

#define FIELD(option_, label_, kind_, help_, value_)                                               \
    .option = (option_), .label = (label_), .kind = (kind_), .help = (help_), .value = {value_}

/* In the order of enum setup_key. */
static const struct setup_field default_fields[SETUP_SETTINGS] = {
    {FIELD("against", "Play against", FIELD_WORD, "whom you play", "computer"),
     .choices = {"computer", "person", "watch"}},
    {FIELD("name", "Your name", FIELD_NAME, "your name, for the scores and the history", "Player")},
    {FIELD("own-level", "Your computer's level", FIELD_LEVEL,
           "the computer player on your side when you watch", "beginner")},
    {FIELD("colour", "Your colour", FIELD_COLOUR, "your colour, whoever starts", "blue")},
    {FIELD("other-name", "Their name", FIELD_NAME, "the other person's name", "Friend")},
    {FIELD("level", "Computer's level", FIELD_LEVEL, "how well the computer plays", "beginner")},
    {FIELD("other-colour", "Their colour", FIELD_COLOUR, "the other side's colour", "red")},
    {FIELD("starts", "Who starts", FIELD_WORD, "who makes the first move", "me"),
     .choices = {"me", "them"}},
    {FIELD("board-colour", "Board colour", FIELD_COLOUR, "the colour of the board", "standard")},
    {FIELD("speed", "Speed", FIELD_SPEED, "computer moves shown per second", "2"),
     .choices = {"0.5", "1", "2", "4", "8", "20", "100"}},
    {FIELD(NULL, NULL, FIELD_SWITCH, NULL, "off"), .choices = {"off", "on"}},
};

static void set_value(struct setup_field *field, const char *value) {
    snprintf(field->value, sizeof field->value, "%s", value);
}

/* Lists the choices of a level or colour field. */
static void fill_choices(struct setup_field *field, const struct game *game) {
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

static struct setup_field field_from_setting(const struct setting *setting) {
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

bool setup_field_set(struct setup_field *field, const char *text, struct error *error) {
    int32_t value;
    uint32_t colour;
    double speed;
    if (field->kind == FIELD_WORD || field->kind == FIELD_LEVEL || field->kind == FIELD_SWITCH) {
        if (!parse_choice(text, field->choices, &value, error))
            return false;
        text = field->choices[value];
    }
    if (field->kind == FIELD_NAME && !*skip_space(text))
        return fail(error, "a name cannot be empty");
    if (field->kind == FIELD_NAME && strlen(text) > NAME_BYTES_MAX)
        return fail(error, "that name is too long");
    if (field->kind == FIELD_COLOUR && strcmp(text, "standard") != 0 &&
        !colour_parse(text, &colour, error))
        return false;
    if (field->kind == FIELD_SPEED &&
        !parse_decimal(text, GAME_VIEW_SPEED_MIN, GAME_VIEW_SPEED_MAX, &speed, error))
        return false;
    if (field->setting && !check_setting(field->setting, text, &value, error))
        return false;
    if (field->setting && field->setting->choices)
        set_from_setting(field, value); /* as the list spells it, so that stepping finds it */
    else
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

static bool has_value(const struct game_setup *setup, int key, const char *value) {
    return strcmp(setup->fields[key].value, value) == 0;
}

/* Whether the game sets default colours for its pieces, such as black and white. */
static bool has_own_colours(const struct game *game) {
    const struct rules rules = rules_default(game->settings);
    struct scene scene = {0};
    void *state = game_copy(game, NULL);
    game->init(state, &rules, NULL);
    if (game->draw)
        game->draw(&(struct draw_request){.state = state, .initials = {"1", "2"}}, &scene);
    const bool has = scene.colours[ROLE_PLAYER1];
    scene_free(&scene);
    free(state);
    return has;
}

void setup_init(struct game_setup *setup, const struct game *game) {
    const char *user = getenv("USER");
    struct error error;
    *setup = (struct game_setup){.game = game, .count = SETUP_SETTINGS};
    memcpy(setup->fields, default_fields, sizeof default_fields);
    for (int key = 0; key < SETUP_SETTINGS; key++)
        fill_choices(&setup->fields[key], game);
    if (game->chore) {
        setup->fields[SETUP_CHORE].option = game->chore->option;
        setup->fields[SETUP_CHORE].label = game->chore->label;
        setup->fields[SETUP_CHORE].help = game->chore->help;
    }
    if (user)
        setup_field_set(&setup->fields[SETUP_NAME], user, &error);
    if (game->seats == 2 && has_own_colours(game)) {
        setup_field_set(&setup->fields[SETUP_COLOUR], "standard", &error);
        setup_field_set(&setup->fields[SETUP_OTHER_COLOUR], "standard", &error);
    }
    for (const struct setting *setting = game->settings; setting && setting->name; setting++)
        setup->fields[setup->count++] = field_from_setting(setting);
}

bool setup_fits_game(const struct game_setup *setup, int key) {
    const bool needs_two = key == SETUP_AGAINST || key == SETUP_OWN_LEVEL ||
                           (key >= SETUP_OTHER_NAME && key <= SETUP_STARTS);
    if (needs_two)
        return setup->game->seats == 2;
    if (key == SETUP_CHORE)
        return setup->game->chore;
    return key != SETUP_BOARD_COLOUR || !setup->game->is_puzzle;
}

bool setup_applies(const struct game_setup *setup, int key) {
    const bool is_watching = has_value(setup, SETUP_AGAINST, "watch"),
               has_second_person = has_value(setup, SETUP_AGAINST, "person");
    if (!setup_fits_game(setup, key))
        return false;
    if (key == SETUP_NAME || key == SETUP_OWN_LEVEL)
        return is_watching == (key == SETUP_OWN_LEVEL);
    if (key == SETUP_OTHER_NAME || key == SETUP_LEVEL)
        return has_second_person == (key == SETUP_OTHER_NAME);
    if (key == SETUP_CHORE)
        return !is_watching;
    return key != SETUP_SPEED || !setup->game->is_puzzle;
}

enum setup_key setup_player_key(const struct game_setup *setup, bool is_yours) {
    if (is_yours)
        return setup_applies(setup, SETUP_NAME) ? SETUP_NAME : SETUP_OWN_LEVEL;
    return setup_applies(setup, SETUP_OTHER_NAME) ? SETUP_OTHER_NAME : SETUP_LEVEL;
}

bool setup_check(const struct game_setup *setup, int key, struct error *error) {
    const struct setup_field *field = &setup->fields[key];
    const uint32_t colour = setup_field_colour(field);
    struct setup_field copy = *field;
    if (!setup_field_set(&copy, field->value, error))
        return false;
    for (int other = 0; other < key; other++) {
        if (!setup_applies(setup, other) || setup->fields[other].kind != field->kind)
            continue;
        if (colour && colour == setup_field_colour(&setup->fields[other]))
            return fail(error, "%s is taken: choose another colour", field->value);
        if (field->kind == FIELD_NAME && has_value(setup, other, field->value))
            return fail(error, "the two names must differ");
    }
    return true;
}

struct palette setup_palette(const struct game_setup *setup, int yours) {
    struct palette palette = {0};
    palette.chosen[ROLE_PLAYER1 + yours - 1] = setup_field_colour(&setup->fields[SETUP_COLOUR]);
    palette.chosen[ROLE_PLAYER1 + opponent_of(yours) - 1] =
        setup_field_colour(&setup->fields[SETUP_OTHER_COLOUR]);
    palette.chosen[ROLE_BOARD] = setup_field_colour(&setup->fields[SETUP_BOARD_COLOUR]);
    return palette;
}

struct rules setup_rules(const struct game_setup *setup) {
    struct rules rules = rules_default(setup->game->settings);
    struct error error;
    for (int key = SETUP_SETTINGS; key < setup->count; key++)
        setting_parse(setup->fields[key].setting, setup->fields[key].value,
                      &rules.value[key - SETUP_SETTINGS], &error);
    return rules;
}

double setup_speed(const struct game_setup *setup) {
    double speed = 1;
    struct error error;
    parse_decimal(setup->fields[SETUP_SPEED].value, GAME_VIEW_SPEED_MIN, GAME_VIEW_SPEED_MAX,
                  &speed, &error);
    return speed;
}

bool setup_does_chores(const struct game_setup *setup) {
    return has_value(setup, SETUP_CHORE, "on");
}
