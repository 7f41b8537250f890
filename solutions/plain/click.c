/* Minesweeper Click (CodeSignal, minesweeperClick).
 *
 * Problem: given where the mines are and a click on a safe cell, print the field afterwards:
 *          the number on every opened cell, and -1 on the rest.
 * Idea:    open the clicked cell. If no mine is around it, open each of its neighbours in the
 *          same way. This is a flood fill, by depth-first search.
 * Cost:    O(rows * columns) time and memory, as each cell is opened at most once. */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_SIDE = 100 };

static int rows, columns, click_row, click_column;
static bool mine[MAX_SIDE][MAX_SIDE], opened[MAX_SIDE][MAX_SIDE];

/* A cell is the one 't' of "true" or the one 'f' of "false". The first ']' after cells ends
 * their row, and the next one ends the matrix. */
static bool read_game(void) {
    int cells = 0; /* so far in this row */
    for (int c = getchar(); c != EOF; c = getchar()) {
        if (c == 't' || c == 'f') mine[rows][cells++] = (c == 't');
        if (c != ']') continue;
        if (cells == 0) break;
        rows++;
        columns = cells;
        cells = 0;
    }
    return scanf("%d %d", &click_row, &click_column) == 2;
}

static bool on_field(int row, int column) {
    return 0 <= row && row < rows && 0 <= column && column < columns;
}

static int mines_around(int row, int column) {
    int mines = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++)
            if (on_field(r, c) && mine[r][c]) mines++;
    return mines;
}

/* Opens the cell, and floods on from it if no mine is around it. */
static void open_cell(int row, int column) {
    if (!on_field(row, column) || opened[row][column]) return;
    opened[row][column] = true;
    if (mines_around(row, column) > 0) return;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++) open_cell(r, c);
}

static void print_field(void) {
    for (int r = 0; r < rows; r++) {
        printf(r == 0 ? "[[" : "], [");
        for (int c = 0; c < columns; c++)
            printf(c == 0 ? "%d" : ", %d", opened[r][c] ? mines_around(r, c) : -1);
    }
    printf("]]\n");
}

int main(void) {
    if (!read_game()) return 1;
    open_cell(click_row, click_column);
    print_field();
    return 0;
}
