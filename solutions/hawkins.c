/* Hawkins Threat Simulator (University of Porto, IP100).
 *
 * Problem: given where the bombs are and the first move of a game of Minesweeper, print what
 *          the player sees.
 * Idea:    let every bomb add one to the cells around it, then flood from the move. The flood
 *          opens a whole horizontal run of zeros at a time and keeps its own stack.
 * Cost:    O(rows * columns) time and memory. Boards may be up to 2000 x 2000. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 2000, MAX_INPUT_BYTES = 32 << 20 };

/* A cell is one byte: the number of bombs around it, plus these flags. So a cell that equals
 * CLOSED_ZERO is exactly one that the flood may still spread through. */
enum { CLOSED_ZERO = 0, COUNT_BITS = 15, BOMB = 16, OPEN = 32 };

/* The cells lie row after row inside a frame, so every real cell has eight neighbours and no
 * step needs a bounds check. Row y, column x, both from 1, is cells[y * stride + x]. */
typedef struct {
    int rows, columns, stride;
    unsigned char *cells;
    int move; /* index into cells */
} Board;

static void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("hawkins: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static void *allocated(void *memory) {
    if (!memory) fail("out of memory");
    return memory;
}

/* ---- Read ---- */

#define BLANKS " \t\r\n"
#define UTF8_MARK "\xEF\xBB\xBF" /* some editors start a file with it */

/* Returns all of standard input as a string. */
static char *read_input(void) {
    size_t length = 0;
    char *text = NULL;
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        text = (char *)allocated(realloc(text, capacity + 1));
        length += fread(text + length, 1, capacity - length, stdin);
        if (length < capacity) break;
        if (capacity >= MAX_INPUT_BYTES) fail("the input is over %d MB", MAX_INPUT_BYTES >> 20);
    }
    text[length] = '\0';
    if (strlen(text) < length) fail("the input has a stray zero byte");
    return text;
}

static void fail_on(char found, const char *expected) {
    if (!found) fail("the input is cut short: expected %s", expected);
    if (found >= ' ' && found <= '~') fail("stray character '%c': expected %s", found, expected);
    fail("stray byte 0x%02X: expected %s", (unsigned)(unsigned char)found, expected);
}

/* Each reader below takes the place reached so far, and moves it past what it reads. */
static int read_number(const char **at, const char *what, int most) {
    const char *start = *at + strspn(*at, BLANKS);
    char *end;
    long value = strtol(start, &end, 10); /* saturates, so an overflow is out of range */
    if (end == start) fail_on(*start, what);
    if (value < 1 || value > most)
        fail("%s is %.*s%s, outside 1..%d", what, end - start > 20 ? 20 : (int)(end - start), start,
             end - start > 20 ? "..." : "", most);
    *at = end;
    return (int)value;
}

static void place_bomb(Board *board, int cell) {
    board->cells[cell] |= BOMB;
    for (int row = cell - board->stride; row <= cell + board->stride; row += board->stride)
        for (int near = row - 1; near <= row + 1; near++) board->cells[near]++;
}

static void read_row(const char **at, Board *board, int y) {
    const char *row = *at + strspn(*at, BLANKS);
    int length = (int)strspn(row, ".B");
    const char *end = row + length;
    if (!length && (!*end || (*end >= '0' && *end <= '9')))
        fail("the board is cut short: it has %d of its %d rows", y - 1, board->rows);
    if (*end && !strchr(BLANKS, *end)) fail_on(*end, "'.' or 'B'");
    if (length != board->columns)
        fail("row %d has %d cells, not %d%s", y, length, board->columns,
             y == 1 && length == board->rows ? ": are rows and columns swapped?" : "");
    for (const char *bomb = row; (bomb = (const char *)memchr(bomb, 'B', end - bomb)); bomb++)
        place_bomb(board, y * board->stride + 1 + (int)(bomb - row));
    *at = end;
}

static Board read_board(void) {
    char *text = read_input();
    const char *at = text;
    Board board;
    if (strncmp(at, UTF8_MARK, strlen(UTF8_MARK)) == 0) at += strlen(UTF8_MARK);
    at += strspn(at, BLANKS);
    if (!*at) fail("the input is empty");
    board.rows = read_number(&at, "the number of rows", MAX_SIDE);
    board.columns = read_number(&at, "the number of columns", MAX_SIDE);
    board.stride = board.columns + 2;
    board.cells = (unsigned char *)allocated(calloc(board.rows + 2, board.stride));
    for (int y = 1; y <= board.rows; y++) read_row(&at, &board, y);
    at += strspn(at, BLANKS);
    if (*at == '.' || *at == 'B') fail("the board has more than its %d rows", board.rows);
    board.move = read_number(&at, "the row of the move", board.rows) * board.stride;
    board.move += read_number(&at, "the column of the move", board.columns);
    at += strspn(at, BLANKS);
    if (*at) fail_on(*at, "nothing after the move");
    free(text);
    return board;
}

/* ---- Solve ----
 *
 * A zero opens its eight neighbours. So the zeros of one horizontal run open each other, and
 * together they open the cell at each end of the run and a strip above and below it, one cell
 * longer on each side. A closed zero in those strips belongs to another run, which is opened
 * at once and stacked. An open run is never found again, so each run is stacked once and each
 * cell is looked at a bounded number of times. */

typedef struct {
    int first, last; /* the two cells that enclose the zeros */
} Run;

/* An open frame is one that the flood never enters. */
static void open_frame(Board *board) {
    int stride = board->stride;
    memset(board->cells, OPEN, stride);
    memset(board->cells + (board->rows + 1) * stride, OPEN, stride);
    for (int y = 1; y <= board->rows; y++)
        board->cells[y * stride] = board->cells[y * stride + stride - 1] = OPEN;
}

/* Opens the run of zeros around a closed zero, and the cell at each end. */
static Run open_run(unsigned char *cells, int zero) {
    Run run = {zero - 1, zero};
    while (cells[run.first] == CLOSED_ZERO) cells[run.first--] = OPEN;
    while (cells[run.last] == CLOSED_ZERO) cells[run.last++] = OPEN;
    cells[run.first] |= OPEN;
    cells[run.last] |= OPEN;
    return run;
}

static void play_move(Board *board) {
    unsigned char *cells = board->cells;
    int stride = board->stride, stacked = 0;
    Run *stack = (Run *)allocated(malloc(sizeof(Run) * board->rows * (board->columns / 2 + 1)));
    open_frame(board);
    if (cells[board->move] == CLOSED_ZERO) stack[stacked++] = open_run(cells, board->move);
    cells[board->move] |= OPEN;
    while (stacked > 0) {
        Run run = stack[--stacked];
        for (int side = -stride; side <= stride; side += 2 * stride)
            for (int cell = run.first + side; cell <= run.last + side; cell++) {
                if (cells[cell] == CLOSED_ZERO) stack[stacked++] = open_run(cells, cell);
                cells[cell] |= OPEN;
            }
    }
    free(stack);
}

/* ---- Print ---- */

static char symbol_of(int cell) {
    if (!(cell & OPEN)) return '?';
    if (cell & BOMB) return 'B';
    return (char)(cell & COUNT_BITS ? '0' + (cell & COUNT_BITS) : '.');
}

static void print_board(const Board *board) {
    char symbols[2 * OPEN], line[MAX_SIDE + 1];
    for (int cell = 0; cell < 2 * OPEN; cell++) symbols[cell] = symbol_of(cell);
    line[board->columns] = '\n';
    for (int y = 1; y <= board->rows; y++) {
        const unsigned char *row = board->cells + y * board->stride + 1;
        for (int x = 0; x < board->columns; x++) line[x] = symbols[row[x]];
        fwrite(line, 1, board->columns + 1, stdout);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write the output");
}

int main(void) {
    Board board = read_board();
    play_move(&board);
    print_board(&board);
    free(board.cells);
    return 0;
}
