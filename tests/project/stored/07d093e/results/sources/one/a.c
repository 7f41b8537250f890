/* It takes a count of 8 for 0, as happens when a count is kept in three bits or modulo 8. Counts go
 * from 0 to 8, which is nine values.
 *
 * Verdict: WA */
#include <stdio.h>

static char board[102][103];
static int rows, columns;
static struct { unsigned open : 1, bombs : 3; } cells[102][102];

static void reveal(int y, int x) {
    if (y < 1 || y > rows || x < 1 || x > columns || cells[y][x].open) return;
    cells[y][x].open = 1;
    if (board[y][x] == 'B') return;
    for (int i = 0; i < 9; i++) cells[y][x].bombs += board[y - 1 + i / 3][x - 1 + i % 3] == 'B';
    for (int i = 0; i < 9 && cells[y][x].bombs == 0; i++) reveal(y - 1 + i / 3, x - 1 + i % 3);
}

int main(void) {
    int y, x;
    scanf("%d %d", &rows, &columns);
    for (y = 1; y <= rows; y++) scanf("%s", board[y] + 1);
    scanf("%d %d", &y, &x);
    reveal(y, x);
    for (y = 1; y <= rows; y++, putchar('\n'))
        for (x = 1; x <= columns; x++)
            putchar(!cells[y][x].open    ? '?'
                    : board[y][x] == 'B' ? 'B'
                                         : ".1234567"[cells[y][x].bombs]);
    return 0;
}
