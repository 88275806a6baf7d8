#include "games/maze/format/answers.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool says_no_path(const char *line) {
    static const char *const phrases[] = {"-", "none", "no way", "no path", "no solution"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        const char *rest = line;
        if (scan_phrase(&rest, phrases[i]) && (*rest == '\0' || (i > 0 && strchr(" .!", *rest))))
            return true;
    }
    return false;
}

static bool is_one_move(const struct maze *maze, const char *line) {
    struct nodes steps = {0};
    struct error ignored;
    const bool is_one = maze_parse_moves(maze, line, &steps, &ignored) && steps.count == 1;
    free(steps.items);
    return is_one;
}

/* Moves are all on one line, or one to a line. A single move that arrives is a whole answer. */
static bool judge_moves(struct reader *answers, const struct maze *maze, const char *first,
                        struct maze_verdict *verdict, struct error *error) {
    if (!maze_judge_moves(maze, first, verdict, error)) {
        reader_locate_error(answers, error);
        return false;
    }
    if (verdict->arrives || !is_one_move(maze, first))
        return true;
    struct text moves = {0};
    struct line line;
    enum read_status status;
    text_add(&moves, first);
    while ((status = reader_line(answers, &line, error)) == READ_OK && is_one_move(maze, line.text))
        text_printf(&moves, " %s", line.text);
    if (status == READ_OK)
        reader_unread(answers);
    const bool ok = status != READ_BAD && maze_judge_moves(maze, moves.bytes, verdict, error);
    text_free(&moves);
    return ok;
}

enum read_status maze_next_answer(struct reader *answers, const struct maze_dialect *dialect,
                                  const struct maze *maze, struct maze_verdict *verdict,
                                  struct error *error) {
    const struct maze_dialect marked = {
        .format = MAZE_AUTO, .wall = dialect->wall, .floor = dialect->floor, .any_mark = true};
    const bool can_judge = maze->node_count && maze->start != MAZE_NONE && maze->end != MAZE_NONE;
    struct line line;
    enum read_status status;
    *verdict = (struct maze_verdict){.reason = {"there is no answer to this maze"}};
    do { /* skips blank lines and titles, such as a student's name */
        status = reader_line(answers, &line, error);
        if (status != READ_OK || says_no_path(line.text))
            return status;
        const char *moves = maze_moves_in(maze, line.text);
        if (moves)
            return !can_judge || judge_moves(answers, maze, moves, verdict, error) ? READ_OK
                                                                                   : READ_BAD;
    } while (maze_is_filler(line.text, dialect));
    struct maze copy = {0};
    reader_unread(answers);
    status = maze_read(answers, &marked, &copy, error);
    if (status == READ_OK && can_judge)
        *verdict = maze_judge_copy(maze, &copy);
    maze_free(&copy);
    return status;
}
