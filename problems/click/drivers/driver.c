/* Supplies what CodeSignal does, and calls the submitted function.
 * As on the site, what the function prints is not its answer, and a new array is not zeroed. */
#if !defined(_POSIX_C_SOURCE) && defined(__STRICT_ANSI__)
#define _POSIX_C_SOURCE 200809L /* NOLINT: for getline and fdopen under -std=c99 */
#endif
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Not from unistd.h, whose many names a submission may want for itself. */
int dup(int file);
int dup2(int file, int copy);

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define DEFINE_ARRAY(name, element)                                                                \
    typedef struct name {                                                                          \
        int size;                                                                                  \
        element *arr;                                                                              \
    } name;                                                                                        \
    name alloc_##name(int size) {                                                                  \
        return (name){size, malloc((size > 0 ? size : 1) * sizeof(element))};                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_ARRAY(arr_boolean, bool)
DEFINE_ARRAY(arr_arr_boolean, arr_boolean)
DEFINE_ARRAY(arr_integer, int)
DEFINE_ARRAY(arr_arr_integer, arr_integer)

arr_arr_integer solution(arr_arr_boolean field, int x, int y);

/* "true" is the only word of the input with a t, and "false" the only one with an f. */
static arr_boolean driver_read_row(const char *text) {
    int length = (int)strcspn(text, "]"), size = 0;
    arr_boolean row = alloc_arr_boolean(length / (int)strlen("true") + 1);
    for (int i = 0; i < length; i++)
        if (text[i] == 't' || text[i] == 'f') row.arr[size++] = text[i] == 't';
    row.size = size;
    return row;
}

int main(void) {
    static arr_arr_boolean field;
    char *line = NULL;
    size_t capacity = 0;
    int x, y, rows = 0;
    if (getline(&line, &capacity, stdin) < 0 || scanf("%d %d", &x, &y) != 2) return 2;
    for (char *at = line; (at = strchr(at + 1, '['));) rows++;
    field = alloc_arr_arr_boolean(rows);
    rows = 0;
    for (char *at = line; (at = strchr(at + 1, '['));) field.arr[rows++] = driver_read_row(at);

    FILE *answer = fdopen(dup(fileno(stdout)), "w");
    if (!answer || dup2(fileno(stderr), fileno(stdout)) < 0) return 2;
    arr_arr_integer shown = solution(field, x, y);
    fputs("[", answer);
    for (int row = 0; row < shown.size; row++) {
        fputs(row ? ", [" : "[", answer);
        for (int column = 0; column < shown.arr[row].size; column++)
            fprintf(answer, column ? ", %d" : "%d", shown.arr[row].arr[column]);
        fputs("]", answer);
    }
    fputs("]\n", answer);
    return fclose(answer);
}

/* Last, so that the submission's macros cannot reach the code above. */
#define minesweeperClick solution
#if __has_include("solution.c")
#include "solution.c" /* NOLINT(bugprone-suspicious-include) */
#endif
