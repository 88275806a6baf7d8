/* A game's rules as a task, GAME-rules: a question is one line, such as a position and a move, and
 * the answer is one line, such as the next position. gamebox-rules(7) describes the tasks.
 *
 * Random moves rarely exercise the rules that students get wrong. So a rulebook names each rule,
 * and makes cases that depend on that rule and on as few others as possible. */
#pragma once

#include "core/game.h"
#include "core/task.h"

#define ANSWER_ILLEGAL "illegal"

struct rule {
    const char *name;      /* as a rubric's `pose` gives it; NULL for all rules together */
    const char *statement; /* a sentence for the student who broke the rule */
};

/* A zeroed case is empty. */
struct rule_case {
    struct text question, answer; /* neither has a newline */
    /* An fnmatch(3) pattern for other answers that pass, to be matched with a space after them.
     * It lets a case ignore the parts of an answer that belong to other rules. May be empty. */
    struct text tolerated;
    const struct rule *rule; /* NULL for a teacher's own question */
    uint64_t variety;        /* a test's cases are spread evenly over the values of this */
    int size;                /* such as the number of pieces; the smallest cases come first */
};

struct rulebook {
    const char *manual; /* the question and the answer, in a paragraph */
    const char *default_rubric;
    const struct rule *rules; /* ended by {0}; the last is for cases that mix the others */
    /* Makes one random attempt at a case of rules[rule]. It may fail, and is then called again. */
    bool (*try_case)(const struct game *game, const struct rules *rules, int rule, struct rng *rng,
                     struct rule_case *out);

    /* These may be NULL or false. */
    const struct setting *settings; /* in place of the game's */
    bool has_turn_word;             /* a position is the board, a space and the player to move */
    /* Answers out->question, if questions are not POSITION TAB MOVE. */
    bool (*answer)(const struct rules *rules, struct rule_case *out, struct error *error);
    /* Draws a question or an answer in place of the game's diagram, even if it is invalid. */
    void (*draw)(const char *line, struct text *out);
};

/* The game's own rulebook, or else one that uses only the game interface. */
const struct rulebook *rulebook_of(const struct game *game);
const struct setting *rulebook_settings(const struct game *game);

struct task rulebook_task(const struct game *game); /* allocates its name and manuals */

/* Makes `count` different cases of the named rule, or as many as exist, smallest first. The name
 * "all" draws on every rule, and tolerates nothing. Free each case, and the array. */
struct rule_case *rulebook_pose(const struct game *game, const struct rules *rules,
                                const char *name, struct rng *rng, size_t *count,
                                struct error *error);

/* Fills in the answer to out->question. */
bool rulebook_answer(const struct game *game, const struct rules *rules, struct rule_case *out,
                     struct error *error);

/* The answer is untrusted, and has no white space at its ends. */
bool rulebook_judge(const struct game *game, const struct rules *rules,
                    const struct rule_case *asked, const char *answer);

/* Shows the question and the right answer. Unless `answer` is NULL, shows that too, and marks where
 * the two differ. */
void rulebook_explain(const struct game *game, const struct rules *rules,
                      const struct rule_case *asked, const char *answer, struct text *out);

void rule_case_free(struct rule_case *asked);

/* For try_case: which part of the next position is judged. */
enum judged { JUDGE_ALL, JUDGE_BOARD, JUDGE_TURN, JUDGE_LEGALITY };

/* Sets the question to POSITION TAB MOVE, and answers it. The move may be illegal. */
void rule_case_from_move(const struct game *game, const void *state, int move, enum judged judged,
                         struct rule_case *out);

/* For try_case: a different variety for each combination of these integers. */
#define VARIETY(...) hash_bytes(0, (int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}))

/* For try_case: from 0 to `most`, with small numbers the most likely. */
static inline int random_few(struct rng *rng, int most) {
    return (int)rng_below(rng, 1 + rng_below(rng, most + 1));
}
