/* What dots-solve is timed against: the value of the empty 4x4 board, from a table with an entry
 * for every set of its 24 lines. */
#include <stdint.h>
#include <stdio.h>

enum { SIDE = 3, HORIZONTAL = SIDE * (SIDE + 1), LINES = 2 * HORIZONTAL, ALL = (1 << LINES) - 1 };

int main(void) {
    static int8_t values[ALL + 1];
    uint32_t boxes[LINES][2] = {0}; /* the sides of the boxes on each side of each line */
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const int top = row * SIDE + column, left = HORIZONTAL + column * SIDE + row;
            const uint32_t sides = (1u | 1u << SIDE) << top | (1u | 1u << SIDE) << left;
            boxes[top][0] = boxes[top + SIDE][1] = boxes[left][0] = boxes[left + SIDE][1] = sides;
        }
    for (uint32_t drawn = ALL; drawn-- > 0;) {
        int best = -SIDE * SIDE;
        for (uint32_t open = ~drawn & ALL; open; open &= open - 1) {
            const int line = __builtin_ctz(open);
            const uint32_t next = drawn | 1u << line, *sides = boxes[line];
            const int closed =
                (sides[0] && !(sides[0] & ~next)) + (sides[1] && !(sides[1] & ~next));
            const int value = closed ? closed + values[next] : -values[next];
            best = value > best ? value : best;
        }
        values[drawn] = (int8_t)best;
    }
    printf("%d\n", values[0]);
    return 0;
}
