/* Stands in for Linux's pieces where there are none. system.h describes each function. */
#include "system.h"

#ifndef USE_LINUX

#include <errno.h>
#include <unistd.h>

static int missing(void) {
    errno = ENOSYS;
    return -1;
}

int open_memory_file(void) { return missing(); }

bool adopt_orphans(void) { return false; }

pid_t start_child(int (*child_main)(void *), void *argument) {
    pid_t child = fork();
    if (child == 0) _exit(child_main(argument));
    if (child > 0) setpgid(child, child); /* the child does so too, but may not have run yet */
    return child;
}

void list_own_children(Processes *found) { found->count = 0; }

Usage measure_descendants(pid_t leader) {
    (void)leader;
    return (Usage){0};
}

int sandbox_create(void) { return missing(); }

int sandbox_allow(int rules, const char *path, Permission permission) {
    (void)rules, (void)path, (void)permission;
    return missing();
}

int sandbox_close_files(int rules) {
    (void)rules;
    return missing();
}

int sandbox_close_calls(bool may_fork) {
    (void)may_fork;
    return missing();
}

#endif
