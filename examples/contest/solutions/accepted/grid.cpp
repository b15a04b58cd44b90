// Marks the snake on the board, so each second takes constant time. Earns 100 points.
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

enum Content : char { EMPTY, APPLE, SNAKE };

int main() {
    int size, apple_count, turn_count;
    std::scanf("%d %d", &size, &apple_count);
    std::vector<std::vector<Content>> board(size + 1, std::vector<Content>(size + 1, EMPTY));
    for (int i = 0; i < apple_count; i++) {
        int row, column;
        std::scanf("%d %d", &row, &column);
        board[row][column] = APPLE;
    }
    std::scanf("%d", &turn_count);
    std::queue<std::pair<int, char>> turns;
    for (int i = 0; i < turn_count; i++) {
        int second;
        char side;
        std::scanf("%d %c", &second, &side);
        turns.push({second, side});
    }

    int row = 1, column = 1, down = 0, right = 1;
    std::queue<Content *> body;
    body.push(&board[row][column]);
    *body.back() = SNAKE;
    for (int second = 1;; second++) {
        row += down;
        column += right;
        if (row < 1 || row > size || column < 1 || column > size || board[row][column] == SNAKE) {
            std::printf("%d\n", second);
            return 0;
        }
        if (board[row][column] == EMPTY) {
            *body.front() = EMPTY;
            body.pop();
        }
        body.push(&board[row][column]);
        *body.back() = SNAKE;

        if (!turns.empty() && turns.front().first == second) {
            std::swap(down, right);
            (turns.front().second == 'D' ? right : down) *= -1;
            turns.pop();
        }
    }
}
