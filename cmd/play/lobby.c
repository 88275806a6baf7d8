#include "cmd/play/screen.h"

#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "cli/cli.h"
#include "core/describe.h"
#include "report/history/history.h"
#include "term/play/play_session.h"
#include "term/widgets/logo.h"

static bool read_field(const struct cli_value *value, const char *text, struct error *error) {
    return setup_field_set(value->target, text, error);
}

struct cli_option lobby_options(struct lobby *lobby, const struct game *game) {
    static const char *const arguments[] = {
        [FIELD_WORD] = "WHO",      [FIELD_NAME] = "NAME", [FIELD_LEVEL] = "LEVEL",
        [FIELD_COLOUR] = "COLOUR", [FIELD_SPEED] = "N",   [FIELD_SWITCH] = "SWITCH"};
    struct cli_option *row = lobby->rows;
    lobby->screen.game = game;
    setup_init(&lobby->setup, game);
    for (int key = 0; key < SETUP_SETTINGS; key++) {
        struct setup_field *field = &lobby->setup.fields[key];
        struct cli_value value = {.parse = read_field, .target = field, .given = &field->given};
        if (field->kind == FIELD_WORD || field->kind == FIELD_LEVEL || field->kind == FIELD_SWITCH)
            value.choices = field->choices;
        if (setup_fits_game(&lobby->setup, key))
            *row++ = (struct cli_option){0,
                                         field->option,
                                         arguments[field->kind],
                                         field->help,
                                         value,
                                         .since = key == SETUP_CHORE ? RELEASE_1_1 : RELEASE_1_0};
    }
    *row++ = (struct cli_option){0, "watch", NULL, "show games between computer players",
                                 cli_flag(&lobby->watch)};
    *row = (struct cli_option){0, "resume", NULL, "resume the most recently saved game",
                               cli_flag(&lobby->resume)};
    return cli_include(lobby->rows);
}

void lobby_close(struct lobby *lobby) {
    screen_close();
    player_setup_free(&lobby->screen.players);
    text_free(&lobby->screen.save);
    record_free(&lobby->resumed);
}

static void players_from_setup(struct lobby *lobby) {
    struct player_setup *players = &lobby->screen.players;
    player_setup_free(players);
    const struct game_setup *setup = &lobby->setup;
    const int yours = strcmp(setup->fields[SETUP_STARTS].value, "me") == 0 ? 1 : 2;
    for (int side = 1; side <= 2; side++) {
        const struct setup_field *player = &setup->fields[setup_player_key(setup, side == yours)];
        text_printf(&players->specs[side - 1], "%s%s", player->kind == FIELD_NAME ? "human:" : "",
                    skip_space(player->value));
    }
    players->palette = setup_palette(setup, yours);
}

/* These fields are not part of a saved game, so they apply to a resumed game too. */
static void apply_preferences(struct lobby *lobby) {
    lobby->screen.speed = setup_speed(&lobby->setup);
    lobby->screen.does_chores = setup_does_chores(&lobby->setup);
}

static bool load_save(struct lobby *lobby, const char *path, struct error *error) {
    if (!saves_read(path, lobby->setup.game, &lobby->resumed, &lobby->screen.players, error)) {
        record_free(&lobby->resumed);
        return false;
    }
    text_truncate(&lobby->screen.save, 0);
    text_add(&lobby->screen.save, path);
    return true;
}

static bool names_players(const struct game_setup *setup) {
    for (int key = 0; key <= SETUP_STARTS; key++)
        if (setup->fields[key].given && setup->fields[key].kind != FIELD_COLOUR)
            return true;
    return false;
}

/* A default yields to an explicit option: with --colour red, the other side is no longer red. */
static void resolve_options(struct game_setup *setup) {
    struct setup_field *fields = setup->fields;
    struct error error;
    if (fields[SETUP_OTHER_NAME].given && !fields[SETUP_AGAINST].given)
        setup_field_set(&fields[SETUP_AGAINST], "person", &error);
    for (int key = 0; key < SETUP_SETTINGS; key++) {
        if (!setup_applies(setup, key) || setup_check(setup, key, &error))
            continue;
        const bool keeps_own = fields[SETUP_COLOUR].given || key == SETUP_BOARD_COLOUR;
        struct setup_field *spare = &fields[keeps_own ? SETUP_OTHER_COLOUR : SETUP_COLOUR];
        if (fields[key].kind == FIELD_COLOUR && !spare->given)
            setup_field_step(spare, 1);
        if (!setup_check(setup, key, &error))
            cli_usage_error("--%s: %s", fields[key].option, error.cause);
    }
}

void lobby_choose_players(struct lobby *lobby, const char *const specs[2],
                          const char *default_player) {
    struct player_setup *players = &lobby->screen.players;
    apply_preferences(lobby);
    if (lobby->resume) {
        struct error error = {.cause = "there is no saved game to resume"};
        struct save_list saves = saves_list(lobby->setup.game);
        const bool loaded = saves.count && load_save(lobby, saves.paths[0].bytes, &error);
        save_list_free(&saves);
        if (!loaded)
            cli_die(&error);
        return;
    }
    resolve_options(&lobby->setup);
    players_from_setup(lobby);
    for (int i = 0; i < 2; i++) {
        const char *player = specs[i];
        if (!player && i == 0 && !names_players(&lobby->setup))
            player = lobby->watch ? "beginner" : default_player;
        if (player) {
            text_truncate(&players->specs[i], 0);
            text_add(&players->specs[i], player);
        }
    }
    if (!starts_with(text_string(&players->specs[0]), "human") &&
        starts_with(text_string(&players->specs[1]), "human"))
        players->palette = setup_palette(&lobby->setup, 2);
}

static bool choices_path(const struct game *game, struct text *path, struct error *error) {
    if (!data_file_path("choices/", path, error) || !make_folders(path->bytes, error))
        return false;
    text_printf(path, "%s.rec", game->name);
    return true;
}

/* A record key cannot contain a hyphen. */
static const char *key_of(const struct setup_field *field, char key[static ENTRY_MAX]) {
    snprintf(key, ENTRY_MAX, "%s", field->option);
    for (char *hyphen; (hyphen = strchr(key, '-'));)
        *hyphen = '_';
    return key;
}

/* The form works without its saved choices, so errors in loading and saving them are ignored. */
static void load_choices(struct game_setup *setup) {
    struct text path = {0};
    struct fields saved = {0};
    struct error error;
    char name[ENTRY_MAX];
    struct reader *reader =
        choices_path(setup->game, &path, &error) ? reader_open_unguarded(path.bytes, &error) : NULL;
    if (reader)
        fields_read(reader, &saved, &error);
    for (int key = 0; key < setup->count; key++) {
        const char *value = fields_get(&saved, key_of(&setup->fields[key], name));
        if (value && setup_fits_game(setup, key))
            setup_field_set(&setup->fields[key], value, &error);
    }
    reader_close(reader);
    fields_free(&saved);
    text_free(&path);
}

static void save_choices(const struct game_setup *setup) {
    struct text path = {0}, choices = {0};
    struct error error;
    char name[ENTRY_MAX];
    for (int key = 0; key < setup->count; key++)
        if (setup_fits_game(setup, key))
            fields_add_line(&choices, key_of(&setup->fields[key], name), setup->fields[key].value);
    if (choices_path(setup->game, &path, &error))
        write_file(path.bytes, choices.bytes, choices.length, &error);
    text_free(&path);
    text_free(&choices);
}

static void draw_welcome(void *context) {
    struct screen *screen = context;
    const struct area room = theme_frame(&screen->terminal, screen->game->title, "Welcome", NULL);
    struct area logo = room;
    logo.rows = logo_rows(&screen->terminal);
    logo.row += MAX(room.rows / 2 - logo.rows - 2, 0);
    char greeting[80];
    snprintf(greeting, sizeof greeting, "Welcome to %s!", screen->game->title);
    logo_draw(&screen->terminal, logo, screen->game);
    theme_centre(&screen->terminal, area_row(logo, logo.rows + 1), theme.strong, greeting);
}

static bool set_up_game(struct lobby *lobby, struct rules *rules) {
    struct game_setup edited = lobby->setup;
    if (!setup_run_form(&lobby->screen.terminal, &edited))
        return false;
    lobby->setup = edited;
    save_choices(&edited);
    players_from_setup(lobby);
    *rules = setup_rules(&edited);
    return true;
}

static void describe_save(const struct game *game, const char *path, struct text *out) {
    struct record record = {0};
    struct player_setup players = {0};
    struct error error;
    if (saves_read(path, game, &record, &players, &error)) {
        describe_scores(&record, record.state, out);
        text_printf(out, ", after move %zu", record.move_count);
    } else {
        text_add(out, "A damaged game");
    }
    record_free(&record);
    player_setup_free(&players);
}

static bool choose_save(struct lobby *lobby, const struct save_list *saves) {
    struct text labels[SAVES_LISTED_MAX] = {0};
    const char *choices[SAVES_LISTED_MAX + 1] = {0};
    struct error error;
    for (int i = 0; i < saves->count; i++) {
        describe_save(lobby->setup.game, saves->paths[i].bytes, &labels[i]);
        choices[i] = labels[i].bytes;
    }
    const struct dialog_menu menu = {
        .title = "Saved games, newest first", .choices = choices, .place = MENU_LOW};
    const int chosen = saves->count == 1 ? 0 : dialog_menu(&lobby->screen.terminal, &menu);
    const bool loaded = chosen >= 0 && load_save(lobby, saves->paths[chosen].bytes, &error);
    if (chosen >= 0 && !loaded)
        dialog_error(&lobby->screen.terminal, &error);
    for (int i = 0; i < saves->count; i++)
        text_free(&labels[i]);
    return loaded;
}

/* Returns whether there is now a game to play. */
static bool run_main_menu(struct lobby *lobby, struct rules *rules) {
    enum { RESUME, NEW, HISTORY, HELP, QUIT };
    static const char *const choices[] = {"Resume a saved game", "New game", "History",
                                          "Learn how to play",   "Quit",     NULL};
    struct screen *screen = &lobby->screen;
    struct save_list saves = saves_list(screen->game);
    const int first = saves.count ? RESUME : NEW;
    const struct dialog_menu menu = {.title = "", .choices = choices + first, .place = MENU_LOW};
    const int picked = dialog_menu(&screen->terminal, &menu);
    const int choice = picked == DIALOG_CANCELLED ? QUIT : first + picked;
    const bool ready = (choice == RESUME && choose_save(lobby, &saves)) ||
                       (choice == NEW && set_up_game(lobby, rules));
    apply_preferences(lobby);
    if (choice == HISTORY)
        screen_browse_history(&screen->terminal, screen->game, screen->speed);
    if (choice == HELP)
        controls_help(&screen->terminal, screen->game);
    if (choice == QUIT)
        screen->next_action = ACTION_QUIT;
    save_list_free(&saves);
    return ready;
}

bool lobby_welcome(struct lobby *lobby, struct rules *rules) {
    struct screen *screen = &lobby->screen;
    if (!screen->has_lobby)
        load_choices(&lobby->setup);
    screen->has_lobby = true;
    screen_open(screen);
    screen->terminal.backdrop = (struct backdrop){.draw = draw_welcome, .context = screen};
    record_free(&lobby->resumed);
    text_free(&screen->save);
    while (screen->next_action != ACTION_QUIT)
        if (run_main_menu(lobby, rules))
            return true;
    return false;
}
