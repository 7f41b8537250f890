/* Follows one run until it ends, passes a limit or is no longer wanted. */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MS = 5, MOST_CHUNKS_IN_A_PIPE = 64 };

static int signals[2]; /* a pipe that carries each signal's number, so that poll can wait for one */

/* The times that a sample needs from the one before. */
typedef struct {
    long long start_us, sampled_us, asleep_us;
} Clock;

static long long now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static void on_signal(int number) {
    int saved = errno;
    if (write(signals[1], &(char){(char)number}, 1) < 0) errno = saved;
}

/* Catches the signals that the runner needs. It undoes whatever was ignored or blocked when the
 * judge started, since the program would inherit that. */
void watch_init(void) {
    static const int caught[] = {SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    open_pipe(signals);
    fcntl(signals[1], F_SETFL, O_NONBLOCK);
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++) sigaction(caught[i], &action, NULL);
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
}

/* Takes one signal from the pipe. Any but a child's tells the runner to stop. */
static bool told_to_stop(void) {
    char number;
    return read(signals[0], &number, 1) == 1 && number != SIGCHLD;
}

static void wait_for_any(struct pollfd *watched, int count, int timeout_ms) {
    while (poll(watched, count, timeout_ms) < 0)
        if (errno != EINTR) die("waiting");
}

/* Returns false if the runner is told to stop first. */
bool wait_for_request(void) {
    struct pollfd watched[] = {{signals[0], POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
    while (!watched[1].revents) {
        wait_for_any(watched, 2, -1);
        if (watched[0].revents && told_to_stop()) return false;
    }
    return true;
}

/* Returns the name of a limit that is passed, of those that can be checked after a run too. */
static const char *limit_passed(const Policy *policy, const Job *job, const Result *result) {
    if (result->memory_kib > policy->memory_kib) return "memory";
    if (result->output_bytes > job->output_cap) return "output";
    if (result->cpu_us > policy->cpu_us) return "cpu";
    if (policy->scratch && scratch_bytes(policy->scratch) > policy->disk_bytes) return "disk";
    return NULL;
}

/* A disk that was full may have room again by the time that the judge looks at it. */
static void note_free_space(const Policy *policy, Result *result) {
    long long free_bytes = policy->scratch ? scratch_free_bytes(policy->scratch) : LLONG_MAX;
    if (free_bytes < result->least_free_bytes) result->least_free_bytes = free_bytes;
}

/* Measures the running program, and returns the name of a limit that it has passed.
 * Wall time counts only while the program runs or sleeps. Time spent in the queue for a CPU is
 * the machine's fault, and counts only toward the far larger give_up_us. A program that cannot
 * be measured seems asleep, so all of its time counts. */
static const char *sample(const Policy *policy, const Job *job, Clock *clock, Result *result) {
    Usage usage = measure_descendants(job->pid);
    long long now = now_us();
    if (!usage.awake) clock->asleep_us += now - clock->sampled_us;
    clock->sampled_us = now;
    result->cpu_us = usage.cpu_us;
    if (usage.memory_kib > result->memory_kib) result->memory_kib = usage.memory_kib;
    note_free_space(policy, result);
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

/* Ends what is left of the run, and completes the result with the exact figures. */
static void conclude(const Policy *policy, const Job *job, Result *result) {
    end_descendants(job->pid, result);
    check_launch(result);
    for (int i = 0; i < MOST_CHUNKS_IN_A_PIPE && collect_output(job, result); i++) continue;
    for (int i = 0; i < MOST_CHUNKS_IN_A_PIPE && collect_errors(job, result); i++) continue;
    note_free_space(policy, result);
    const char *passed = limit_passed(policy, job, result);
    if (passed) result->exceeded = passed;
}

/* Runs the job and fills in the result. Returns false if the judge went away meanwhile.
 * The judge sends nothing during a run, so its pipe becomes readable only by being closed. */
bool watch(const Policy *policy, Job *job, Result *result) {
    enum { SIGNALS, JUDGE, OUTPUT, ERRORS, WATCHED };
    struct pollfd watched[] = {{signals[0], POLLIN, 0},
                               {STDIN_FILENO, POLLIN, 0},
                               {job->output[0], POLLIN, 0},
                               {job->errors[0], POLLIN, 0}};
    Clock clock = {now_us(), now_us(), 0};
    bool wanted = true;
    *result = (Result){.least_free_bytes = LLONG_MAX};
    launch(policy, job);
    while (wanted && !result->exceeded) {
        wait_for_any(watched, WATCHED, TICK_MS);
        if (watched[OUTPUT].revents) collect_output(job, result);
        if (watched[ERRORS].revents) collect_errors(job, result);
        wanted = !watched[JUDGE].revents && !(watched[SIGNALS].revents && told_to_stop());
        if (watched[SIGNALS].revents && has_ended(job->pid)) break;
        if (now_us() - clock.sampled_us >= TICK_MS * 1000LL)
            result->exceeded = sample(policy, job, &clock, result);
    }
    result->wall_us = now_us() - clock.start_us;
    conclude(policy, job, result);
    return wanted;
}
