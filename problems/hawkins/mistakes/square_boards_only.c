/* It checks a column against the number of rows, which goes wrong unless the board is square, as
 * all the samples are. Check columns against C.
 *
 * Verdict: WA */
#include <stdio.h>

static char board[100][101], shown[100][100];
static int rows, columns;

static int on_board(int y, int x) { return 0 <= y && y < rows && 0 <= x && x < rows; }

static void reveal(int y, int x) {
    if (!on_board(y, x) || shown[y][x]) return;
    int bombs = 0;
    for (int r = y - 1; r <= y + 1; r++)
        for (int c = x - 1; c <= x + 1; c++) bombs += on_board(r, c) && board[r][c] == 'B';
    shown[y][x] = board[y][x] == 'B' ? 'B' : ".12345678"[bombs];
    if (bombs > 0) return;
    for (int r = y - 1; r <= y + 1; r++)
        for (int c = x - 1; c <= x + 1; c++) reveal(r, c);
}

int main(void) {
    int y, x;
    scanf("%d %d", &rows, &columns);
    for (y = 0; y < rows; y++) scanf("%s", board[y]);
    scanf("%d %d", &y, &x);
    reveal(y - 1, x - 1);
    for (y = 0; y < rows; y++) {
        for (x = 0; x < columns; x++) putchar(shown[y][x] ? shown[y][x] : '?');
        putchar('\n');
    }
    return 0;
}
