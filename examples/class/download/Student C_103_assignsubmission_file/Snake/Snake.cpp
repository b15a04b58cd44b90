#include "pch.h"
#include "game.h"

int main() {
    int size, count, a, b;
    std::cin >> size >> count;
    while (count-- && std::cin >> a >> b) apple[a][b] = true;
    std::cin >> count;
    while (count-- && std::cin >> a) std::cin >> turn[a];
    std::cout << play(size) << '\n';
}
