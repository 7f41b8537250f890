/* All that the runner takes from Linux beyond POSIX.
 *
 * Any piece may be missing: on another system, where posix.c stands in for them all, or on a
 * kernel that refuses it. Each function says how it reports that, and its caller does without.
 * Compile with -DPLAIN_POSIX to do without them on Linux too. */
#ifndef SYSTEM_H
#define SYSTEM_H

#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#if defined(__linux__) && !defined(PLAIN_POSIX)
#define USE_LINUX
#define EVERY_KIND_OF_CHILD __WALL /* for wait4: also one that clone made to end in silence */
#else
#define EVERY_KIND_OF_CHILD 0
#endif

enum { MAX_LISTED = 1024 };

typedef struct {
    int count;
    pid_t pids[MAX_LISTED];
} Processes;

/* What all of the runner's descendants use at one moment. */
typedef struct {
    long long cpu_us, memory_kib, threads;
    bool awake; /* some thread is running, or waiting for a CPU or the disk */
} Usage;

typedef enum { MAY_LIST, MAY_READ, MAY_WRITE, MAY_BUILD } Permission;

/* linux.c */
int open_memory_file(void); /* -1 if there are none */
bool adopt_orphans(void);   /* false if a process whose parent ends is lost to the runner */
pid_t start_child(int (*child_main)(void *), void *argument); /* returns as fork does */

/* proc.c: without /proc, these find no children and no usage */
void list_own_children(Processes *found);
Usage measure_descendants(pid_t leader);

/* landlock.c: these return -1 and set errno on failure */
int sandbox_create(void); /* returns an empty set of rules */
int sandbox_allow(int rules, const char *path, Permission permission);
int sandbox_close_files(int rules);

/* seccomp.c: likewise */
int sandbox_close_calls(bool may_fork);

#endif
