/* Runs deduce.c, and then writes what it used to standard error, as JSON. Unlike time, the counts
 * are the same on every run, so bench.attack can tell a board that is 1% harder. */
#include <stdlib.h>

static void *watched_realloc(void *memory, size_t bytes);

#define main deduce_main
#define realloc watched_realloc
#include "../solutions/deduce.c" /* NOLINT(bugprone-suspicious-include) */
#undef realloc
#undef main

enum { MOST_PULL = 20, PULL_STRIDE = 10 };

typedef struct {
    int width;     /* the most half-passed clues at any stage */
    double spread; /* the sum of 2^width over the stages, which shows smaller changes */
} Width;

static Sweep sweep;
static size_t most_blocks;

static void *watched_realloc(void *memory, size_t bytes) {
    if (sweep.blocks > most_blocks) most_blocks = sweep.blocks;
    return realloc(memory, bytes);
}

static Width measure_plan(const Puzzle *p, const Plan *plan) {
    Width result = {0, 0};
    for (int t = 0, width = 0; t < plan->order.size; t++) {
        const Cell *cell = &p->cells[plan->order.items[t]];
        for (int i = 0; i < cell->clue_count; i++)
            width += plan->digits[cell->clues[i]].stages[0] == t;
        if (width > result.width) result.width = width;
        result.spread += (double)(UINT64_C(1) << width);
        for (int i = 0; i < cell->clue_count; i++)
            width -= last_stage(&plan->digits[cell->clues[i]]) == t;
    }
    return result;
}

/* Measures the narrowest of ten plans for clue k's region. Marks the region's cells as seen. */
static Width measure_region(const Puzzle *p, int k, bool *seen) {
    static Plan plan;
    Width narrowest = {SLOTS + 1, TOO_WIDE};
    for (int axis = 0; axis < AXES; axis++)
        for (int pull = -MOST_PULL; pull <= MOST_PULL; pull += PULL_STRIDE) {
            if (!make_plan(p, &plan, k, axis, pull, TOO_WIDE)) continue;
            for (int t = 0; t < plan.order.size; t++) seen[plan.order.items[t]] = true;
            Width width = measure_plan(p, &plan);
            if (width.spread < narrowest.spread) narrowest = width;
        }
    return narrowest;
}

/* Measures the widest region that is left after the easy deductions. */
static Width measure_board(const Board *board) {
    static Puzzle p;
    static Search search;
    static bool seen[MAX_CELLS + 1];
    Width widest = {0, 0};
    build_puzzle(&p, board);
    start_search(&p, &search);
    for (int c = 1; c <= p.cell_count && widest.width <= SLOTS; c++) {
        if (seen[c] || p.cells[c].value != OPEN || p.cells[c].clue_count == 0) continue;
        Width width = measure_region(&p, p.cells[c].clues[0], seen);
        if (width.spread > widest.spread) widest = width;
    }
    return widest;
}

int main(void) {
    static Board board;
    static Puzzle puzzle;
    static Search search;
    read_board(&board);
    Width widest = measure_board(&board);
    solve(&puzzle, &search, &sweep, &board);
    print_board(&board);
    int swept = 0;
    for (int k = 0; k < puzzle.clue_count; k++) swept += search.clues[k].status == DROPPED;
    fprintf(stderr, "{\"search_steps\": %lld, \"plan_steps\": %lld, \"sweep_steps\": %lld, ",
            (long long)search.work, (long long)sweep.plan.work, (long long)sweep.work);
    fprintf(stderr, "\"swept_clues\": %d, \"store\": %d, \"blocks\": %zu, ", swept, search.capacity,
            most_blocks);
    fprintf(stderr, "\"width\": %d, \"spread\": %.0f}\n", widest.width, widest.spread);
    return 0;
}
