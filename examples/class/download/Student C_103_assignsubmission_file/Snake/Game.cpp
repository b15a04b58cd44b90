#include "pch.h"
#include "Game.h"

bool apple[102][102], body[102][102];
char turn[20000];

// The mistake: an apple that is eaten stays on the board.
int play(int size) {
    const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    std::deque<bool *> cells{&body[1][1]};
    body[1][1] = true;
    for (int second = 1, row = 1, column = 1, heading = 0;; second++) {
        row += down[heading], column += right[heading];
        if (row < 1 || column < 1 || row > size || column > size || body[row][column]) return second;
        body[row][column] = true;
        cells.push_back(&body[row][column]);
        if (!apple[row][column]) *cells.front() = false, cells.pop_front();
        if (turn[second]) heading = (heading + (turn[second] == 'D' ? 1 : 3)) % 4;
    }
}
