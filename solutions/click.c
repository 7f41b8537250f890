/* Minesweeper Click (CodeSignal, minesweeperClick).
 *
 * Problem: given where the mines are and a click on a safe cell, return the field afterwards:
 *          the number on every opened cell, and -1 on the rest.
 * Idea:    count the mines around every cell, then flood from the click. The flood opens a
 *          whole horizontal run of zeros at a time and keeps its own stack.
 * Cost:    O(rows * columns) time and memory. Fields may be up to 2000 x 2000.
 * Input:   the matrix, then x (the row) and y (the column), from 0. The labels of the statement
 *          (field = ... x = 1, and y = 1) and of the site (field: ... x: 1 y: 1) are optional. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int rows, columns;
    unsigned char *mines; /* row after row: 1 for a mine, else 0 */
    int x, y;
} Game;

/* A cell is one byte: the number of mines on and around it, plus OPEN. So a cell that equals
 * CLOSED_ZERO is exactly one that the flood may still spread through. */
enum { CLOSED_ZERO = 0, OPEN = 16 };

/* The cells lie row after row inside a frame, so every real cell has eight neighbours and no
 * step needs a bounds check. */
typedef struct {
    int rows, columns, stride;
    unsigned char *cells;
} Board;

static int index_of(const Board *board, int x, int y) { return (x + 1) * board->stride + y + 1; }

static int shown_value(int cell) { return cell & OPEN ? cell - OPEN : -1; }

static void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("click: ", stderr);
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

enum { MAX_SIDE = 2000, MAX_INPUT_BYTES = 128 << 20, LOOKAHEAD = 8 };

/* Standard input, a block at a time. The unread text runs from `at` to `end` and is followed
 * by zeros. Unless the input ends sooner, skip_blanks leaves LOOKAHEAD characters of it. */
typedef struct {
    char *at, *end;
    int ended;
    long total;
    char block[(1 << 14) + LOOKAHEAD];
} Reader;

static inline int starts_with(const char *text, const char *word) {
    return memcmp(text, word, strlen(word)) == 0;
}

static void refill(Reader *in) {
    size_t unread = in->end - in->at, room = sizeof in->block - LOOKAHEAD - unread, got;
    memmove(in->block, in->at, unread);
    got = fread(in->block + unread, 1, room, stdin);
    in->at = in->block;
    in->end = in->block + unread + got;
    in->ended = got < room;
    in->total += (long)got;
    if (in->total > MAX_INPUT_BYTES) fail("the input is over %d MB", MAX_INPUT_BYTES >> 20);
    memset(in->end, 0, LOOKAHEAD);
}

static inline void skip_blanks(Reader *in) {
    for (;;) {
        while (*in->at == ' ' || *in->at == '\n' || *in->at == '\r' || *in->at == '\t') in->at++;
        if (in->end - in->at >= LOOKAHEAD || in->ended) return;
        refill(in);
    }
}

/* Steps over `word` and the blanks after it, if it comes next. */
static inline int take(Reader *in, const char *word) {
    if (!starts_with(in->at, word)) return 0;
    in->at += strlen(word);
    skip_blanks(in);
    return 1;
}

static void fail_expecting(const Reader *in, const char *what) {
    unsigned found = (unsigned char)*in->at;
    if (in->at == in->end) fail("the input is cut short: expected %s", what);
    if (found >= ' ' && found <= '~') fail("stray character '%c': expected %s", found, what);
    fail("stray byte 0x%02X: expected %s", found, what);
}

static void skip_label(Reader *in, const char *name) {
    if (take(in, name) && !take(in, "=") && !take(in, ":")) fail_expecting(in, "'=' or ':'");
}

static int read_cell(Reader *in) {
    if (take(in, "false") || take(in, "False")) return 0;
    if (take(in, "true") || take(in, "True")) return 1;
    if (in->ended && !memchr(in->at, ']', in->end - in->at))
        fail("the input is cut short inside the matrix");
    fail_expecting(in, "true or false");
    return 0;
}

/* Most of the program's time goes on "false, " and "true, ", so they get a loop of their own.
 * It adds to a row of `length` cells, and returns the new length. */
static int read_plain_cells(Reader *in, unsigned char *mines, int length) {
    char *at = in->at;
    while (length < MAX_SIDE) {
        int mine = starts_with(at, "true,");
        if (!mine && !starts_with(at, "false,")) break;
        mines[length++] = (unsigned char)mine;
        at += mine ? strlen("true,") : strlen("false,");
        while (*at == ' ') at++;
    }
    in->at = at;
    skip_blanks(in);
    return length;
}

/* Reads one list of cells into `mines` and returns its length. */
static int read_row(Reader *in, unsigned char *mines) {
    int length = 0;
    if (!take(in, "[")) fail_expecting(in, "'[' to open a row");
    do {
        length = read_plain_cells(in, mines, length);
        if (length > 0 && *in->at == ']') break; /* a comma may follow the last cell */
        if (length == MAX_SIDE) fail("the field has more than %d columns", MAX_SIDE);
        mines[length++] = (unsigned char)read_cell(in);
    } while (take(in, ","));
    if (!take(in, "]")) fail_expecting(in, "',' or ']' after a cell");
    return length;
}

static void read_field(Reader *in, Game *game) {
    skip_label(in, "field");
    if (!take(in, "[")) fail_expecting(in, "'[' to open the matrix");
    do {
        if (game->rows == MAX_SIDE) fail("the field has more than %d rows", MAX_SIDE);
        int length = read_row(in, game->mines + game->rows * game->columns);
        if (game->rows == 0) game->columns = length;
        if (length != game->columns)
            fail("row %d has %d cells, but row 0 has %d", game->rows, length, game->columns);
        game->rows++;
    } while (take(in, ",") && *in->at != ']');
    if (!take(in, "]")) fail_expecting(in, "',' or ']' after a row");
}

static int read_coordinate(Reader *in, const char *name) {
    int value = 0;
    take(in, ",");
    take(in, "and");
    skip_label(in, name);
    if (*in->at == '-') fail("%s is negative: the click is off the board", name);
    if (*in->at < '0' || *in->at > '9') fail_expecting(in, name);
    while (*in->at >= '0' && *in->at <= '9') {
        value = value * 10 + (*in->at++ - '0');
        if (value > MAX_SIDE) fail("%s is too large a number: the click is off the board", name);
        if (in->at == in->end && !in->ended) refill(in);
    }
    skip_blanks(in);
    return value;
}

static Game read_game(void) {
    static Reader in;
    static unsigned char mines[MAX_SIDE * MAX_SIDE];
    Game game = {0, 0, mines, 0, 0};
    in.at = in.end = in.block;
    skip_blanks(&in);
    take(&in, "\xEF\xBB\xBF"); /* the mark with which some editors start a UTF-8 file */
    if (in.at == in.end) fail("the input is empty");
    read_field(&in, &game);
    game.x = read_coordinate(&in, "x");
    game.y = read_coordinate(&in, "y");
    take(&in, ",");
    if (in.at != in.end) fail_expecting(&in, "nothing after y");
    if (game.x >= game.rows || game.y >= game.columns)
        fail("the click (%d, %d) is off the board of %d rows and %d columns%s", game.x, game.y,
             game.rows, game.columns,
             game.y < game.rows && game.x < game.columns ? ": are x and y swapped?" : "");
    if (game.mines[game.x * game.columns + game.y])
        fail("the click (%d, %d) is on a mine", game.x, game.y);
    return game;
}

/* ---- Solve ----
 *
 * A zero opens its eight neighbours. So the zeros of one horizontal run open each other, and
 * together they open the cell at each end of the run and a strip above and below it, one cell
 * longer on each side. A closed zero in those strips belongs to another run, which is opened
 * at once and stacked. An open run is never found again, so each run is stacked once and each
 * cell is looked at a bounded number of times. No mine is ever opened: none touches a zero. */

typedef struct {
    int first, last; /* the two cells that enclose the zeros */
} Run;

/* Returns the closed board. Its frame is open, so the flood never enters it. */
static Board count_mines(const Game *game) {
    Board board = {game->rows, game->columns, game->columns + 2, NULL};
    size_t size = (size_t)(board.rows + 2) * board.stride;
    board.cells = (unsigned char *)memset(allocated(malloc(size)), OPEN, size);
    for (int x = 0; x < board.rows; x++)
        memset(board.cells + index_of(&board, x, 0), CLOSED_ZERO, board.columns);
    for (int x = 0; x < board.rows; x++)
        for (int y = 0; y < board.columns; y++) {
            if (!game->mines[x * board.columns + y]) continue;
            for (int row = x - 1; row <= x + 1; row++) {
                unsigned char *near = board.cells + index_of(&board, row, y);
                near[-1]++, near[0]++, near[1]++;
            }
        }
    return board;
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

static Board play_click(const Game *game) {
    Board board = count_mines(game);
    unsigned char *cells = board.cells;
    int click = index_of(&board, game->x, game->y), stacked = 0;
    Run *stack = (Run *)allocated(malloc(sizeof(Run) * board.rows * (board.columns / 2 + 1)));
    if (cells[click] == CLOSED_ZERO) stack[stacked++] = open_run(cells, click);
    cells[click] |= OPEN;
    while (stacked > 0) {
        Run run = stack[--stacked];
        for (int side = -board.stride; side <= board.stride; side += 2 * board.stride)
            for (int cell = run.first + side; cell <= run.last + side; cell++) {
                if (cells[cell] == CLOSED_ZERO) stack[stacked++] = open_run(cells, cell);
                cells[cell] |= OPEN;
            }
    }
    free(stack);
    return board;
}

/* ---- Print ---- */

static void print_board(const Board *board) {
    char line[sizeof "-1, " * (MAX_SIDE + 1)];
    for (int x = 0; x < board->rows; x++) {
        const unsigned char *row = board->cells + index_of(board, x, 0);
        char *end = line;
        for (int y = 0; y < board->columns; y++) {
            int value = shown_value(row[y]);
            if (value < 0) *end++ = '-';
            *end++ = (char)('0' + abs(value));
            *end++ = ',';
            *end++ = ' ';
        }
        fputs(x == 0 ? "[[" : "], [", stdout);
        fwrite(line, 1, end - line - strlen(", "), stdout);
    }
    fputs("]]\n", stdout);
    if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write the output");
}

int main(void) {
    Game game = read_game();
    Board board = play_click(&game);
    print_board(&board);
    free(board.cells);
    return 0;
}
