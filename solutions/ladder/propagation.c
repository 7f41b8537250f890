/* Minesweeper Deduction, rung 2 of the editorial's ladder: backtracking with propagation.
 *
 * Idea: backtrack as in backtracking.c, but never guess what a clue already tells. Once a clue has
 *       no room for one value, its open cells all get the other, and that may fill more clues.
 * Cost: still up to 2^cells. It is exact, but too slow for some boards of the group `hard`. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAFE, MINE, OPEN, CELLS = 30 * 16 };

typedef struct {
    int size, items[8];
} List;

static int width, height;
static char board[CELLS + 1]; /* row after row */
static List links[CELLS];     /* for a clue, its hidden cells; for a hidden cell, its clues */
static int room[CELLS][2];    /* for a clue, how many more of its cells are safe, and mines */
static int value_of[CELLS];
static int trail[CELLS], trail_size; /* the cells that have a value, oldest first */
static bool seen[CELLS][2];          /* some arrangement gives the cell this value */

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
        value_of[a] = OPEN;
        if (!is_clue(a)) continue;
        room[a][MINE] = board[a] - '0';
        room[a][SAFE] = links[a].size - room[a][MINE];
    }
    return true;
}

static bool propagate(int clue);

/* Gives the cell a value, and sets all that follows. Returns false at a dead end. */
static bool set(int cell, int value) {
    value_of[cell] = value;
    trail[trail_size++] = cell;
    for (int i = 0; i < links[cell].size; i++) room[links[cell].items[i]][value]--;
    for (int i = 0; i < links[cell].size; i++)
        if (!propagate(links[cell].items[i])) return false;
    return true;
}

/* Fills the clue's open cells if only one value has room. Returns false at a dead end. */
static bool propagate(int clue) {
    if (room[clue][SAFE] < 0 || room[clue][MINE] < 0) return false;
    if (room[clue][SAFE] > 0 && room[clue][MINE] > 0) return true;
    int value = room[clue][MINE] > 0 ? MINE : SAFE;
    for (int i = 0; i < links[clue].size; i++) {
        int cell = links[clue].items[i];
        if (value_of[cell] == OPEN && !set(cell, value)) return false;
    }
    return true;
}

/* Takes back the latest values, until so many are left. */
static void go_back_to(int size) {
    while (trail_size > size) {
        int cell = trail[--trail_size];
        for (int i = 0; i < links[cell].size; i++) room[links[cell].items[i]][value_of[cell]]++;
        value_of[cell] = OPEN;
    }
}

/* Goes through all the ways to fill the open cells from this one on. */
static void search(int cell) {
    while (cell < CELLS && !(is_beside_clue(cell) && value_of[cell] == OPEN)) cell++;
    if (cell == CELLS) {
        for (int i = 0; i < trail_size; i++) seen[trail[i]][value_of[trail[i]]] = true;
        return;
    }
    for (int value = SAFE, before = trail_size; value <= MINE; value++) {
        if (set(cell, value)) search(cell + 1);
        go_back_to(before);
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
    for (int place = 0; place < CELLS; place++)
        if (is_clue(place)) propagate(place);
    search(0);
    print_board();
    return 0;
}
