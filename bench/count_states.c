/* Runs plain/deduce.c, and prints on stderr, as JSON, how many states its sweep met. The Python
 * program has the same method, so it meets about as many. */
#include <stdio.h>
#include <stdlib.h>

static size_t allocated;

static void *counted_malloc(size_t bytes) {
    allocated += bytes;
    return malloc(bytes);
}

#define malloc counted_malloc
#define main plain_main
#include "../solutions/plain/deduce.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

int main(void) {
    int status = plain_main();
    /* Each pass asks for room for three times the states that it reads. */
    fprintf(stderr, "{\"states\": %zu}\n", allocated / (3 * sizeof(State)));
    return status;
}
