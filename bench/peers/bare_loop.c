/* The floor for any judge: fork, exec and wait, with no limits and no comparison.
 * Usage: bare_loop RUNS INPUT PROGRAM [ARG...]
 * Prints the median wall time in ms and the peak memory in KiB; exits 1 if a run fails. */
#define _DEFAULT_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_RUNS = 10000, GIVE_UP_SECONDS = 10 };

static double now_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e3 + (double)t.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

int main(int argc, char **argv) {
    static double wall[MAX_RUNS];
    int runs = argc > 3 ? atoi(argv[1]) : 0;
    long peak = 0;
    if (runs < 1 || runs > MAX_RUNS) return 2;
    for (int i = 0; i < runs; i++) {
        double start = now_ms();
        pid_t child = fork();
        if (child == 0) {
            if (dup2(open(argv[2], O_RDONLY), 0) < 0 || dup2(open("/dev/null", O_WRONLY), 1) < 0)
                _exit(127);
            alarm(GIVE_UP_SECONDS);
            execv(argv[3], argv + 3);
            _exit(127);
        }
        int status;
        struct rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) return 1;
        wall[i] = now_ms() - start;
        if (usage.ru_maxrss > peak) peak = usage.ru_maxrss;
    }
    qsort(wall, runs, sizeof *wall, ascending);
    printf("%.3f %ld\n", wall[runs / 2], peak);
    return 0;
}
