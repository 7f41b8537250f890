/* Starts the program: streams, resource limits and sandbox, then exec. */
#include "runner.h"

#include <errno.h>
#include <linux/capability.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { OPEN_FILES = 256, CHILD_STACK_BYTES = 1 << 16 };

/* The child shares the runner's memory until exec, and leaves here the step that failed. */
typedef struct {
    const Policy *policy;
    const Job *job;
    const char *failed;
    int error;
} Launch;

/* Lowers a limit as far as `value`. A program may raise a limit again only if it is `soft`. */
static int limit(int resource, rlim_t value, bool soft) {
    struct rlimit limits;
    if (getrlimit(resource, &limits) < 0) return -1;
    limits.rlim_cur = value < limits.rlim_max ? value : limits.rlim_max;
    if (!soft) limits.rlim_max = limits.rlim_cur;
    return setrlimit(resource, &limits);
}

/* Address space is not limited: only memory that is touched counts. The limit on CPU time only
 * backs up the runner's own watch. One byte past the cap is what shows that output was lost. */
static int set_limits(const Policy *policy, const Job *job) {
    return limit(RLIMIT_STACK, (rlim_t)policy->memory_kib * 1024, true) |
           limit(RLIMIT_CPU, policy->cpu_us / 1000000 + 2, false) |
           limit(RLIMIT_FSIZE, job->output_cap + 1, false) |
           limit(RLIMIT_NOFILE, OPEN_FILES, false) | limit(RLIMIT_CORE, 0, false);
}

/* Root keeps only the right to reach a toolchain in someone's home. Landlock still applies. */
static int drop_capabilities(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct held[2];
    if (syscall(SYS_capget, &header, held) < 0) return -1;
    unsigned kept = held[0].permitted & CAP_TO_MASK(CAP_DAC_READ_SEARCH);
    struct __user_cap_data_struct wanted[2] = {{kept, kept, 0}, {0, 0, 0}};
    return (int)syscall(SYS_capset, &header, wanted);
}

/* Returns only on failure, with the name of the step. */
static const char *become_program(const Policy *policy, const Job *job) {
    sigset_t none;
    sigemptyset(&none);
    if (setpgid(0, 0) < 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) < 0 ||
        sigprocmask(SIG_SETMASK, &none, NULL) < 0)
        return "detaching the program";
    if (dup2(job->input, STDIN_FILENO) < 0 || dup2(job->output, STDOUT_FILENO) < 0 ||
        dup2(job->errors[1], STDERR_FILENO) < 0)
        return "connecting the program's streams";
    if (set_limits(policy, job) < 0) return "setting the limits";
    if (policy->sandboxed && (drop_capabilities() < 0 || landlock_enter(policy->ruleset) < 0 ||
                              seccomp_enter(policy->building) < 0))
        return "entering the sandbox";
    execv(policy->command[0], policy->command);
    return policy->command[0];
}

static int child_main(void *argument) {
    Launch *child = argument;
    child->failed = become_program(child->policy, child->job);
    child->error = errno;
    return 1;
}

/* Returns once the program has replaced the child. */
void launch(const Policy *policy, Job *job) {
    static char stack[CHILD_STACK_BYTES] __attribute__((aligned(16)));
    Launch child = {policy, job, NULL, 0};
    job->pid = clone(child_main, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &child);
    if (job->pid < 0) die("starting a process");
    errno = child.error;
    if (child.failed) die(child.failed);
    close(job->errors[1]);
}
