/* Craps: settles one pass-line bet for each line of dice on standard input.
 * The line "3 1 6 6 2 2 5 2" gives "win 3". */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_LENGTH_MAX = 4096 };

struct outcome {
    bool won;
    int rolls;
};

/* Returns the sum of the next two dice in the line, and steps past them. */
static int roll(char **dice) {
    const long first = strtol(*dice, dice, 10);
    const long second = strtol(*dice, dice, 10);
    if (second == 0) {
        fputs("the dice ran out before the bet was settled\n", stderr);
        exit(EXIT_FAILURE);
    }
    return (int)(first + second);
}

static struct outcome settle_bet(char *dice) {
    const int point = roll(&dice);
    if (point == 7 || point == 11)
        return (struct outcome){.won = true, .rolls = 1};
    if (point == 2 || point == 3 || point == 12)
        return (struct outcome){.won = false, .rolls = 1};
    for (int rolls = 2;; rolls++) {
        const int sum = roll(&dice);
        if (sum == point || sum == 7)
            return (struct outcome){.won = sum == point, .rolls = rolls};
    }
}

int main(void) {
    char line[LINE_LENGTH_MAX];
    while (fgets(line, sizeof line, stdin)) {
        const struct outcome outcome = settle_bet(line);
        printf("%s %d\n", outcome.won ? "win" : "lose", outcome.rolls);
    }
    return EXIT_SUCCESS;
}
