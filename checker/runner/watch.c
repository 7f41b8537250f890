/* Follows one run until it ends, passes a limit or is no longer wanted. */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MS = 5 };

static int signals; /* SIGCHLD, and the signals that tell the runner to stop */

/* The times that a sample needs from the one before. */
typedef struct {
    long long start_us, sampled_us, asleep_us;
} Clock;

static long long now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

void watch_init(void) {
    static const int caught[] = {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++) {
        sigaddset(&set, caught[i]);
        signal(caught[i], SIG_DFL); /* an ignored signal would stay ignored in the program */
    }
    sigprocmask(SIG_BLOCK, &set, NULL);
    signals = signalfd(-1, &set, SFD_CLOEXEC);
    if (signals < 0) die("catching signals");
}

static bool told_to_stop(void) {
    struct signalfd_siginfo info;
    return read(signals, &info, sizeof info) != sizeof info || info.ssi_signo != SIGCHLD;
}

/* Returns false if the runner is told to stop first. */
bool wait_for_request(void) {
    struct pollfd watched[] = {{signals, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    while (!watched[1].revents) {
        if (poll(watched, 2, -1) < 0 && errno != EINTR) die("waiting for the judge");
        if (watched[0].revents && told_to_stop()) return false;
    }
    return true;
}

/* The first half of the buffer keeps the start of stderr, where a compiler's first error is.
 * The second half keeps the end, where a crash is described. Returns what read returned. */
static ssize_t drain_errors(int errors, Result *result) {
    static char chunk[1 << 16];
    const size_t half = STDERR_KEPT / 2;
    ssize_t got = read(errors, chunk, sizeof chunk);
    if (got <= 0) return got;
    size_t room = STDERR_KEPT - result->errors_length;
    size_t fits = (size_t)got < room ? (size_t)got : room;
    size_t rest = got - fits < half ? got - fits : half;
    memcpy(result->errors + result->errors_length, chunk, fits);
    result->errors_length += fits;
    if (rest > 0) {
        memmove(result->errors + half, result->errors + half + rest, half - rest);
        memcpy(result->errors + STDERR_KEPT - rest, chunk + got - rest, rest);
    }
    return got;
}

/* The limits that can be checked both during a run and after it. */
static const char *limit_passed(const Policy *policy, const Job *job, const Result *result) {
    struct stat output;
    if (result->memory_kib > policy->memory_kib) return "memory";
    if (fstat(job->output, &output) == 0 && output.st_size > job->output_cap) return "output";
    if (result->cpu_us > policy->cpu_us) return "cpu";
    if (scratch_bytes(policy->scratch) > policy->disk_bytes) return "disk";
    return NULL;
}

/* Wall time counts only while the program runs or sleeps. Time spent in the queue for a CPU is
 * the machine's fault, and counts only toward the far larger give_up_us. */
static const char *sample(const Policy *policy, const Job *job, Clock *clock, Result *result) {
    Usage usage = measure_descendants(job->pid);
    long long now = now_us();
    if (!usage.awake) clock->asleep_us += now - clock->sampled_us;
    clock->sampled_us = now;
    result->cpu_us = usage.cpu_us;
    if (usage.memory_kib > result->memory_kib) result->memory_kib = usage.memory_kib;
    const char *passed = limit_passed(policy, job, result);
    if (passed) return passed;
    if (usage.threads > policy->threads) return "threads";
    if (usage.cpu_us + clock->asleep_us > policy->wall_us) return "wall";
    return now - clock->start_us > policy->give_up_us ? "wall" : NULL;
}

static bool has_ended(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == pid;
}

/* Runs the job and fills in the result. Returns false if the judge went away meanwhile. */
bool watch(const Policy *policy, Job *job, Result *result) {
    enum { SIGNALS, JUDGE, ERRORS, WATCHED };
    struct pollfd watched[] = {
        {signals, POLLIN, 0}, {STDIN_FILENO, 0, 0}, {job->errors[0], POLLIN, 0}};
    Clock clock = {now_us(), now_us(), 0};
    bool wanted = true;
    memset(result, 0, offsetof(Result, errors));
    launch(policy, job);
    while (wanted && !result->exceeded) {
        if (poll(watched, WATCHED, TICK_MS) < 0 && errno != EINTR) die("watching the program");
        if (watched[ERRORS].revents && drain_errors(job->errors[0], result) <= 0)
            watched[ERRORS].fd = -1;
        wanted = !watched[JUDGE].revents && !(watched[SIGNALS].revents && told_to_stop());
        if (watched[SIGNALS].revents && has_ended(job->pid)) break;
        if (now_us() - clock.sampled_us >= TICK_MS * 1000LL)
            result->exceeded = sample(policy, job, &clock, result);
    }
    result->wall_us = now_us() - clock.start_us;
    end_descendants(job->pid, result);
    if (watched[ERRORS].fd >= 0 && fcntl(job->errors[0], F_SETFL, O_NONBLOCK) == 0)
        while (drain_errors(job->errors[0], result) > 0) continue;
    if (!result->exceeded) result->exceeded = limit_passed(policy, job, result);
    return wanted;
}
