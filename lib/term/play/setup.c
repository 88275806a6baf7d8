#include "term/play/setup.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "term/play/game_view.h"

/* In the order of enum setup_key. */
static const struct choice standard_choices[SETUP_SETTINGS] = {
    {"against", "Play against", "whom you play; watch is two programs", CHOICE_WORD, "computer",
     .offers = {"computer", "person", "watch"}},
    {"name", "Your name", "your name, for the scores and the history", CHOICE_NAME, "Player"},
    {"own-level", "Your computer's level", "the program on your side when you watch", CHOICE_LEVEL,
     "beginner"},
    {"colour", "Your colour", "your colour, whoever starts", CHOICE_COLOUR, "blue"},
    {"other-name", "Their name", "the other person's name", CHOICE_NAME, "Friend"},
    {"level", "Computer's level", "how well the computer plays", CHOICE_LEVEL, "beginner"},
    {"other-colour", "Their colour", "the other side's colour", CHOICE_COLOUR, "red"},
    {"starts", "Who starts", "who makes the first move", CHOICE_WORD, "me",
     .offers = {"me", "them"}},
    {"board-colour", "Board colour", "the colour of the board", CHOICE_COLOUR, "standard"},
    {"speed", "Speed", "how many moves a second the computer shows", CHOICE_SPEED, "2",
     .offers = {"0.5", "1", "2", "4", "8", "20", "100"}},
};

static bool says(const struct setup *setup, int key, const char *value) {
    return strcmp(setup->choices[key].value, value) == 0;
}

/* Reversi's discs are black and white until someone asks otherwise. */
static bool has_own_colours(const struct game *game) {
    const struct rules rules = rules_default(game->settings);
    struct scene scene = {0};
    void *state = game_copy(game, NULL);
    game->init(state, &rules, NULL);
    if (game->draw)
        game->draw(&(struct draw_request){state, .initials = {"1", "2"}}, &scene);
    const bool has = scene.colours[ROLE_PLAYER1];
    scene_free(&scene);
    free(state);
    return has;
}

void setup_begin(struct setup *setup, const struct game *game) {
    const char *user = getenv("USER");
    struct error error;
    *setup = (struct setup){game, .count = SETUP_SETTINGS};
    memcpy(setup->choices, standard_choices, sizeof standard_choices);
    for (int key = 0; key < SETUP_SETTINGS; key++)
        choice_list_offers(&setup->choices[key], game);
    if (user)
        choice_set(&setup->choices[SETUP_NAME], user, &error);
    if (game->seats == 2 && has_own_colours(game)) {
        choice_set(&setup->choices[SETUP_COLOUR], "standard", &error);
        choice_set(&setup->choices[SETUP_OTHER_COLOUR], "standard", &error);
    }
    for (const struct setting *setting = game->settings; setting && setting->name; setting++)
        choice_begin_setting(&setup->choices[setup->count++], setting);
}

bool setup_fits_game(const struct setup *setup, int key) {
    const bool needs_two = key == SETUP_AGAINST || key == SETUP_OWN_LEVEL ||
                           (key >= SETUP_OTHER_NAME && key <= SETUP_STARTS);
    return needs_two ? setup->game->seats == 2
                     : !(setup->game->is_puzzle && key == SETUP_BOARD_COLOUR);
}

bool setup_applies(const struct setup *setup, int key) {
    const bool watches = says(setup, SETUP_AGAINST, "watch"),
               has_friend = says(setup, SETUP_AGAINST, "person");
    if (!setup_fits_game(setup, key))
        return false;
    if (key == SETUP_NAME || key == SETUP_OWN_LEVEL)
        return watches == (key == SETUP_OWN_LEVEL);
    if (key == SETUP_OTHER_NAME || key == SETUP_LEVEL)
        return has_friend == (key == SETUP_OTHER_NAME);
    return key != SETUP_SPEED || !setup->game->is_puzzle;
}

bool setup_check(const struct setup *setup, int key, struct error *error) {
    const struct choice *choice = &setup->choices[key];
    struct choice copy = *choice;
    if (!choice_set(&copy, choice->value, error))
        return false;
    for (int other = 0; other < key; other++) {
        if (!setup_applies(setup, other) || setup->choices[other].kind != choice->kind)
            continue;
        if (choice_colour(choice) && choice_colour(choice) == choice_colour(&setup->choices[other]))
            return fail(error, "%s is taken: choose another colour", choice->value);
        if (choice->kind == CHOICE_NAME && says(setup, other, choice->value))
            return fail(error, "the two names must differ");
    }
    return true;
}

/* A record's keys have no hyphens. */
static const char *key_of(const struct choice *choice, char key[static ENTRY_MAX]) {
    snprintf(key, ENTRY_MAX, "%s", choice->option);
    for (char *hyphen; (hyphen = strchr(key, '-'));)
        *hyphen = '_';
    return key;
}

void setup_write(const struct setup *setup, struct text *out) {
    char name[ENTRY_MAX];
    for (int key = 0; key < setup->count; key++)
        if (setup_fits_game(setup, key))
            fields_add_line(out, key_of(&setup->choices[key], name), setup->choices[key].value);
}

void setup_read(struct setup *setup, const struct fields *fields) {
    char name[ENTRY_MAX];
    struct error error;
    for (int key = 0; key < setup->count; key++) {
        const char *value = fields_get(fields, key_of(&setup->choices[key], name));
        if (value && setup_fits_game(setup, key))
            choice_set(&setup->choices[key], value, &error);
    }
}

int setup_your_side(const struct setup *setup) {
    return says(setup, SETUP_STARTS, "me") ? 1 : 2;
}

void setup_add_player(const struct setup *setup, int side, struct text *out) {
    const bool is_yours = side == setup_your_side(setup);
    const int name = is_yours ? SETUP_NAME : SETUP_OTHER_NAME;
    const int level = is_yours ? SETUP_OWN_LEVEL : SETUP_LEVEL;
    if (setup_applies(setup, name))
        text_printf(out, "human:%s", skip_space(setup->choices[name].value));
    else
        text_add(out, setup->choices[level].value);
}

struct palette setup_palette(const struct setup *setup, int yours) {
    struct palette palette = {0};
    palette.chosen[ROLE_PLAYER1 + yours - 1] = choice_colour(&setup->choices[SETUP_COLOUR]);
    palette.chosen[ROLE_PLAYER1 + opponent_of(yours) - 1] =
        choice_colour(&setup->choices[SETUP_OTHER_COLOUR]);
    palette.chosen[ROLE_BOARD] = choice_colour(&setup->choices[SETUP_BOARD_COLOUR]);
    return palette;
}

struct rules setup_rules(const struct setup *setup) {
    struct rules rules = rules_default(setup->game->settings);
    struct error error;
    for (int key = SETUP_SETTINGS; key < setup->count; key++)
        setting_parse(setup->choices[key].setting, setup->choices[key].value,
                      &rules.value[key - SETUP_SETTINGS], &error);
    return rules;
}

double setup_speed(const struct setup *setup) {
    double speed = 1;
    struct error error;
    parse_decimal(setup->choices[SETUP_SPEED].value, STAGE_SPEED_MIN, STAGE_SPEED_MAX, &speed,
                  &error);
    return speed;
}
