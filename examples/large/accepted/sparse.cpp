// No board: a queue for the body, sets for its cells and for the apples, and the turns in order.
#include <cstdint>
#include <iostream>
#include <queue>
#include <unordered_set>

static std::uint64_t key(int row, int col) { return row * 1000003ULL + col; }

int main() {
    std::cin.tie(nullptr)->sync_with_stdio(false);
    int size, count;
    std::cin >> size >> count;
    std::unordered_set<std::uint64_t> apples(count), covered(count + 2);
    for (int row, col; count-- > 0 && std::cin >> row >> col;) apples.insert(key(row, col));

    int turns_left, due;
    char letter;
    std::cin >> turns_left >> due >> letter;
    int row = 1, col = 1, down = 0, right = 1, second = 0;
    std::queue<std::uint64_t> body({key(1, 1)});
    covered.insert(key(1, 1));
    while (true) {
        ++second, row += down, col += right;
        if (row < 1 || row > size || col < 1 || col > size) break;
        if (!covered.insert(key(row, col)).second) break;
        body.push(key(row, col));
        if (!apples.erase(body.back())) covered.erase(body.front()), body.pop();
        if (second != due) continue;
        std::swap(down, right);
        (letter == 'D' ? right : down) *= -1;
        if (--turns_left > 0) std::cin >> due >> letter;
    }
    std::cout << second << '\n';
}
