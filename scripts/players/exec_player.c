/* A player for any game, over the protocol of gamebox-exec(5). */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 65536, MOVES_MAX = 10001 }; /* no game needs more */

/* Returns one of the legal moves. The position is in its game's one-line format. */
static const char *choose(const char *position, char *const moves[], int count) {
    (void)position;
    return count > 0 ? moves[rand() % count] : "resign";
}

/* What follows the key and a space, or NULL if the line has another key. */
static const char *value_of(const char *line, const char *key) {
    const size_t length = strlen(key);
    return strncmp(line, key, length) == 0 && line[length] == ' ' ? line + length + 1 : NULL;
}

int main(void) {
    static char line[LINE_BYTES], position[LINE_BYTES], names[LINE_BYTES];
    static char *moves[MOVES_MAX];
    int count = 0;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        if (value_of(line, "seed")) {
            srand((unsigned)strtoul(value_of(line, "seed"), NULL, 10));
        } else if (value_of(line, "position")) {
            snprintf(position, sizeof position, "%s", value_of(line, "position"));
        } else if (value_of(line, "moves")) {
            snprintf(names, sizeof names, "%s", value_of(line, "moves"));
            count = 0;
            for (char *name = strtok(names, " "); name; name = strtok(NULL, " "))
                moves[count++] = name;
        } else if (strcmp(line, "go") == 0) {
            puts(choose(position, moves, count));
            fflush(stdout); /* or the move would stay in the buffer */
        }
    }
    return 0;
}
