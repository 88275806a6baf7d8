#include "core/describe.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { INITIAL_MAX = sizeof(struct initials) / 2 };

const char *describe_player(const struct record *record, int player) {
    const struct text *name = &record->players[player - 1];
    return name->length ? name->bytes : player == 1 ? "Player 1" : "Player 2";
}

static void find_initial(const struct record *record, int player,
                         char initial[static INITIAL_MAX]) {
    const char *name = text_string(&record->players[player - 1]), *slash = strrchr(name, '/');
    const unsigned char *first = (const unsigned char *)(slash ? slash + 1 : name);
    int length = 1;
    while (*first >= 0xC0 && length < 4 && (first[length] & 0xC0) == 0x80)
        length++;
    if (length > 1)
        snprintf(initial, INITIAL_MAX, "%.*s", length, (const char *)first);
    else
        snprintf(initial, INITIAL_MAX, "%c", isalnum(*first) ? toupper(*first) : '0' + player);
}

struct initials describe_initials(const struct record *record) {
    struct initials initials;
    find_initial(record, 1, initials.of[0]);
    find_initial(record, 2, initials.of[1]);
    if (record->game->seats == 2 && strcmp(initials.of[0], initials.of[1]) == 0)
        for (int i = 0; i < 2; i++)
            memcpy(initials.of[i] + strlen(initials.of[i]), i ? "2" : "1", 2);
    return initials;
}

/* A game with no scene of its own is shown as its diagram, a character at a time. */
static void draw_diagram(const struct game *game, const void *state, struct scene *scene) {
    struct text diagram = {0};
    game->write(state, POSITION_VISIBLE, &diagram);
    scene_begin(scene, 1, 1, 2, 1);
    float x = 0.5f;
    for (const char *next = text_string(&diagram); *next; next++) {
        if (*next != '\n')
            scene_label(scene, x, scene->height, 0.8f, ROLE_INK, "%c", *next);
        x = *next == '\n' ? 0.5f : x + 0.5f;
        scene->height += *next == '\n';
        scene->width = MAX(scene->width, x);
    }
    text_free(&diagram);
}

void describe_scene(const struct record *record, struct draw_request moment, struct scene *scene) {
    const struct initials initials = describe_initials(record);
    moment.initials[0] = initials.of[0];
    moment.initials[1] = initials.of[1];
    if (record->game->draw)
        record->game->draw(&moment, scene);
    else
        draw_diagram(record->game, moment.state, scene);
}

void describe_move(const struct record *record, const void *before, int move, struct text *out) {
    const int mover = record->game->turn(before);
    text_printf(out, "%s: ", mover == TURN_CHANCE ? "roll" : describe_player(record, mover));
    game_add_move(record->game, move, out);
}

void describe_scores(const struct record *record, const void *state, struct text *out) {
    for (int player = 1; player <= record->game->seats; player++)
        text_printf(out, "%s%s %d", player == 1 ? "" : ", ", describe_player(record, player),
                    record->game->score(state, player));
}

void describe_outcome(const struct record *record, struct text *out) {
    const struct game *game = record->game;
    const int winner = record->winner, turn = game->turn(record->state);
    if (record->ending == END_UNFINISHED)
        text_printf(out, "%s to move",
                    turn == TURN_CHANCE ? "The dice" : describe_player(record, turn));
    else if (record->ending == END_RESIGN)
        text_printf(out, "%s gives up", describe_player(record, opponent_of(winner)));
    else if (record->ending != END_NORMAL)
        text_printf(out, "%s forfeits (%s)", describe_player(record, opponent_of(winner)),
                    ending_names[record->ending]);
    else if (game->is_puzzle)
        text_printf(out, winner == 1 ? "%s solved it!" : "%s ran out of moves",
                    describe_player(record, 1));
    else if (winner)
        text_printf(out, "%s%s wins, %d to %d", describe_player(record, winner),
                    strcmp(describe_player(record, 1), describe_player(record, 2)) != 0 ? ""
                    : winner == 1 ? " (player 1)"
                                  : " (player 2)",
                    game->score(record->state, winner),
                    game->score(record->state, opponent_of(winner)));
    else
        text_printf(out, "A draw, %d to %d", game->score(record->state, 1),
                    game->score(record->state, 2));
}
