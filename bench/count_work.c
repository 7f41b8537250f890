/* Runs deduce.c and prints the steps it took instead of the answer. Unlike time, the count is
 * the same on every run, so bench.attack can tell a board that is 1% slower. */
#define main deduce_main
#include "../solutions/deduce.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

int main(void) {
    static Board board;
    static Solver solver;
    read_board(&board);
    solve(&solver, &board);
    printf("%lld\n", (long long)solver.puzzle.work);
    return 0;
}
