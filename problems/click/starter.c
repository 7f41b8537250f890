/* A start for Minesweeper Click. It reads the input, and prints a field with every cell closed. */

#include <stdbool.h>
#include <stdio.h>

enum { MOST_SIDE = 100, CLOSED = -1 };

static int rows, columns;
static bool mine[MOST_SIDE][MOST_SIDE];
static int shown[MOST_SIDE][MOST_SIDE];

/* Read the first line. Of "true" and "false", only the first letter matters. */
static void read_field(void) {
    int column = 0;
    for (int letter = getchar(); letter != '\n' && letter != EOF; letter = getchar()) {
        if (letter == 't' || letter == 'f') {
            mine[rows][column++] = letter == 't';
        } else if (letter == ']' && column > 0) {
            columns = column;
            column = 0;
            rows++;
        }
    }
}

static void print_shown(void) {
    for (int r = 0; r < rows; r++) {
        printf("%s", r == 0 ? "[[" : "], [");
        for (int c = 0; c < columns; c++) printf("%s%d", c == 0 ? "" : ", ", shown[r][c]);
    }
    puts("]]");
}

int main(void) {
    int x, y;
    read_field();
    if (scanf("%d %d", &x, &y) != 2) return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) shown[r][c] = CLOSED;

    /* Your code goes here. The clicked cell is shown[x][y]. */

    print_shown();
    return 0;
}
