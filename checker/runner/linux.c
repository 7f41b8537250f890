/* Linux's ways to keep a file in memory, to adopt orphans and to start a process quickly. */
#include "system.h"

#ifdef USE_LINUX

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MEMFD_CLOSE_ON_EXEC = 1, CHILD_STACK_BYTES = 1 << 16 };

typedef struct {
    int (*main)(void *);
    void *argument;
} Child;

int open_memory_file(void) { return (int)syscall(SYS_memfd_create, "stream", MEMFD_CLOSE_ON_EXEC); }

bool adopt_orphans(void) { return prctl(PR_SET_CHILD_SUBREAPER, 1) == 0; }

static int run_child(void *argument) {
    const Child *child = argument;
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* so that it ends even if the runner is killed */
    return child->main(child->argument);
}

/* The child borrows the runner's memory until it calls exec, which is quicker than a copy. */
pid_t start_child(int (*child_main)(void *), void *argument) {
    static char stack[CHILD_STACK_BYTES] __attribute__((aligned(16)));
    Child child = {child_main, argument};
    return clone(run_child, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &child);
}

#endif
