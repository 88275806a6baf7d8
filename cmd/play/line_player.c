#include "cmd/play/batch.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"

struct person {
    struct player player;
    const struct seat *seat;
    const char *name;
};

static struct reader *keyboard; /* shared by both players */

void line_player_print(struct text *text) {
    struct text printable = {0};
    text_add_printable(&printable, text->bytes, text->length, "\n\t");
    text_write(&printable, stderr);
    text_free(&printable);
    text_free(text);
}

/* Handles one typed line. Returns false if the person must be prompted again. */
static bool handle_answer(const struct game *game, const void *state, const char *answer, int *move,
                          enum ending *ending, struct error *error) {
    struct text reply = {0};
    if (!strcasecmp(answer, "quit")) {
        *ending = END_UNFINISHED;
        error_set(error, "the game is left unfinished");
        return true;
    }
    *ending = !strcasecmp(answer, "resign") ? END_RESIGN : END_NORMAL;
    if (*ending == END_RESIGN || game_read_move(game, state, answer, move, error)) {
        error->cause[0] = '\0';
        return true;
    }
    if (!strcasecmp(answer, "help") || !strcmp(answer, "?")) {
        text_printf(&reply, "%s\nOr type resign, or quit. Legal moves: ", game->manual);
        game_add_legal_moves(game, state, &reply);
        text_add_char(&reply, '\n');
    } else if (*answer) {
        text_printf(&reply, "%s\n", error->cause);
    }
    line_player_print(&reply);
    return false;
}

static enum ending choose(struct player *player, const struct turn *turn, int *move,
                          struct error *error) {
    const struct person *person = (const struct person *)player;
    const struct game *game = person->seat->game;
    struct text prompt = {0};
    enum ending ending;
    struct line line;
    if (!keyboard)
        keyboard = reader_open("-", error);
    game->write(turn->state, POSITION_VISIBLE, &prompt);
    do {
        text_printf(&prompt, "%s (player %d), your move (or help): ", person->name,
                    person->seat->side);
        line_player_print(&prompt);
        const enum read_status status = reader_line(keyboard, &line, error);
        if (status == READ_BAD)
            return END_HOST_FAILURE;
        if (status == READ_END) {
            fputc('\n', stderr);
            error_set(error, "the input ended, so the game is left unfinished");
            return END_UNFINISHED;
        }
        if (!isatty(STDIN_FILENO)) { /* no terminal has echoed the answer */
            text_printf(&prompt, "%s\n", line.text);
            line_player_print(&prompt);
        }
    } while (!handle_answer(game, turn->state, trim(line.text), move, &ending, error));
    return ending;
}

static void destroy(struct player *player) {
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    struct person *person = allocate(1, sizeof *person);
    *person = (struct person){
        .player = {.choose = choose, .destroy = destroy}, .seat = seat, .name = factory->name};
    return &person->player;
}

struct player_factory *line_player_factory(const char *name) {
    struct player_factory *factory = allocate(1, sizeof *factory);
    *factory = (struct player_factory){
        .name = duplicate_string(name), .is_person = true, .create = create};
    return factory;
}
