/* It marks a cell as seen only when the cell leaves the queue, so the same cell joins the queue
 * again and again until memory runs out. Mark a cell when it joins.
 *
 * Verdict: MLE */
#include <stdio.h>
#include <stdlib.h>

enum { ROOM = 50000000 };

static char board[102][103], shown[102][102];

int main(void) {
    int rows, columns, head = 0, tail = 1;
    struct {
        int y, x;
    } *queue = malloc(ROOM * sizeof *queue);
    scanf("%d %d", &rows, &columns);
    for (int y = 1; y <= rows; y++) scanf("%s", board[y] + 1);
    scanf("%d %d", &queue->y, &queue->x);
    while (head < tail) {
        int y = queue[head].y, x = queue[head++].x, bombs = 0;
        for (int i = 0; i < 9; i++) bombs += board[y - 1 + i / 3][x - 1 + i % 3] == 'B';
        shown[y][x] = board[y][x] == 'B' ? 'B' : ".12345678"[bombs];
        for (int i = 0; i < 9 && bombs == 0 && tail < ROOM; i++) {
            int a = y - 1 + i / 3, b = x - 1 + i % 3;
            if (board[a][b] && !shown[a][b]) queue[tail].y = a, queue[tail++].x = b;
        }
    }
    for (int y = 1; y <= rows; y++, putchar('\n'))
        for (int x = 1; x <= columns; x++) putchar(shown[y][x] ? shown[y][x] : '?');
    return 0;
}
