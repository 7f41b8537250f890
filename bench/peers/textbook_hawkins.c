/* The first-click reveal as a textbook has it: queue, bounds checks, putchar. */
#include <stdio.h>

enum { MAX = 2000 };
static char grid[MAX][MAX + 2], shown[MAX][MAX];
static int rows, columns, queue[MAX * MAX];

static int inside(int y, int x) { return y >= 0 && y < rows && x >= 0 && x < columns; }

int main(void) {
    int y, x, head = 0, tail = 0;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    for (y = 0; y < rows; y++)
        if (scanf("%s", grid[y]) != 1) return 1;
    if (scanf("%d %d", &y, &x) != 2) return 1;
    shown[y - 1][x - 1] = 'B';
    if (grid[y - 1][x - 1] != 'B') queue[tail++] = (y - 1) * columns + x - 1;
    while (head < tail) {
        int bombs = 0;
        y = queue[head] / columns, x = queue[head++] % columns;
        for (int v = y - 1; v <= y + 1; v++)
            for (int u = x - 1; u <= x + 1; u++) bombs += inside(v, u) && grid[v][u] == 'B';
        shown[y][x] = (char)(bombs ? '0' + bombs : '.');
        for (int v = y - 1; v <= y + 1 && !bombs; v++)
            for (int u = x - 1; u <= x + 1; u++)
                if (inside(v, u) && !shown[v][u])
                    shown[v][u] = '.', queue[tail++] = v * columns + u;
    }
    for (y = 0; y < rows; y++, putchar('\n'))
        for (x = 0; x < columns; x++) putchar(shown[y][x] ? shown[y][x] : '?');
    return 0;
}
