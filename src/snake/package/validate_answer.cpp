// Exits 42 if stdin is one positive integer and a line end, and 43 if it is not.
#include <iostream>
#include <iterator>
#include <string>

int main() {
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    bool is_one_line = text.size() > 1 && text.back() == '\n';
    if (is_one_line && text[0] != '0' && text.find_first_not_of("0123456789") == text.size() - 1) {
        return 42;
    }
    std::cerr << "expected one positive integer and a line end\n";
    return 43;
}
