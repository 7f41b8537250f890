/* A start for Minesweeper Deduction. It reads the board, and prints it unchanged. */

#include <stdio.h>

enum { MOST_WIDTH = 30, MOST_HEIGHT = 16 };

static char board[MOST_HEIGHT][MOST_WIDTH + 1];

int main(void) {
    int width, height;
    if (scanf("%d %d", &width, &height) != 2) return 1;
    for (int r = 0; r < height; r++)
        if (scanf("%30s", board[r]) != 1) return 1;

    /* Your code goes here. Change a '.' to '*' if it must be a mine, or to ' ' if it is safe. */

    for (int r = 0; r < height; r++) puts(board[r]);
    return 0;
}
