// In the manner of the sparse engine: no board, only sets of cells and a queue of turns.
#include <iostream>
#include <queue>
#include <set>
#include <utility>

using Cell = std::pair<int, int>;

int main() {
    int size, count;
    std::cin >> size >> count;
    std::set<Cell> apples;
    for (Cell apple; count-- > 0 && std::cin >> apple.first >> apple.second;) apples.insert(apple);
    std::cin >> count;
    std::queue<std::pair<int, char>> turns;
    for (std::pair<int, char> turn; count-- > 0 && std::cin >> turn.first >> turn.second;) turns.push(turn);

    Cell head{1, 1}, step{0, 1};
    std::queue<Cell> body;
    body.push(head);
    std::set<Cell> covered{head};
    for (int second = 1;; second++) {
        head = {head.first + step.first, head.second + step.second};
        bool on_board = head.first >= 1 && head.first <= size && head.second >= 1 && head.second <= size;
        if (!on_board || !covered.insert(head).second) {
            std::cout << second << '\n';
            return 0;
        }
        body.push(head);
        if (apples.erase(head) == 0) {
            covered.erase(body.front());
            body.pop();
        }
        if (!turns.empty() && turns.front().first == second) {
            int sign = turns.front().second == 'D' ? 1 : -1;
            step = {sign * step.second, -sign * step.first};
            turns.pop();
        }
    }
}
