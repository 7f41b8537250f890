/* A start for Hawkins Threat Simulator. It reads the input, and prints a board with nothing
 * revealed. */

#include <stdio.h>

enum { MOST_SIDE = 100 };

static char board[MOST_SIDE][MOST_SIDE + 1];

int main(void) {
    int rows, columns, y, x;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int r = 0; r < rows; r++)
        if (scanf("%100s", board[r]) != 1) return 1;
    if (scanf("%d %d", &y, &x) != 2) return 1;

    /* Your code goes here. The picked cell is board[y - 1][x - 1]. */

    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < columns; c++) putchar('?');
        putchar('\n');
    }
    return 0;
}
