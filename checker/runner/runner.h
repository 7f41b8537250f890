/* What the parts of the runner share. main.c has the theory of operation. */
#ifndef RUNNER_H
#define RUNNER_H

#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { STDERR_KEPT = 8192 };

/* Fixed for the life of the runner. */
typedef struct {
    char **command;
    const char *scratch;
    bool building; /* a compiler: it may fork and make folders, and its files are kept */
    bool sandboxed;
    int ruleset; /* Landlock's, when sandboxed */
    long long cpu_us, wall_us, give_up_us, memory_kib, disk_bytes, threads;
} Policy;

/* One run of the command. */
typedef struct {
    pid_t pid;
    int input, output, errors[2];
    long long output_cap;
} Job;

typedef struct {
    const char *exceeded; /* the name of the limit that was passed, or NULL */
    int status;           /* as wait gives it */
    long long cpu_us, wall_us, memory_kib;
    size_t errors_length;
    char errors[STDERR_KEPT]; /* the start and the end of stderr */
} Result;

/* What all of the runner's descendants use at one moment. */
typedef struct {
    long long cpu_us, memory_kib, threads;
    bool awake; /* some thread is running, or waiting for a CPU or the disk */
} Usage;

/* main.c */
void die(const char *doing) __attribute__((noreturn));

/* launch.c */
void launch(const Policy *policy, Job *job);

/* watch.c */
void watch_init(void);
bool watch(const Policy *policy, Job *job, Result *result);
bool wait_for_request(void);

/* processes.c */
Usage measure_descendants(pid_t leader);
void end_descendants(pid_t leader, Result *result);

/* scratch.c */
long long scratch_bytes(const char *scratch);
void scratch_empty(const char *scratch);

/* landlock.c: each returns -1 and sets errno on failure, as does seccomp.c */
typedef enum { MAY_LIST, MAY_READ, MAY_WRITE, MAY_BUILD } Permission;
int landlock_create(void);
int landlock_allow(int ruleset, const char *path, Permission permission);
int landlock_enter(int ruleset);

/* seccomp.c */
int seccomp_enter(bool may_fork);

#endif
