/* It lists the arrangements cell by cell, which takes too long: few of them fit the clues, but very
 * many almost do.
 *
 * Verdict: TLE */
#include <stdio.h>

static char board[32][32], seen[32][32]; /* seen: bit 0 if ever safe, bit 1 if ever a mine */
static int height, width, mine[32][32];  /* mine: -1 while undecided */

static int fits(int y, int x) {
    for (int r = y - 1; r <= y + 1; r++)
        for (int c = x - 1; c <= x + 1; c++) {
            if (board[r][c] < '0') continue;
            int mines = 0, open = 0;
            for (int a = r - 1; a <= r + 1; a++)
                for (int b = c - 1; b <= c + 1; b++)
                    mines += mine[a][b] > 0, open += mine[a][b] < 0;
            if (mines > board[r][c] - '0' || mines + open < board[r][c] - '0') return 0;
        }
    return 1;
}

static void search(int place) {
    int y = place / 32, x = place % 32;
    if (y > height) {
        for (y = 1; y <= height; y++)
            for (x = 1; x <= width; x++) seen[y][x] |= mine[y][x] ? 2 : 1;
    } else if (mine[y][x] >= 0) {
        search(place + 1);
    } else {
        for (mine[y][x] = 1; mine[y][x] >= 0; mine[y][x]--)
            if (fits(y, x)) search(place + 1);
    }
}

static int touches_a_clue(int y, int x) {
    for (int i = 0; i < 9; i++)
        if (board[y - 1 + i / 3][x - 1 + i % 3] >= '0') return 1;
    return 0;
}

int main(void) {
    scanf("%d %d", &width, &height);
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= width; x++) scanf(" %c", &board[y][x]);
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= width; x++) mine[y][x] = -(board[y][x] == '.' && touches_a_clue(y, x));
    search(0);
    for (int y = 1; y <= height; y++, putchar('\n'))
        for (int x = 1; x <= width; x++)
            putchar(board[y][x] == '.' && touches_a_clue(y, x) ? ". *."[seen[y][x]] : board[y][x]);
    return 0;
}
