#include "cmd/play/line_player.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/describe.h"

struct person {
    struct player player;
    const struct seat *seat;
    const char *name;
};

static struct reader *keyboard; /* both people may share it */

void plain_tell(const char *lines) {
    struct text printable = {0};
    text_add_printable(&printable, lines, strlen(lines), "\n\t");
    text_write(&printable, stderr);
    text_free(&printable);
}

static void tell_and_clear(struct text *text) {
    plain_tell(text_string(text));
    text_free(text);
}

/* Acts on one typed line. Returns false if the person must be asked again. */
static bool take_answer(const struct game *game, const void *state, const char *answer, int *move,
                        enum ending *ending, struct error *error) {
    struct text reply = {0};
    *ending = !strcasecmp(answer, "resign") ? END_RESIGN
              : !strcasecmp(answer, "quit") ? END_UNFINISHED
                                            : END_NORMAL;
    if (*ending != END_NORMAL || game_read_move(game, state, answer, move, error)) {
        error_set(error, "%s", *ending == END_UNFINISHED ? "the game is left unfinished" : "");
        return true;
    }
    if (!strcasecmp(answer, "help") || !strcmp(answer, "?")) {
        text_printf(&reply, "%s\nOr type resign, or quit. Legal moves: ", game->manual);
        game_add_legal_moves(game, state, &reply);
        text_add_char(&reply, '\n');
    } else if (*answer) {
        text_printf(&reply, "%s\n", error->cause);
    }
    tell_and_clear(&reply);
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
        tell_and_clear(&prompt);
        const enum read_status status = reader_line(keyboard, &line, error);
        if (status == READ_BAD)
            return END_HOST_FAILURE;
        if (status == READ_END) {
            plain_tell("\n");
            error_set(error, "the input ended, so the game is left unfinished");
            return END_UNFINISHED;
        }
        if (!isatty(STDIN_FILENO)) { /* nothing has echoed the answer, or ended the prompt's line */
            text_printf(&prompt, "%s\n", line.text);
            tell_and_clear(&prompt);
        }
    } while (!take_answer(game, turn->state, trim(line.text), move, &ending, error));
    return ending;
}

static void leave(struct player *player) {
    free(player);
}

static struct player *create(const struct player_factory *factory, const struct seat *seat) {
    struct person *person = allocate(1, sizeof *person);
    *person = (struct person){{choose, leave}, seat, factory->name};
    return &person->player;
}

struct player_factory *plain_person(const char *name) {
    struct player_factory *factory = allocate(1, sizeof *factory);
    *factory = (struct player_factory){duplicate_string(name), true, create};
    return factory;
}

void plain_conclude(const struct record *record) {
    const struct game *game = record->game;
    struct text text = {0};
    if (record->ending == END_UNFINISHED)
        return;
    game->write(record->state, POSITION_VISIBLE, &text);
    describe_outcome(record, &text);
    text_add(&text, ".\n");
    tell_and_clear(&text);
}
