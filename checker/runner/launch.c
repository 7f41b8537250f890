/* Starts the program with its streams, limits and sandbox, and ends all that it started. */
#include "runner.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OPEN_FILES = 256, SPARE_STACK_KIB = 2048 };

#ifdef __APPLE__
enum { MAXRSS_UNITS_PER_KIB = 1024 };
#else
enum { MAXRSS_UNITS_PER_KIB = 1 };
#endif

typedef struct {
    const Policy *policy;
    const Job *job;
} Launch;

/* Why a child could not become the program. The text is at the same address in the runner. */
typedef struct {
    const char *step;
    int error;
} Failure;

static int failures[2]; /* a pipe from the child, which the program does not inherit */

void launch_init(void) { open_pipe(failures); }

/* Sets a limit as near to `value` as is allowed. A program may raise it only if it is `soft`. */
static int limit(int resource, rlim_t value, bool soft) {
    struct rlimit limits;
    if (getrlimit(resource, &limits) < 0) return -1;
    limits.rlim_cur = value < limits.rlim_max ? value : limits.rlim_max;
    if (!soft) limits.rlim_max = limits.rlim_cur;
    return setrlimit(resource, &limits);
}

/* Address space is not limited: only memory that is touched counts. The limit on CPU time only
 * backs up the runner's own watch. Files are not limited for a command of the user's own, which
 * may well compile something. The stack may pass the memory limit by a little, so that an
 * overflow is measured as too much memory. */
static bool set_limits(const Policy *policy, const Job *job) {
    if (limit(RLIMIT_STACK, (rlim_t)(policy->memory_kib + SPARE_STACK_KIB) * 1024, true) < 0 ||
        limit(RLIMIT_CPU, policy->wall_us / 1000000 + 2, false) < 0 ||
        limit(RLIMIT_CORE, 0, false) < 0)
        return false;
    if (!policy->scratch) return true;
    return limit(RLIMIT_FSIZE, job->output_cap + 1, false) == 0 &&
           limit(RLIMIT_NOFILE, OPEN_FILES, false) == 0;
}

/* Returns only on failure, with the name of the step. */
static const char *become_program(const Policy *policy, const Job *job) {
    if (setpgid(0, 0) < 0 && getpgrp() != getpid()) return "detaching the program";
    if (dup2(job->input, STDIN_FILENO) < 0 || dup2(job->output[1], STDOUT_FILENO) < 0 ||
        dup2(job->errors[1], STDERR_FILENO) < 0)
        return "connecting the program's streams";
    if (!set_limits(policy, job)) return "setting the limits";
    if (policy->sandboxed &&
        (sandbox_close_files(policy->rules) < 0 || sandbox_close_calls(policy->may_fork) < 0))
        return "entering the sandbox";
    execvp(policy->command[0], policy->command);
    return policy->command[0];
}

static int child_main(void *argument) {
    const Launch *child = argument;
    Failure failure = {0};
    failure.step = become_program(child->policy, child->job);
    failure.error = errno;
    while (write(failures[1], &failure, sizeof failure) < 0 && errno == EINTR) continue;
    return 1;
}

void launch(const Policy *policy, Job *job) {
    job->pid = start_child(child_main, &(Launch){policy, job});
    if (job->pid < 0) die("starting a process");
}

/* Dies if the run that has just ended never got as far as the program. */
void check_launch(const Result *result) {
    Failure failure;
    if (result->status == 0 || read(failures[0], &failure, sizeof failure) != sizeof failure)
        return;
    errno = failure.error;
    die(failure.step);
}

static long long microseconds(struct timeval time) {
    return time.tv_sec * 1000000LL + time.tv_usec;
}

/* Collects one child into the result. Returns what wait4 returned. */
static pid_t reap(pid_t pid, int options, int *status, Result *result) {
    struct rusage usage;
    pid_t reaped = wait4(pid, status, options | EVERY_KIND_OF_CHILD, &usage);
    if (reaped <= 0) return reaped;
    long long peak_kib = usage.ru_maxrss / MAXRSS_UNITS_PER_KIB;
    result->cpu_us += microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    if (peak_kib > result->memory_kib) result->memory_kib = peak_kib;
    return reaped;
}

/* Kills and collects everything, and records the leader's status and the exact CPU time.
 * Where the runner adopts orphans, each death hands it that process's children, so the loop
 * reaches even those that left the leader's group.
 * Only children not yet collected are signalled, so no id can belong to a stranger. */
void end_descendants(pid_t leader, Result *result) {
    result->cpu_us = 0;
    if (leader > 0) {
        kill(-leader, SIGKILL);
        kill(leader, SIGKILL);
        reap(leader, 0, &result->status, result);
    }
    while (reap(-1, WNOHANG, NULL, result) >= 0) {
        Processes found;
        list_own_children(&found);
        if (found.count == 0) break;
        for (int i = 0; i < found.count; i++) kill(found.pids[i], SIGKILL);
        for (int i = 0; i < found.count; i++) reap(found.pids[i], 0, NULL, result);
    }
}
