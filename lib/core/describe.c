#include "core/describe.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"

enum { INITIAL_MAX = sizeof(struct initials) / 2 };

const char *describe_player(const struct record *record, int player) {
    const struct text *name = &record->players[player - 1];
    if (name->length)
        return name->bytes;
    return player == 1 ? "Player 1" : "Player 2";
}

/* The first character of the name, or of a path's last component; else the player's number. */
static void find_initial(const struct record *record, int player,
                         char initial[static INITIAL_MAX]) {
    const char *name = text_string(&record->players[player - 1]), *slash = strrchr(name, '/');
    const char *first = slash ? slash + 1 : name;
    const int length = (int)unicode_char_length(first), byte = (unsigned char)*first;
    if (length > 1)
        snprintf(initial, INITIAL_MAX, "%.*s", length, first);
    else
        snprintf(initial, INITIAL_MAX, "%c", isalnum(byte) ? toupper(byte) : '0' + player);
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

/* The default scene: the game's diagram, with a label for each character. */
static void draw_diagram(const struct game *game, const void *state, struct scene *scene) {
    struct text diagram = {0};
    game->write(state, POSITION_VISIBLE, &diagram);
    scene_begin(scene, 1, 1, 2, 1);
    float x = 0.5f;
    for (const char *next = text_string(&diagram); *next;) {
        const char *start = next;
        const int32_t code = unicode_next(&next);
        if (code == '\n') {
            x = 0.5f;
            scene->height++;
            continue;
        }
        scene_label(scene, x, scene->height, 0.8f, ROLE_INK, "%.*s", (int)(next - start), start);
        x += 0.5f * (float)unicode_char_width(code);
        scene->width = MAX(scene->width, x);
    }
    text_free(&diagram);
}

void describe_scene(const struct record *record, struct draw_request request, struct scene *scene) {
    const struct initials initials = describe_initials(record);
    request.initials[0] = initials.of[0];
    request.initials[1] = initials.of[1];
    if (record->game->draw)
        record->game->draw(&request, scene);
    else
        draw_diagram(record->game, request.state, scene);
}

void describe_move(const struct record *record, const void *before, int move, struct text *out) {
    const struct game *game = record->game;
    const int turn = game->turn(before);
    text_printf(out, "%s: ",
                turn == TURN_CHANCE ? game_chance_terms(game)->move
                                    : describe_player(record, turn));
    game_add_move(game, move, out);
}

void describe_scores(const struct record *record, const void *state, struct text *out) {
    for (int player = 1; player <= record->game->seats; player++)
        text_printf(out, "%s%s %d", player == 1 ? "" : ", ", describe_player(record, player),
                    record->game->score(state, player));
}

/* Two players with one name are told apart by their sides. */
static void add_player(const struct record *record, int player, struct text *out) {
    text_add(out, describe_player(record, player));
    if (strcmp(describe_player(record, 1), describe_player(record, 2)) == 0)
        text_printf(out, " (player %d)", player);
}

static void describe_turn(const struct record *record, int turn, struct text *out) {
    if (turn == TURN_CHANCE)
        text_add(out, game_chance_terms(record->game)->player);
    else
        add_player(record, turn, out);
    text_add(out, " to move");
}

static void describe_win(const struct record *record, struct text *out) {
    const int winner = record->winner;
    add_player(record, winner, out);
    text_printf(out, " wins, %d to %d", record->game->score(record->state, winner),
                record->game->score(record->state, opponent_of(winner)));
}

void describe_outcome(const struct record *record, struct text *out) {
    const struct game *game = record->game;
    const int winner = record->winner, turn = game->turn(record->state);
    if (record->ending == END_UNFINISHED)
        describe_turn(record, turn, out);
    else if (record->ending == END_RESIGN)
        text_printf(out, "%s gives up", describe_player(record, opponent_of(winner)));
    else if (record->ending != END_NORMAL)
        text_printf(out, "%s forfeits (%s)", describe_player(record, opponent_of(winner)),
                    ending_names[record->ending]);
    else if (game->is_puzzle)
        text_printf(out, winner == 1 ? "%s solved it!" : "%s ran out of moves",
                    describe_player(record, 1));
    else if (winner)
        describe_win(record, out);
    else
        text_printf(out, "A draw, %d to %d", game->score(record->state, 1),
                    game->score(record->state, 2));
}
