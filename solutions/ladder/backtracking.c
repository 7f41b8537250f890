/* Minesweeper Deduction, rung 1 of the editorial's ladder: backtracking.
 *
 * Idea: give each cell beside a clue both values in turn, and go back as soon as a clue can no
 *       longer be met. Note the values in each full arrangement.
 * Cost: up to 2^cells. It is exact, but too slow for the group `hard`. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAFE, MINE, CELLS = 30 * 16 };

typedef struct {
    int size, items[8];
} List;

static int width, height;
static char board[CELLS + 1]; /* row after row */
static List links[CELLS];     /* for a clue, its hidden cells; for a hidden cell, its clues */
static int room[CELLS][2];    /* for a clue, how many more of its cells are safe, and mines */
static int value_of[CELLS];
static bool seen[CELLS][2]; /* some arrangement gives the cell this value */

static bool is_clue(int place) { return board[place] >= '0'; }
static bool is_beside_clue(int place) { return !is_clue(place) && links[place].size > 0; }

static bool read_board(void) {
    if (scanf("%d %d", &width, &height) != 2) return false;
    for (int row = 0; row < height; row++)
        if (scanf("%30s", &board[row * width]) != 1) return false;
    for (int a = 0; a < width * height; a++) {
        for (int b = 0; b < width * height; b++) {
            bool touch = abs(a / width - b / width) <= 1 && abs(a % width - b % width) <= 1;
            if (touch && is_clue(a) != is_clue(b)) links[a].items[links[a].size++] = b;
        }
        if (!is_clue(a)) continue;
        room[a][MINE] = board[a] - '0';
        room[a][SAFE] = links[a].size - room[a][MINE];
    }
    return true;
}

/* Gives the cell a value. Returns false if one of its clues has no room for that. */
static bool set(int cell, int value) {
    bool fits = true;
    value_of[cell] = value;
    for (int i = 0; i < links[cell].size; i++)
        if (--room[links[cell].items[i]][value] < 0) fits = false;
    return fits;
}

static void unset(int cell) {
    for (int i = 0; i < links[cell].size; i++) room[links[cell].items[i]][value_of[cell]]++;
}

/* Goes through all the ways to fill this cell and those after it. */
static void search(int cell) {
    while (cell < CELLS && !is_beside_clue(cell)) cell++;
    if (cell == CELLS) {
        for (int place = 0; place < CELLS; place++) seen[place][value_of[place]] = true;
        return;
    }
    for (int value = SAFE; value <= MINE; value++) {
        if (set(cell, value)) search(cell + 1);
        unset(cell);
    }
}

static void print_board(void) {
    for (int place = 0; place < CELLS; place++) {
        if (is_beside_clue(place) && !seen[place][SAFE]) board[place] = '*';
        if (is_beside_clue(place) && !seen[place][MINE]) board[place] = ' ';
    }
    for (int row = 0; row < height; row++) printf("%.*s\n", width, &board[row * width]);
}

int main(void) {
    if (!read_board()) return 1;
    search(0);
    print_board();
    return 0;
}
