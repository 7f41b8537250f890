/* Hawkins Threat Simulator (Mooshak, IP100).
 *
 * Problem: given where the bombs are and the first move, print what the player then sees.
 * Idea:    reveal the cell of the move. If no bomb is around it, reveal each of its neighbours
 *          in the same way. This is a flood fill, by depth-first search.
 * Cost:    O(rows * columns) time and memory, as each cell is revealed at most once. */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_SIDE = 100 };

static int rows, columns, move_row, move_column; /* the move is counted from 1 */
static char board[MAX_SIDE][MAX_SIDE + 1];       /* each row is a string */
static char shown[MAX_SIDE][MAX_SIDE];           /* 0 until the cell is revealed */

static bool read_game(void) {
    if (scanf("%d %d", &rows, &columns) != 2) return false;
    for (int r = 0; r < rows; r++)
        if (scanf("%100s", board[r]) != 1) return false;
    return scanf("%d %d", &move_row, &move_column) == 2;
}

static bool on_board(int row, int column) {
    return 0 <= row && row < rows && 0 <= column && column < columns;
}

/* Returns what the cell shows once it is revealed. */
static char symbol_of(int row, int column) {
    if (board[row][column] == 'B') return 'B';
    int bombs = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++)
            if (on_board(r, c) && board[r][c] == 'B') bombs++;
    return ".12345678"[bombs];
}

/* Reveals the cell, and floods on from it if no bomb is around it. */
static void reveal(int row, int column) {
    if (!on_board(row, column) || shown[row][column]) return;
    shown[row][column] = symbol_of(row, column);
    if (shown[row][column] != '.') return;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++) reveal(r, c);
}

static void print_board(void) {
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < columns; c++) putchar(shown[r][c] ? shown[r][c] : '?');
        putchar('\n');
    }
}

int main(void) {
    if (!read_game()) return 1;
    reveal(move_row - 1, move_column - 1);
    print_board();
    return 0;
}
