/* Deduction by a general SAT solver: the independent oracle and the speed peer.
 * Build: cc -O2 sat_deduce.c -lcadical -lstdc++ -lm   (Debian: libcadical-dev)
 * Reads "W H" and the rows; prints the answer, or exits 1 if no arrangement fits. */
#include <ccadical.h>
#include <stdio.h>

enum { MAX_SIDE = 256, SAT = 10 };

static char grid[MAX_SIDE][MAX_SIDE + 2];
static int variable[MAX_SIDE][MAX_SIDE], variables;
static char seen[MAX_SIDE * MAX_SIDE + 1][2]; /* seen[v][mine]: some model has it so */

/* Exactly `mines` of the cells: no mines+1 are all set, no n-mines+1 all clear. */
static void add_clue(CCaDiCaL *solver, const int *cells, int n, int mines) {
    if (mines > n) ccadical_add(solver, 0);
    for (unsigned subset = 1; subset < 1u << n; subset++)
        for (int sign = -1; sign <= 1; sign += 2) {
            if (__builtin_popcount(subset) != (sign < 0 ? mines : n - mines) + 1) continue;
            for (int i = 0; i < n; i++)
                if (subset >> i & 1) ccadical_add(solver, sign * cells[i]);
            ccadical_add(solver, 0);
        }
}

static int solve_and_record(CCaDiCaL *solver) {
    if (ccadical_solve(solver) != SAT) return 0;
    for (int v = 1; v <= variables; v++) seen[v][ccadical_val(solver, v) > 0] = 1;
    return 1;
}

int main(void) {
    int width, height;
    if (scanf("%d %d", &width, &height) != 2 || width > MAX_SIDE || height > MAX_SIDE) return 2;
    for (int y = 0; y < height; y++)
        if (scanf("%256s", grid[y]) != 1) return 2;
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            if (grid[y][x] == '.') continue;
            int cells[8], n = 0;
            for (int v = y - 1; v <= y + 1; v++)
                for (int u = x - 1; u <= x + 1; u++)
                    if (v >= 0 && v < height && u >= 0 && u < width && grid[v][u] == '.')
                        cells[n++] =
                            variable[v][u] ? variable[v][u] : (variable[v][u] = ++variables);
            add_clue(solver, cells, n, grid[y][x] - '0');
        }
    if (!solve_and_record(solver)) return 1;
    for (int v = 1; v <= variables; v++) {
        if (seen[v][0] && seen[v][1]) continue;
        int known = seen[v][1] ? v : -v;
        ccadical_assume(solver, -known);
        if (solve_and_record(solver)) continue;
        ccadical_add(solver, known);
        ccadical_add(solver, 0);
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int v = variable[y][x];
            if (v && seen[v][0] != seen[v][1]) grid[y][x] = seen[v][1] ? '*' : ' ';
        }
        puts(grid[y]);
    }
    return 0;
}
