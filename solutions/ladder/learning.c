/* Minesweeper Deduction, rung 4 of the editorial's ladder: clause learning.
 *
 * Idea: ask of each cell whether it can be safe, and whether it can be a mine. A search
 *       answers: it guesses a cell, and follows what the clues then force. From each dead end
 *       it learns a rule, which keeps it out of that dead end in this question and in all
 *       later ones. This is conflict-driven clause learning, as in a SAT solver.
 * Cost: at most two searches for each cell. The problem is NP-hard, and a search can take
 *       exponential time, but a board from a real game has hardly any dead end. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_WIDTH = 30, MAX_HEIGHT = 16, CELLS = MAX_WIDTH * MAX_HEIGHT };

/* ---- Facts and rules ---- */

/* A fact is "this cell is safe" or "this cell is a mine", as one number. */
enum { SAFE, MINE, FACTS = 2 * CELLS, NO_FACT = -1 };

static int fact_that(int cell, int value) { return 2 * cell + value; }
static int cell_of(int fact) { return fact / 2; }
static int opposite(int fact) { return fact ^ 1; }

/* A rule says that at least `needed` of its facts hold. */
typedef struct {
    int needed, size, *facts;
} Rule;

/* Each fact has a list of the rules that it is in. */
typedef struct Entry {
    const Rule *rule;
    const struct Entry *next;
} Entry;

static const Entry *rules_with[FACTS];

static const Rule *add_rule(int needed, int size, const int *facts) {
    Rule *rule = (Rule *)malloc(sizeof *rule);
    rule->needed = needed;
    rule->size = size;
    rule->facts = (int *)malloc(size * sizeof *facts);
    for (int i = 0; i < size; i++) {
        Entry *entry = (Entry *)malloc(sizeof *entry);
        entry->rule = rule;
        entry->next = rules_with[facts[i]];
        rules_with[facts[i]] = entry;
        rule->facts[i] = facts[i];
    }
    return rule;
}

/* ---- The trail: the facts that hold for now, in the order in which they were set ---- */

static int trail[CELLS], trail_size;
static int followed; /* how many of them propagate() has dealt with */
static int level;    /* how many of them are guesses; a fact set at level 0 is proved */
static bool holds[FACTS];

static struct {
    bool near_clue;
    int level, last_value;
    const Rule *reason; /* the rule that forced it, or NULL for a guess */
    double activity;    /* high if it was blamed for recent dead ends */
} cells[CELLS];

static bool fails(int fact) { return holds[opposite(fact)]; }
static bool is_open(int fact) { return !holds[fact] && !fails(fact); }
static int level_of(int fact) { return cells[cell_of(fact)].level; }

static void set(int fact, const Rule *reason) {
    holds[fact] = true;
    trail[trail_size++] = fact;
    cells[cell_of(fact)].level = level;
    cells[cell_of(fact)].last_value = fact % 2;
    cells[cell_of(fact)].reason = reason;
}

/* Takes back the guesses above this level, and all that followed from them. */
static void go_back_to(int lower_level) {
    level = lower_level;
    while (trail_size > 0 && level_of(trail[trail_size - 1]) > level)
        holds[trail[--trail_size]] = false;
    if (followed > trail_size) followed = trail_size;
}

/* Sets the rule's open facts if it needs them all. Returns false if it can no longer be met. */
static bool apply(const Rule *rule) {
    int left = 0;
    for (int i = 0; i < rule->size; i++) left += !fails(rule->facts[i]);
    if (left != rule->needed) return left > rule->needed;
    for (int i = 0; i < rule->size; i++)
        if (is_open(rule->facts[i])) set(rule->facts[i], rule);
    return true;
}

/* Sets all that the rules force. Returns a broken rule at a dead end, or else NULL. */
static const Rule *propagate(void) {
    while (followed < trail_size)
        for (const Entry *entry = rules_with[opposite(trail[followed++])]; entry;
             entry = entry->next)
            if (!apply(entry->rule)) return entry->rule;
    return NULL;
}

/* ---- Solve ---- */

enum { RESTART_AFTER = 50 }; /* dead ends; a fresh start drops early guesses that lead nowhere */

/* Learns from a dead end. The facts that broke the rule are blamed. Walking back along the trail,
 * it replaces each blamed fact of this level by those that forced it, until one alone is left.
 * The new rule says that this culprit and the blamed facts of lower levels cannot all hold. The
 * search goes back to the highest of those levels, where the rule overturns the culprit. */
static void learn(const Rule *rule) {
    bool blamed[CELLS] = {false};
    int on_this_level = 0, culprit = trail_size;
    do {
        for (int i = 0; i < rule->size; i++) {
            int fact = rule->facts[i];
            if (!fails(fact) || level_of(fact) == 0 || blamed[cell_of(fact)]) continue;
            blamed[cell_of(fact)] = true;
            if (level_of(fact) == level) on_this_level++;
        }
        culprit--;
        while (!blamed[cell_of(trail[culprit])]) culprit--;
        rule = cells[cell_of(trail[culprit])].reason;
    } while (--on_this_level > 0);

    int learned[CELLS], size = 1; /* latest first */
    learned[0] = opposite(trail[culprit]);
    for (int i = culprit - 1; i >= 0; i--)
        if (blamed[cell_of(trail[i])]) learned[size++] = opposite(trail[i]);
    go_back_to(size > 1 ? level_of(learned[1]) : 0);
    apply(add_rule(1, size, learned));
    for (int cell = 0; cell < CELLS; cell++)
        cells[cell].activity = 0.9 * cells[cell].activity + (blamed[cell] ? 1 : 0);
}

/* Returns the fact that the most active open cell has its last value again, or NO_FACT. */
static int next_guess(void) {
    int best = NO_FACT;
    for (int cell = 0; cell < CELLS; cell++) {
        int fact = fact_that(cell, cells[cell].last_value);
        if (!cells[cell].near_clue || !is_open(fact)) continue;
        if (best == NO_FACT || cells[cell].activity > cells[cell_of(best)].activity) best = fact;
    }
    return best;
}

/* Returns whether some arrangement has the wanted fact. If so, that arrangement is on the trail.
 * If not, the opposite fact has been proved. */
static bool search(int wanted) {
    int dead_ends = 0;
    while (true) {
        const Rule *broken = propagate();
        if (broken) {
            if (level == 0) exit(1); /* no arrangement fits the clues */
            learn(broken);
            if (++dead_ends % RESTART_AFTER == 0) go_back_to(0);
            continue;
        }
        if (fails(wanted)) return false;
        int guess = holds[wanted] ? next_guess() : wanted;
        if (guess == NO_FACT) return true;
        level++;
        set(guess, NULL);
    }
}

/* Asks about each fact that no arrangement has shown yet. Afterwards, just the proved ones hold. */
static void solve(void) {
    bool seen[FACTS] = {false};
    for (int fact = 0; fact < FACTS; fact++) {
        if (!cells[cell_of(fact)].near_clue || seen[fact]) continue;
        if (search(fact))
            for (int i = 0; i < trail_size; i++) seen[trail[i]] = true;
        go_back_to(0);
    }
}

/* ---- Read and print ---- */

static int width, height;
static char board[MAX_HEIGHT][MAX_WIDTH + 1]; /* each row is a string */

/* Turns a clue into two rules. A 2 with five hidden neighbours says that at least two of them are
 * mines, and that at least three are safe. */
static void add_clue(int row, int column) {
    int mine_facts[8], safe_facts[8], hidden = 0, mines = board[row][column] - '0';
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++) {
            if (r < 0 || r >= height || c < 0 || c >= width || board[r][c] != '.') continue;
            cells[r * width + c].near_clue = true;
            mine_facts[hidden] = fact_that(r * width + c, MINE);
            safe_facts[hidden++] = fact_that(r * width + c, SAFE);
        }
    if (hidden == 0) return;
    apply(add_rule(mines, hidden, mine_facts));
    apply(add_rule(hidden - mines, hidden, safe_facts));
}

static bool read_board(void) {
    if (scanf("%d %d", &width, &height) != 2) return false;
    for (int row = 0; row < height; row++)
        if (scanf("%30s", board[row]) != 1) return false;
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            if (board[row][column] != '.') add_clue(row, column);
    return true;
}

static void print_board(void) {
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            if (holds[fact_that(row * width + column, MINE)]) board[row][column] = '*';
            if (holds[fact_that(row * width + column, SAFE)]) board[row][column] = ' ';
        }
        puts(board[row]);
    }
}

int main(void) {
    if (!read_board()) return 1;
    solve();
    print_board();
    return 0;
}
