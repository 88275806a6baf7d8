/* Judging a student's answer, and showing what is wrong with it. */
#include "core/rulebook.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum { EXTRA_BYTES_MAX = 200 }; /* how much longer than the right answer an answer is shown */

/* Appends a position's diagram. Returns the state, which the caller frees, or NULL. */
static void *add_diagram(const struct game *game, const struct rules *rules, const char *position,
                         struct text *out, struct error *error) {
    void *state = game_copy(game, NULL);
    if (game->read(state, rules, position, error) == READING_DONE) {
        game->write(state, POSITION_DIAGRAM, out);
        return state;
    }
    free(state);
    return NULL;
}

/* Who is to move in a finished game is not judged, and a diagram says only "game over". */
static bool is_same_ending(const struct game *game, const struct rules *rules, const char *expected,
                           const char *answer) {
    struct text wanted = {0}, given = {0};
    struct error ignored;
    void *state = add_diagram(game, rules, expected, &wanted, &ignored);
    if (state && game->turn(state) == TURN_OVER)
        free(add_diagram(game, rules, answer, &given, &ignored));
    const bool same = given.length && strcmp(wanted.bytes, given.bytes) == 0;
    free(state);
    text_free(&wanted);
    text_free(&given);
    return same;
}

bool rulebook_judge(const struct game *game, const struct rules *rules,
                    const struct rule_case *asked, const char *answer) {
    if (strcasecmp(answer, asked->answer.bytes) == 0)
        return true;
    if (strlen(answer) > asked->question.length + asked->answer.length + EXTRA_BYTES_MAX)
        return false;
    if (!asked->tolerated.length)
        return !game->rulebook && is_same_ending(game, rules, asked->answer.bytes, answer);
    struct text spaced = {0};
    text_printf(&spaced, "%s ", answer);
    const int flags = FNM_CASEFOLD | FNM_EXTMATCH;
    const bool matches = fnmatch(asked->tolerated.bytes, spaced.bytes, flags) == 0;
    text_free(&spaced);
    return matches;
}

/* Appends the lines of `given`, with carets under the characters that differ from `expected`. */
static void add_marked(struct text *out, const char *indent, const char *given,
                       const char *expected) {
    struct text carets = {0};
    while (*given) {
        const size_t length = strcspn(given, "\n"), wanted = strcspn(expected, "\n");
        text_printf(out, "%s%.*s\n", indent, (int)length, given);
        text_truncate(&carets, 0);
        for (size_t i = 0; i < MAX(length, wanted); i++) {
            const uint8_t is = i < length ? given[i] : ' ', ought = i < wanted ? expected[i] : ' ';
            if (tolower(is) == tolower(ought))
                continue;
            text_repeat(&carets, ' ', i - carets.length);
            text_add_char(&carets, '^');
        }
        if (carets.length)
            text_printf(out, "%*s%s\n", (int)strlen(indent), "", carets.bytes);
        given += length + (given[length] != '\0');
        expected += wanted + (expected[wanted] != '\0');
    }
    text_free(&carets);
}

/* A line drawn for people; empty if it is not a position. */
static struct text draw(const struct game *game, const struct rules *rules, const char *line,
                        struct error *error) {
    struct text board = {0};
    *error = (struct error){0};
    if (strcasecmp(line, ANSWER_ILLEGAL) == 0)
        return board;
    if (rulebook_of(game)->draw)
        rulebook_of(game)->draw(line, &board);
    else
        free(add_diagram(game, rules, line, &board, error));
    return board;
}

static void add_board(struct text *out, const char *heading, const struct text *board,
                      const struct text *model) {
    if (!board->length)
        return;
    text_printf(out, "%s\n", heading);
    add_marked(out, "  ", board->bytes, model->length ? model->bytes : board->bytes);
}

void rulebook_explain(const struct game *game, const struct rules *rules,
                      const struct rule_case *asked, const char *answer, struct text *out) {
    const char *question = asked->question.bytes, *tab = strchr(question, '\t');
    char *position = duplicate(question, strcspn(question, "\t"));
    struct error error;
    struct text before = draw(game, rules, position, &error);
    struct text expected = draw(game, rules, asked->answer.bytes, &error);
    add_board(out, "Before:", &before, &before);
    if (tab)
        text_printf(out, "The move: %s\n", tab + 1);
    add_board(out, "Expected:", &expected, &expected);

    struct text line = {0}, actual = {0};
    if (answer) {
        const size_t length = strnlen(answer, asked->answer.length + EXTRA_BYTES_MAX);
        text_add_printable(&line, answer, length, "");
        actual = draw(game, rules, text_string(&line), &error);
        add_board(out, expected.length ? "Yours, with ^ under each difference:" : "Yours:", &actual,
                  &expected);
    }
    text_printf(out, "The question:    %s\nThe right line:  %s\n", question, asked->answer.bytes);
    const char *given = line.length ? line.bytes : "(empty)";
    const bool is_comparable =
        strcasecmp(given, ANSWER_ILLEGAL) != 0 && strcmp(asked->answer.bytes, ANSWER_ILLEGAL) != 0;
    if (answer)
        add_marked(out, "Your line:       ", given, is_comparable ? asked->answer.bytes : given);
    if (answer && !actual.length && *error.cause)
        text_printf(out, "That is not a position: %s\n", error.cause);
    free(position);
    text_free(&before);
    text_free(&expected);
    text_free(&line);
    text_free(&actual);
}
