// Supplies what CodeSignal does, and calls the submitted function, alone or in a class Solution.
// As on the site, what the function prints is not its answer.
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

using namespace std;

namespace driver {
// Not from unistd.h, whose many names a submission may want for itself.
extern "C" int dup(int file) noexcept;
extern "C" int dup2(int file, int copy) noexcept;

using Field = vector<vector<bool>>;
using Shown = vector<vector<int>>;

Shown call(Field &field, int x, int y);

// "true" is the only word of the input with a t, and "false" the only one with an f.
Field read_field() {
    Field field;
    string line;
    getline(cin, line);
    for (char symbol : line.substr(1)) {
        if (symbol == '[') field.emplace_back();
        if (symbol == 't' || symbol == 'f') field.back().push_back(symbol == 't');
    }
    return field;
}
} // namespace driver

int main() {
    driver::Field field = driver::read_field();
    int x = 0, y = 0;
    cin >> x >> y;
    FILE *answer = fdopen(driver::dup(fileno(stdout)), "w");
    if (!answer || driver::dup2(fileno(stderr), fileno(stdout)) < 0) return 2;
    driver::Shown shown = driver::call(field, x, y);
    fputs("[", answer);
    for (size_t row = 0; row < shown.size(); row++) {
        fputs(row ? ", [" : "[", answer);
        for (size_t column = 0; column < shown[row].size(); column++)
            fprintf(answer, column ? ", %d" : "%d", shown[row][column]);
        fputs("]", answer);
    }
    fputs("]\n", answer);
    return fclose(answer);
}

// A main of the submission's own becomes an ordinary function, which may still lack a return.
#define main                                                                                       \
    driver_unused;                                                                                 \
    _Pragma("GCC diagnostic ignored \"-Wreturn-type\"") int driver_demo
#if __has_include("solution.cpp")
#include "solution.cpp" // NOLINT(bugprone-suspicious-include)
#endif

// Of these four, the first that compiles is called: a rank converts to any lower one.
template <int rank> struct DriverRank : DriverRank<rank - 1> {};
template <> struct DriverRank<0> {};
// NOLINTNEXTLINE(bugprone-macro-parentheses): it makes a declaration
#define DRIVER_CHOICE(rank, function)                                                              \
    template <class Field, class Owner = class Solution>                                           \
    auto driver_choose(Field &field, int x, int y, DriverRank<rank>)                               \
        ->decltype(function(field, x, y)) {                                                        \
        return function(field, x, y);                                                              \
    }
DRIVER_CHOICE(3, solution)
DRIVER_CHOICE(2, minesweeperClick)
DRIVER_CHOICE(1, Owner().solution)
DRIVER_CHOICE(0, Owner().minesweeperClick)

driver::Shown driver::call(Field &field, int x, int y) {
    return driver_choose(field, x, y, DriverRank<3>());
}
