#include <stdio.h>
#include <string.h>

enum { LINE_BYTES = 65536 };

/* Prints the answer to one line of the input, as one line. Print anything else to stderr. */
static void answer(const char *line) {
    (void)line;
    puts("unfinished");
}

int main(void) {
    static char line[LINE_BYTES];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        answer(line);
        fflush(stdout);
    }
    return 0;
}
