#include <iostream>
#include <queue>
using namespace std;

int board[102][102], dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
int second;

int main() {
    int n, count;
    cin >> n >> count;
    for (int row, col; count-- && cin >> row >> col;) board[row][col] = 2;
    queue<pair<int, char>> turns;
    cin >> count;
    for (pair<int, char> turn; count-- && cin >> turn.first >> turn.second;) turns.push(turn);
    deque<pair<int, int>> snake{{1, 1}};
    board[1][1] = 1;
    for (int row = 1, col = 1, heading = 0;;) {
        second++, row += dr[heading], col += dc[heading];
        if (row < 1 || row > n || col < 1 || col > n || board[row][col] == 1) break;
        if (board[row][col] != 2) {
            board[snake.front().first][snake.front().second] = 0;
            snake.pop_front();
        }
        board[row][col] = 1;
        snake.push_back({row, col});
        if (!turns.empty() && turns.front().first == second) {
            heading = (heading + (turns.front().second == 'D' ? 1 : 3)) % 4;
            turns.pop();
        }
    }
    cout << second << '\n';
}
