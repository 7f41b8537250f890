/* Minesweeper Deduction (Baekjoon 7624).
 *
 * Problem: given a board of clues (0-8) and hidden cells ('.'), put '*' on each cell that is a
 *          mine in every arrangement that fits the clues, and ' ' on each that is a mine in none.
 * Idea:    first settle what one or two clues tell. Then sweep over the other cells, and try both
 *          values of each. The cells ahead need to know only how many mines each half-passed clue
 *          has been given, so all the arrangements that agree on that go on as one state. This is
 *          dynamic programming. Two fronts start at opposite ends of the board, and meet.
 * Cost:    O(cells * 5^k) time, where k clues are half-passed at once. The direction of the sweep
 *          is chosen to keep that low. */
#include <float.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A place on the board is row * width + column. A hidden cell is open until it is settled.
 * NO_CLUE is a place past the board, which stands for a clue with no cells and no mines. */
enum { CELLS = 30 * 16, NO_CLUE = CELLS };
enum { SAFE, MINE }; /* a cell's value, which is also how many mines it holds */

typedef struct {
    int size, items[8];
} List;

static int width, height;
static char board[CELLS + 1]; /* row after row */
static List links[CELLS + 1]; /* for a clue, its open cells; for an open cell, its clues */
static int need[CELLS + 1];   /* for a clue, how many of its open cells are mines */

static int min(int a, int b) { return a < b ? a : b; }
static bool is_clue(int place) { return board[place] >= '0' && board[place] <= '8'; }

static bool read_board(void) {
    if (scanf("%d %d", &width, &height) != 2) return false;
    for (int row = 0; row < height; row++)
        if (scanf("%30s", &board[row * width]) != 1) return false;
    for (int a = 0; a < width * height; a++) {
        if (is_clue(a)) need[a] = board[a] - '0';
        for (int b = 0; b < width * height; b++) {
            bool touch = abs(a / width - b / width) <= 1 && abs(a % width - b % width) <= 1;
            if (touch && is_clue(a) != is_clue(b)) links[a].items[links[a].size++] = b;
        }
    }
    return true;
}

/* ---- The pair rule ---- */

/* Returns a copy of the list, less the unwanted items. */
static List without(List list, List unwanted) {
    for (int i = 0; i < unwanted.size; i++)
        for (int j = 0; j < list.size; j++)
            if (list.items[j] == unwanted.items[i]) list.items[j] = list.items[--list.size];
    return list;
}

/* Writes the value into these cells, and takes them from their clues. */
static void settle(List cells, int value) {
    for (int i = 0; i < cells.size; i++) {
        int cell = cells.items[i];
        board[cell] = value == MINE ? '*' : ' ';
        for (int j = 0; j < links[cell].size; j++) {
            int clue = links[cell].items[j];
            links[clue] = without(links[clue], cells);
            need[clue] -= value;
        }
    }
}

/* If clue a needs n more mines than clue b, and has just n cells that b lacks, then those are
 * mines, and the cells that only b has are safe. Returns whether that settles any. */
static bool apply_pair_rule(int a, int b) {
    List only_a = without(links[a], links[b]), only_b = without(links[b], links[a]);
    if (need[a] - need[b] != only_a.size) return false;
    settle(only_a, MINE);
    settle(only_b, SAFE);
    return only_a.size + only_b.size > 0;
}

/* Pairs each clue with those that share a cell. Pairing it with NO_CLUE gives the rules for one
 * clue: if it needs all its cells they are mines, and if it needs none they are safe. */
static bool try_all_pairs(void) {
    bool progress = false;
    for (int a = 0; a < CELLS; a++) {
        if (!is_clue(a)) continue;
        progress |= apply_pair_rule(a, NO_CLUE) || apply_pair_rule(NO_CLUE, a);
        for (int i = 0; i < links[a].size; i++) {
            List others = links[links[a].items[i]];
            for (int j = 0; j < others.size; j++) progress |= apply_pair_rule(a, others.items[j]);
        }
    }
    return progress;
}

/* ---- The plan: the order in which the sweep passes the open cells ---- */

/* A clue is half-passed from its first cell in the order to its last. Only then does a state need
 * a slot for it, so clues whose turns are far apart can use the same slot. */
enum { SLOTS = 40 }; /* enough for any sweep from left to right */

typedef struct {
    int size, cells[CELLS];
    int turn[CELLS]; /* for a clue, how many come before it; a state has it in slot turn % SLOTS */
} Plan;

typedef struct {
    int distance, clue; /* how far the clue lies in the sweep's direction */
} Stop;

static int by_distance(const void *a, const void *b) {
    const Stop *first = (const Stop *)a, *second = (const Stop *)b;
    if (first->distance != second->distance) return first->distance - second->distance;
    return first->clue - second->clue;
}

/* Takes the clues in the direction (right, down), and for each those of its cells that are new. */
static Plan plan_towards(int right, int down) {
    Stop stops[CELLS];
    int count = 0;
    for (int place = 0; place < CELLS; place++) {
        Stop stop = {right * (place % width) + down * (place / width), place};
        if (is_clue(place) && links[place].size > 0) stops[count++] = stop;
    }
    qsort(stops, count, sizeof *stops, by_distance);
    Plan plan = {0, {0}, {0}};
    bool taken[CELLS] = {false};
    for (int turn = 0; turn < count; turn++) {
        int clue = stops[turn].clue;
        plan.turn[clue] = turn;
        for (int i = 0; i < links[clue].size; i++) {
            int cell = links[clue].items[i];
            if (!taken[cell]) plan.cells[plan.size++] = cell;
            taken[cell] = true;
        }
    }
    return plan;
}

/* Returns how many different numbers of mines a clue can have among so many of its cells. */
static int choices(int clue, int passed) {
    int size = links[clue].size;
    return 1 + min(min(need[clue], size - need[clue]), min(passed, size - passed));
}

/* Returns the most states that the sweep can meet, or DBL_MAX if it could run out of slots. */
static double cost(Plan plan) {
    int passed[CELLS] = {0};
    double states = 1, total = 0;
    for (int i = 0; i < plan.size; i++) {
        List clues = links[plan.cells[i]];
        for (int j = 0; j < clues.size; j++) {
            int clue = clues.items[j];
            for (int k = 0; k < clues.size; k++)
                if (plan.turn[clue] - plan.turn[clues.items[k]] >= SLOTS) return DBL_MAX;
            states /= choices(clue, passed[clue]);
            states *= choices(clue, ++passed[clue]);
        }
        total += states;
    }
    return total;
}

static Plan cheapest_plan(void) {
    Plan best = plan_towards(1, 0);
    for (int right = -2; right <= 2; right++)
        for (int down = -2; down <= 2; down++) {
            Plan plan = plan_towards(right, down);
            if (cost(plan) < cost(best)) best = plan;
        }
    return best;
}

/* ---- The sweep ---- */

/* A state stands for all the arrangements of the passed cells that give each half-passed clue the
 * same number of mines. What fits one of them from here on fits them all. So the state need only
 * remember which values each passed cell has among them: a set of cells for each value. */
enum { WORDS = CELLS / 64 + 1 }; /* of a set, which has one bit for each cell */

typedef struct {
    unsigned char given[SLOTS]; /* how many mines each half-passed clue has been given */
    uint64_t seen[2][WORDS];    /* for each value, the cells that can have it on the way here */
} State;

typedef struct {
    int size, ahead[CELLS]; /* for a clue, how many of its cells are not yet passed */
    State *states;          /* sorted by `given` */
} Front;

static Plan chosen;

static int slot(int clue) { return chosen.turn[clue] % SLOTS; }
static void add(uint64_t *set, int cell) { set[cell / 64] |= UINT64_C(1) << (cell % 64); }
static bool has(const uint64_t *set, int cell) { return (set[cell / 64] >> (cell % 64)) & 1; }

static int by_given(const void *a, const void *b) {
    return memcmp(((const State *)a)->given, ((const State *)b)->given, SLOTS);
}

static void unite(State *into, const State *from) {
    for (int value = SAFE; value <= MINE; value++)
        for (int i = 0; i < WORDS; i++) into->seen[value][i] |= from->seen[value][i];
}

/* Gives the cell this value in each state, and keeps in `kept` those in which its clues can still
 * be met. Returns how many they are. All states change alike, so they stay in order. */
static int try_value(const Front *front, int cell, int value, State *kept) {
    int count = 0;
    for (int s = 0; s < front->size; s++) {
        State *state = &kept[count];
        *state = front->states[s];
        bool fits = true;
        for (int i = 0; i < links[cell].size; i++) {
            int clue = links[cell].items[i], given = state->given[slot(clue)] + value;
            fits &= given <= need[clue] && given + front->ahead[clue] >= need[clue];
            state->given[slot(clue)] = front->ahead[clue] > 0 ? given : 0; /* 0 frees the slot */
        }
        add(state->seen[value], cell);
        if (fits) count++;
    }
    return count;
}

/* Moves the front past a cell. Equal states are found by merging two lists, as in merge sort. */
static void pass(Front *front, int cell) {
    for (int i = 0; i < links[cell].size; i++) front->ahead[links[cell].items[i]]--;
    State *safe = front->states, *mine = (State *)malloc(sizeof(State) * front->size);
    int mines = try_value(front, cell, MINE, mine), safes = try_value(front, cell, SAFE, safe);
    front->states = (State *)malloc(2 * sizeof(State) * front->size);
    front->size = 0;
    for (int s = 0, m = 0; s < safes || m < mines; front->size++) {
        /* Below 0 the safe list comes first, above 0 the other, and at 0 they have one state. */
        int order = s == safes ? 1 : m == mines ? -1 : by_given(&safe[s], &mine[m]);
        front->states[front->size] = order <= 0 ? safe[s++] : mine[m++];
        if (order == 0) unite(&front->states[front->size], &mine[m++]);
    }
    free(safe);
    free(mine);
}

/* Unites the pairs of states, one from each front, that together give each clue what it needs. */
static State meet(const Front *first, const Front *second) {
    State all = {{0}, {{0}}}, wanted = all;
    unsigned char total[SLOTS] = {0};
    for (int clue = 0; clue < CELLS; clue++)
        if (first->ahead[clue] && second->ahead[clue]) total[slot(clue)] = need[clue];
    for (const State *a = first->states; a < first->states + first->size; a++) {
        for (int i = 0; i < SLOTS; i++) wanted.given[i] = total[i] - a->given[i];
        const void *b = bsearch(&wanted, second->states, second->size, sizeof wanted, by_given);
        if (!b) continue;
        unite(&all, a);
        unite(&all, (const State *)b);
    }
    return all;
}

/* Always moves the front with fewer states, as a board can be far harder from one end. */
static void sweep(void) {
    static Front fronts[2];
    for (int f = 0; f < 2; f++) {
        fronts[f].size = 1;
        fronts[f].states = (State *)calloc(1, sizeof(State));
        for (int p = 0; p < CELLS; p++) fronts[f].ahead[p] = is_clue(p) ? links[p].size : 0;
    }
    for (int low = 0, high = chosen.size; low < high;) {
        if (fronts[0].size <= fronts[1].size)
            pass(&fronts[0], chosen.cells[low++]);
        else
            pass(&fronts[1], chosen.cells[--high]);
    }
    State all = meet(&fronts[0], &fronts[1]);
    for (int i = 0; i < chosen.size; i++) {
        int cell = chosen.cells[i];
        if (!has(all.seen[SAFE], cell)) board[cell] = '*';
        if (!has(all.seen[MINE], cell)) board[cell] = ' ';
    }
}

int main(void) {
    if (!read_board()) return 1;
    while (try_all_pairs()) continue;
    chosen = cheapest_plan();
    sweep();
    for (int row = 0; row < height; row++) printf("%.*s\n", width, &board[row * width]);
    return 0;
}
