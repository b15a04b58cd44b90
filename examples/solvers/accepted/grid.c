/* In the manner of the grid engine: a board that knows what each cell holds. */
#include <stdio.h>

enum { WIDTH = 102, LAST_SECOND = 10000 };
enum { BLOCKED, FREE, APPLE };

static char board[WIDTH * WIDTH]; /* What is not freed below is the wall. */
static char turn_at[LAST_SECOND + 1];
static int trail[LAST_SECOND + 1];

int main(void) {
    int size, count;
    if (scanf("%d %d", &size, &count) != 2) return 1;
    for (int row = 1; row <= size; row++)
        for (int col = 1; col <= size; col++) board[row * WIDTH + col] = FREE;
    for (int row, col; count-- > 0 && scanf("%d %d", &row, &col) == 2;)
        board[row * WIDTH + col] = APPLE;
    if (scanf("%d", &count) != 1) return 1;
    for (int at; count-- > 0 && scanf("%d", &at) == 1;)
        if (scanf(" %c", &turn_at[at]) != 1) return 1;

    const int clockwise[4] = {1, WIDTH, -1, -WIDTH};
    int heading = 0, tail = 0;
    trail[0] = WIDTH + 1;
    board[trail[0]] = BLOCKED;
    for (int second = 1;; second++) {
        int head = trail[second] = trail[second - 1] + clockwise[heading];
        if (board[head] == BLOCKED) {
            printf("%d\n", second);
            return 0;
        }
        if (board[head] == FREE) board[trail[tail++]] = FREE;
        board[head] = BLOCKED;
        if (turn_at[second]) heading = (heading + (turn_at[second] == 'D' ? 1 : 3)) % 4;
    }
}
