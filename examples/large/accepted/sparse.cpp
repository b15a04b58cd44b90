// No board: a queue for the body, hash sets for its cells and for the apples, and the turns in order.
#include <cstdint>
#include <iostream>
#include <queue>
#include <vector>

using Cell = std::uint64_t;

static Cell cell_at(int row, int col) { return Cell(row) << 32 | col; }

// Open addressing, since std::unordered_set would allocate in every second. 0 marks a free slot.
struct CellSet {
    std::vector<Cell> slots;
    std::size_t mask = 15;

    explicit CellSet(std::size_t most) {
        while (mask < 3 * most) mask = 2 * mask + 1;
        slots.resize(mask + 1);
    }
    std::size_t home(Cell cell) const { return (cell * 0x9E3779B97F4A7C15 >> 37) & mask; }
    std::size_t find(Cell cell) const {
        std::size_t at = home(cell);
        while (slots[at] && slots[at] != cell) at = (at + 1) & mask;
        return at;
    }
    bool insert(Cell cell) {
        Cell &slot = slots[find(cell)];
        return !slot && (slot = cell);
    }
    bool erase(Cell cell) {
        std::size_t gap = find(cell);
        if (!slots[gap]) return false;
        // Later cells move up, so that no search stops at the gap too early.
        for (std::size_t at = (gap + 1) & mask; slots[at]; at = (at + 1) & mask)
            if (((at - home(slots[at])) & mask) >= ((at - gap) & mask)) slots[gap] = slots[at], gap = at;
        slots[gap] = 0;
        return true;
    }
};

int main() {
    std::cin.tie(nullptr)->sync_with_stdio(false);
    int size, count;
    std::cin >> size >> count;
    CellSet apples(count), covered(count + 2);
    for (int row, col; count-- > 0 && std::cin >> row >> col;) apples.insert(cell_at(row, col));

    int turns_left, due;
    char letter;
    std::cin >> turns_left >> due >> letter;
    int row = 1, col = 1, down = 0, right = 1, second = 0;
    std::queue<Cell> body({cell_at(1, 1)});
    covered.insert(cell_at(1, 1));
    while (true) {
        ++second, row += down, col += right;
        if (row < 1 || row > size || col < 1 || col > size) break;
        if (!covered.insert(cell_at(row, col))) break;
        body.push(cell_at(row, col));
        if (!apples.erase(body.back())) covered.erase(body.front()), body.pop();
        if (second != due) continue;
        std::swap(down, right);
        (letter == 'D' ? right : down) *= -1;
        if (--turns_left > 0) std::cin >> due >> letter;
    }
    std::cout << second << '\n';
}
