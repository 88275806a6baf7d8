/* Choosing cases, and answering them. */
#include "core/rulebook.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum { ATTEMPTS_PER_ROUND = 3000, EMPTY_ROUNDS_MAX = 10 };

static void answer_move(const struct game *game, const void *state, int move, enum judged judged,
                        struct rule_case *out) {
    if (!game_is_legal(game, state, move)) {
        text_add(&out->answer, ANSWER_ILLEGAL);
        return;
    }
    void *next = game_copy(game, state);
    game->play(next, move);
    game->write(next, POSITION_LINE, &out->answer);
    const bool is_over = game->turn(next) == TURN_OVER;
    free(next);

    const char *answer = out->answer.bytes;
    const int board = (int)strcspn(answer, " ");
    if (judged == JUDGE_LEGALITY)
        text_add(&out->tolerated, "!(" ANSWER_ILLEGAL " | )");
    else if (!rulebook_of(game)->has_turn_word)
        return;
    else if (judged == JUDGE_BOARD || is_over)
        text_printf(&out->tolerated, "%.*s *", board, answer);
    else if (judged == JUDGE_TURN)
        text_printf(&out->tolerated, "?* %c *", answer[board + 1]);
    else /* a rule variant after the turn may be left out */
        text_printf(&out->tolerated, "%.*s ", board + 2, answer);
}

void rule_case_from_move(const struct game *game, const void *state, int move, enum judged judged,
                         struct rule_case *out) {
    game->write(state, POSITION_LINE, &out->question);
    text_add_char(&out->question, '\t');
    game_add_move(game, move, &out->question);
    answer_move(game, state, move, judged, out);
}

bool rulebook_answer(const struct game *game, const struct rules *rules, struct rule_case *out,
                     struct error *error) {
    text_truncate(&out->answer, 0);
    text_truncate(&out->tolerated, 0);
    if (rulebook_of(game)->answer)
        return rulebook_of(game)->answer(rules, out, error);
    const char *question = text_string(&out->question), *tab = strchr(question, '\t');
    if (!tab)
        return fail(error, "a question is a position, a tab (\\t) and a move");
    char *position = duplicate(question, tab - question);
    void *state = game_copy(game, NULL);
    const bool ok = game->read(state, rules, position, error) == READING_DONE;
    if (ok)
        answer_move(game, state, game_parse_move(game, tab + 1), JUDGE_ALL, out);
    free(position);
    free(state);
    return ok;
}

void rule_case_free(struct rule_case *asked) {
    text_free(&asked->question);
    text_free(&asked->answer);
    text_free(&asked->tolerated);
}

/* The cases chosen so far. */
struct selection {
    const struct game *game;
    const struct rules *rules;
    struct rng *rng;
    struct rule_case *cases;
    size_t count;
};

/* Whether the case is a repeat, or its variety already has `quota` cases. */
static bool is_surplus(const struct selection *chosen, const struct rule_case *next, size_t quota) {
    size_t alike = 0;
    for (const struct rule_case *at = chosen->cases; at < chosen->cases + chosen->count; at++) {
        if (at->size == next->size && strcmp(at->question.bytes, next->question.bytes) == 0)
            return true;
        alike += at->rule == next->rule && at->variety == next->variety;
    }
    return alike >= quota;
}

/* Swaps the case with the chosen case of its variety, if that is larger. */
static void keep_smaller(struct selection *chosen, struct rule_case *next) {
    for (struct rule_case *at = chosen->cases; at < chosen->cases + chosen->count; at++) {
        if (at->variety == next->variety && at->size > next->size) {
            const struct rule_case larger = *at;
            *at = *next;
            *next = larger;
            return;
        }
    }
}

/* Stratified sampling: each round admits one more case of each variety, so that a rare variety is
 * found before a common one is repeated. With `minimise`, the first of each is the smallest seen.
 */
static void add_cases(struct selection *chosen, int rule, size_t wanted, bool minimise) {
    const struct rulebook *book = rulebook_of(chosen->game);
    const size_t end = chosen->count + wanted;
    for (size_t quota = 1, empty_rounds = 0; empty_rounds++ < EMPTY_ROUNDS_MAX; quota++) {
        const bool swaps = minimise && quota == 1;
        for (int i = 0; i < ATTEMPTS_PER_ROUND && (swaps || chosen->count < end); i++) {
            struct rule_case next = {.rule = &book->rules[rule]};
            const bool found =
                book->try_case(chosen->game, chosen->rules, rule, chosen->rng, &next);
            if (found && chosen->count < end && !is_surplus(chosen, &next, quota)) {
                chosen->cases[chosen->count++] = next;
                empty_rounds = 0;
                continue;
            }
            if (found && swaps)
                keep_smaller(chosen, &next);
            rule_case_free(&next);
        }
    }
}

/* Half of the cases mix the rules, and the other rules share the rest. A wrong answer to one of the
 * rest may break any rule, so it does not keep its own. */
static void add_cases_of_all(struct selection *chosen, int mixed, size_t wanted) {
    static const struct rule all = {NULL, "Here any rule may apply, and every part of the answer "
                                          "is judged. Correct the failures of other tests first."};
    for (int rule = 0; rule < mixed; rule++)
        add_cases(chosen, rule, wanted / 2 / mixed, false);
    add_cases(chosen, mixed, wanted - chosen->count, false);
    for (size_t i = 0; i < chosen->count; i++) {
        struct error ignored;
        if (chosen->cases[i].rule != &rulebook_of(chosen->game)->rules[mixed])
            chosen->cases[i].rule = &all;
        rulebook_answer(chosen->game, chosen->rules, &chosen->cases[i], &ignored);
    }
}

static int compare_sizes(const void *left, const void *right) {
    const struct rule_case *a = left, *b = right;
    return a->size != b->size ? a->size - b->size : strcmp(a->question.bytes, b->question.bytes);
}

struct rule_case *rulebook_pose(const struct game *game, const struct rules *rules,
                                const char *name, struct rng *rng, size_t *count,
                                struct error *error) {
    const struct rule *list = rulebook_of(game)->rules;
    struct selection chosen = {.game = game, .rules = rules, .rng = rng};
    chosen.cases = allocate(*count, sizeof *chosen.cases);
    struct text known = {0};
    int rule = 0;
    for (; list[rule].name && strcasecmp(list[rule].name, name) != 0; rule++)
        text_printf(&known, "%s, ", list[rule].name);
    error_set(error, "the rule '%.40s' never applies with these 'rules': remove the test", name);
    if (list[rule].name)
        add_cases(&chosen, rule, *count, true);
    else if (strcasecmp(name, "all") == 0)
        add_cases_of_all(&chosen, rule - 1, *count);
    else
        error_set(error, "there is no rule '%.40s': choose %sor all", name, known.bytes);
    text_free(&known);
    qsort(chosen.cases, chosen.count, sizeof *chosen.cases, compare_sizes);
    *count = chosen.count;
    if (chosen.count)
        return chosen.cases;
    free(chosen.cases);
    return NULL;
}

const struct setting *rulebook_settings(const struct game *game) {
    return rulebook_of(game)->settings ? rulebook_of(game)->settings : game->settings;
}

struct task rulebook_task(const struct game *game) {
    const struct rulebook *book = rulebook_of(game);
    struct text name = {0}, for_lua = {0}, for_program = {0};
    text_printf(&name, "%s-rules", game->name);
    text_printf(&for_lua,
                "Write the rules of %s. Define answer(line), which takes a question as a string "
                "and returns the answer as a string. %s",
                game->title, book->manual);
    text_printf(&for_program,
                "Write the rules of %s. Read questions from standard input, one on each line, and "
                "print one line for each and nothing else. %s",
                game->title, book->manual);
    return (struct task){.name = name.bytes,
                         .function = "answer",
                         .subject = "line",
                         .manual = for_lua.bytes,
                         .program_manual = for_program.bytes,
                         .default_rubric = book->default_rubric,
                         .game = game};
}
