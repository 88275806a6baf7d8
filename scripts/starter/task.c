#include <stdio.h>
#include <string.h>

enum { LINES_MAX = 2048, LINE_BYTES = 2048 };

/* Prints the output, given the lines of the input. Print anything else to stderr. */
static void answer(char lines[][LINE_BYTES], int count) {
    for (int i = 0; i < count; i++)
        puts(lines[i]);
}

int main(void) {
    static char lines[LINES_MAX][LINE_BYTES];
    int count = 0;
    while (count < LINES_MAX && fgets(lines[count], LINE_BYTES, stdin)) {
        lines[count][strcspn(lines[count], "\n")] = '\0';
        count++;
    }
    answer(lines, count);
    return 0;
}
