#include "cmd/play/lobby.h"

#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "cli/cli.h"
#include "cmd/play/browse.h"
#include "core/describe.h"
#include "report/history/history.h"
#include "term/play/controls.h"
#include "term/play/setup_form.h"

static bool read_choice(const struct cli_value *value, const char *text, struct error *error) {
    return choice_set(value->target, text, error);
}

struct cli_option lobby_options(struct lobby *lobby, const struct game *game) {
    static const char *const arguments[] = {[CHOICE_WORD] = "WHO",
                                            [CHOICE_NAME] = "NAME",
                                            [CHOICE_LEVEL] = "LEVEL",
                                            [CHOICE_COLOUR] = "COLOUR",
                                            [CHOICE_SPEED] = "N"};
    struct cli_option *row = lobby->rows;
    lobby->screen.game = game;
    setup_begin(&lobby->setup, game);
    for (int key = 0; key < SETUP_SETTINGS; key++) {
        struct choice *choice = &lobby->setup.choices[key];
        const bool is_listed = choice->kind == CHOICE_WORD || choice->kind == CHOICE_LEVEL;
        if (setup_fits_game(&lobby->setup, key))
            *row++ = (struct cli_option){0,
                                         choice->option,
                                         arguments[choice->kind],
                                         choice->help,
                                         {read_choice, choice,
                                          .choices = is_listed ? choice->offers : NULL,
                                          .given = &choice->given}};
    }
    *row++ = (struct cli_option){0, "watch", NULL, "show programs' games on the screen",
                                 cli_flag(&lobby->watch)};
    *row = (struct cli_option){0, "resume", NULL, "take up the game that was saved last",
                               cli_flag(&lobby->resume)};
    return cli_include(lobby->rows);
}

void lobby_close(struct lobby *lobby) {
    screen_close(&lobby->screen);
    seating_free(&lobby->screen.seating);
    text_free(&lobby->screen.save);
    record_free(&lobby->resumed);
}

bool lobby_watches(const struct lobby *lobby) {
    return lobby->watch || !setup_applies(&lobby->setup, SETUP_NAME);
}

static void seat_from_setup(struct lobby *lobby) {
    struct seating *seating = &lobby->screen.seating;
    seating_free(seating);
    setup_add_player(&lobby->setup, 1, &seating->players[0]);
    setup_add_player(&lobby->setup, 2, &seating->players[1]);
    seating->palette = setup_palette(&lobby->setup, setup_your_side(&lobby->setup));
}

static bool take_up(struct lobby *lobby, const char *path, struct error *error) {
    if (!save_read(path, lobby->setup.game, &lobby->resumed, &lobby->screen.seating, error)) {
        record_free(&lobby->resumed);
        return false;
    }
    text_cut(&lobby->screen.save, 0);
    text_add(&lobby->screen.save, path);
    return true;
}

static void free_texts(struct text *texts, int count) {
    for (int i = 0; i < count; i++)
        text_free(&texts[i]);
}

static void take_up_latest(struct lobby *lobby) {
    struct text paths[SAVES_LISTED_MAX];
    struct error error;
    const int count = saves_list(lobby->setup.game, paths);
    const bool good = count ? take_up(lobby, paths[0].bytes, &error)
                            : fail(&error, "there is no saved game to resume");
    free_texts(paths, count);
    if (!good)
        cli_die(&error);
}

static bool names_players(const struct setup *setup) {
    for (int key = 0; key <= SETUP_STARTS; key++)
        if (setup->choices[key].given && setup->choices[key].kind != CHOICE_COLOUR)
            return true;
    return false;
}

/* What was not given makes way for what was: --colour red leaves blue to the other side. */
static void settle_options(struct setup *setup) {
    struct choice *choices = setup->choices;
    struct error error;
    if (choices[SETUP_OTHER_NAME].given && !choices[SETUP_AGAINST].given)
        choice_set(&choices[SETUP_AGAINST], "person", &error);
    for (int key = 0; key < SETUP_SETTINGS; key++) {
        struct choice *spare =
            &choices[choices[SETUP_COLOUR].given || key == SETUP_BOARD_COLOUR ? SETUP_OTHER_COLOUR
                                                                              : SETUP_COLOUR];
        if (!setup_applies(setup, key) || setup_check(setup, key, &error))
            continue;
        if (choices[key].kind == CHOICE_COLOUR && !spare->given)
            choice_step(spare, 1);
        if (!setup_check(setup, key, &error))
            cli_usage_error("--%s: %s", choices[key].option, error.cause);
    }
}

void lobby_seat(struct lobby *lobby, const char *const players[2], const char *usual) {
    struct seating *seating = &lobby->screen.seating;
    lobby->screen.speed = setup_speed(&lobby->setup);
    if (lobby->resume) {
        take_up_latest(lobby);
        return;
    }
    settle_options(&lobby->setup);
    seat_from_setup(lobby);
    for (int i = 0; i < 2; i++) {
        const char *player = players[i];
        if (!player && i == 0 && !names_players(&lobby->setup))
            player = lobby->watch ? "beginner" : usual;
        if (player) {
            text_cut(&seating->players[i], 0);
            text_printf(&seating->players[i], "%s", player);
        }
    }
    if (!starts_with(text_string(&seating->players[0]), "human") &&
        starts_with(text_string(&seating->players[1]), "human"))
        seating->palette = setup_palette(&lobby->setup, 2);
}

static bool add_memory_path(const struct game *game, struct text *path, struct error *error) {
    if (!data_file_path("choices/", path, error) || !make_folders(path->bytes, error))
        return false;
    text_printf(path, "%s.rec", game->name);
    return true;
}

/* The form works without its memory, so neither of these complains. */
static void recall_choices(struct setup *setup) {
    struct text path = {0};
    struct fields fields = {0};
    struct error error;
    struct reader *reader =
        add_memory_path(setup->game, &path, &error) ? reader_open(path.bytes, &error) : NULL;
    if (reader && fields_read(reader, &fields, &error) != READ_END)
        setup_read(setup, &fields);
    reader_close(reader);
    fields_free(&fields);
    text_free(&path);
}

static void remember_choices(const struct setup *setup) {
    struct text path = {0}, choices = {0};
    struct error error;
    setup_write(setup, &choices);
    if (add_memory_path(setup->game, &path, &error))
        write_file(path.bytes, choices.bytes, choices.length, &error);
    text_free(&path);
    text_free(&choices);
}

static void draw_welcome(void *context) {
    struct screen *screen = context;
    const struct area room =
        theme_frame(&screen->terminal, screen->game->title, "Welcome", &(struct shortcut){0});
    const int top = MAX(room.rows / 2 - LOGO_ROWS - 3, 0);
    struct text greeting = {0};
    text_printf(&greeting, "Welcome to %s!", screen->game->title);
    theme_logo(&screen->terminal, room.row + top, screen->game->title);
    theme_centre(&screen->terminal, area_row(room, top + LOGO_ROWS + 1), theme.strong,
                 greeting.bytes);
    text_free(&greeting);
}

static bool set_up_game(struct lobby *lobby, struct rules *rules) {
    struct setup edited = lobby->setup;
    if (!form_run(&lobby->screen.terminal, &edited))
        return false;
    lobby->setup = edited;
    remember_choices(&edited);
    seat_from_setup(lobby);
    *rules = setup_rules(&edited);
    return true;
}

static void describe_save(const struct game *game, const char *path, struct text *out) {
    struct record record = {0};
    struct seating seating = {0};
    struct error error;
    if (save_read(path, game, &record, &seating, &error)) {
        describe_scores(&record, record.state, out);
        text_printf(out, ", after move %zu", record.move_count);
    } else {
        text_add(out, "A damaged game");
    }
    record_free(&record);
    seating_free(&seating);
}

static bool choose_save(struct lobby *lobby, const struct text *paths, int count) {
    struct text labels[SAVES_LISTED_MAX] = {0};
    const char *choices[SAVES_LISTED_MAX + 1] = {0};
    struct error error;
    for (int i = 0; i < count; i++) {
        describe_save(lobby->setup.game, paths[i].bytes, &labels[i]);
        choices[i] = labels[i].bytes;
    }
    const int chosen =
        count == 1
            ? 0
            : dialog_choose(&lobby->screen.terminal,
                            &(struct menu){"Saved games, newest first", NULL, choices, MENU_LOW});
    const bool taken = chosen >= 0 && take_up(lobby, paths[chosen].bytes, &error);
    if (chosen >= 0 && !taken)
        screen_tell(&lobby->screen, &error);
    free_texts(labels, count);
    return taken;
}

/* Returns whether there is now a game to play. */
static bool offer_menu(struct lobby *lobby, struct rules *rules) {
    enum { RESUME, NEW, HISTORY, HELP, QUIT };
    static const char *const choices[] = {"Resume a saved game", "New game", "History",
                                          "Learn how to play",   "Quit",     NULL};
    struct screen *screen = &lobby->screen;
    struct text paths[SAVES_LISTED_MAX];
    const int saves = saves_list(screen->game, paths), first = saves ? RESUME : NEW;
    const int picked =
        dialog_choose(&screen->terminal, &(struct menu){"", NULL, choices + first, MENU_LOW});
    const int choice = picked == DIALOG_CANCELLED ? QUIT : first + picked;
    const bool ready = (choice == RESUME && choose_save(lobby, paths, saves)) ||
                       (choice == NEW && set_up_game(lobby, rules));
    screen->speed = setup_speed(&lobby->setup);
    if (choice == HISTORY)
        browse_history(&screen->terminal, screen->game, screen->speed);
    if (choice == HELP)
        controls_help(&screen->terminal, screen->game);
    if (choice == QUIT)
        screen->wish = WISH_QUIT;
    free_texts(paths, saves);
    return ready;
}

bool lobby_welcome(struct lobby *lobby, struct rules *rules) {
    struct screen *screen = &lobby->screen;
    if (!screen->has_lobby)
        recall_choices(&lobby->setup);
    screen->has_lobby = true;
    screen_open(screen);
    screen->terminal.backdrop = (struct backdrop){draw_welcome, screen};
    record_free(&lobby->resumed);
    text_free(&screen->save);
    while (screen->wish != WISH_QUIT)
        if (offer_menu(lobby, rules))
            return true;
    return false;
}
