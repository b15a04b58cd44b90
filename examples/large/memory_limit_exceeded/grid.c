/* Right, and takes constant time a second, but it needs a byte for every cell of the board. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCKED, FREE, APPLE };

int main(void) {
    long size, apples, turns, due = 0;
    char letter = 0;
    if (scanf("%ld %ld", &size, &apples) != 2) return 1;
    const long width = size + 2, ring = apples + 2;
    char *board = calloc(width, width);
    long *body = malloc(ring * sizeof *body);
    if (!board || !body) return 1;
    for (long row = 1; row <= size; row++) memset(board + row * width + 1, FREE, size);
    for (long row, col; apples-- > 0 && scanf("%ld %ld", &row, &col) == 2;)
        board[row * width + col] = APPLE;
    if (scanf("%ld", &turns) != 1) return 1;

    long head = body[0] = width + 1, step = 1, tail = 0, second = 0;
    board[head] = BLOCKED;
    while (board[head += step] != BLOCKED) {
        body[++second % ring] = head;
        if (board[head] == FREE) board[body[tail++ % ring]] = FREE;
        board[head] = BLOCKED;
        if (due < second && turns-- > 0 && scanf("%ld %c", &due, &letter) != 2) return 1;
        if (due != second) continue;
        long to_the_right = labs(step) == 1 ? step * width : -step / width;
        step = letter == 'D' ? to_the_right : -to_the_right;
    }
    printf("%ld\n", second + 1);
}
