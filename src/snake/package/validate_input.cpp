// Exits 42 if stdin is a legal case of Snake in the canonical form, and 43 if it is not.
// Four arguments replace the limits of N, K, L and X.
#include <cstdio>
#include <cstdlib>
#include <set>
#include <utility>

static long line = 1;
static int ahead = std::getchar();

static void require(bool holds, const char *what) {
    if (!holds) {
        std::fprintf(stderr, "line %ld: expected %s\n", line, what);
        std::exit(43);
    }
}

static bool take(int character) {
    if (ahead != character) return false;
    line += character == '\n';
    ahead = std::getchar();
    return true;
}

static bool at_digit() { return '0' <= ahead && ahead <= '9'; }

static long number(long least, long most, const char *what) {
    require(at_digit(), what);
    long value = 0;
    // No digit may follow a leading zero.
    if (!take('0')) {
        while (at_digit() && value <= most) {
            value = value * 10 + (ahead - '0');
            take(ahead);
        }
    }
    require(least <= value && value <= most && !at_digit(), what);
    return value;
}

static void space() { require(take(' '), "one space"); }

static void line_end() { require(take('\n'), "the end of the line"); }

int main(int count, char **arguments) {
    long most[] = {MOST_N, MOST_K, MOST_L, MOST_X};
    for (int at = 0; at < 4 && count == 5; at++) most[at] = std::atol(arguments[at + 1]);
    long size = number(2, most[0], "N from 2 to its limit");
    line_end();
    long apples = number(0, most[1], "K from 0 to its limit");
    line_end();
    std::set<std::pair<long, long>> taken = {{1, 1}};
    for (; apples > 0; apples--) {
        long row = number(1, size, "a row from 1 to N");
        space();
        long column = number(1, size, "a column from 1 to N");
        require(taken.insert({row, column}).second, "a cell other than 1 1 and earlier apples");
        line_end();
    }
    long turns = number(1, most[2], "L from 1 to its limit");
    line_end();
    for (long second = 0; turns > 0; turns--) {
        second = number(second + 1, most[3], "X above the one before, and up to its limit");
        space();
        require(take('L') || take('D'), "L or D");
        line_end();
    }
    require(ahead == EOF, "the end of the file");
    return 42;
}
