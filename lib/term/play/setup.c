#include "term/play/setup.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "term/play/game_view.h"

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
};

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
        setup_field_fill_choices(&setup->fields[key], game);
    if (user)
        setup_field_set(&setup->fields[SETUP_NAME], user, &error);
    if (game->seats == 2 && has_own_colours(game)) {
        setup_field_set(&setup->fields[SETUP_COLOUR], "standard", &error);
        setup_field_set(&setup->fields[SETUP_OTHER_COLOUR], "standard", &error);
    }
    for (const struct setting *setting = game->settings; setting && setting->name; setting++)
        setup->fields[setup->count++] = setup_field_from_setting(setting);
}

bool setup_fits_game(const struct game_setup *setup, int key) {
    const bool needs_two = key == SETUP_AGAINST || key == SETUP_OWN_LEVEL ||
                           (key >= SETUP_OTHER_NAME && key <= SETUP_STARTS);
    if (needs_two)
        return setup->game->seats == 2;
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
    return key != SETUP_SPEED || !setup->game->is_puzzle;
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

/* A record key cannot contain a hyphen. */
static const char *key_of(const struct setup_field *field, char key[static ENTRY_MAX]) {
    snprintf(key, ENTRY_MAX, "%s", field->option);
    for (char *hyphen; (hyphen = strchr(key, '-'));)
        *hyphen = '_';
    return key;
}

void setup_write(const struct game_setup *setup, struct text *out) {
    char name[ENTRY_MAX];
    for (int key = 0; key < setup->count; key++)
        if (setup_fits_game(setup, key))
            fields_add_line(out, key_of(&setup->fields[key], name), setup->fields[key].value);
}

void setup_read(struct game_setup *setup, const struct fields *saved) {
    char name[ENTRY_MAX];
    struct error error;
    for (int key = 0; key < setup->count; key++) {
        const char *value = fields_get(saved, key_of(&setup->fields[key], name));
        if (value && setup_fits_game(setup, key))
            setup_field_set(&setup->fields[key], value, &error);
    }
}

int setup_your_side(const struct game_setup *setup) {
    return has_value(setup, SETUP_STARTS, "me") ? 1 : 2;
}

void setup_add_player(const struct game_setup *setup, int side, struct text *out) {
    const bool is_yours = side == setup_your_side(setup);
    const int name = is_yours ? SETUP_NAME : SETUP_OTHER_NAME;
    const int level = is_yours ? SETUP_OWN_LEVEL : SETUP_LEVEL;
    if (setup_applies(setup, name))
        text_printf(out, "human:%s", skip_space(setup->fields[name].value));
    else
        text_add(out, setup->fields[level].value);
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
