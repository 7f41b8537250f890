/* The runner: starts a program, holds it to its limits and reports what it used.
 *
 * Theory of operation
 *
 * A process inherits the peak memory of the one that starts it, so programs must be started
 * by something much smaller than Python. The judge starts one runner for each program and
 * worker, and then sends it one request for each case:
 *
 *     request:  OUTPUT_CAP INPUT_LENGTH (two native 64-bit integers), then the input
 *     reply:    "EXCEEDED STATUS CPU_US WALL_US MEMORY_KIB STDERR_LENGTH STDOUT_LENGTH\n",
 *               then stderr and stdout
 *
 * The program's stdin and stdout are files in memory, so it cannot block on either, and their
 * names tell it nothing. The child sets its limits and enters the sandbox (launch.c), and the
 * runner samples it every few milliseconds until it ends or passes a limit (watch.c).
 *
 * The runner is a subreaper: whatever the program leaves behind becomes the runner's child,
 * even after leaving its process group, and is killed before the reply (processes.c). The
 * runner lives in a session of its own, and takes the end of its stdin as the end of the judge.
 * So it still cleans up when the judge is killed.
 *
 * A fault of the runner's own is a line on stderr and exit status 2, never a reply. */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

void die(const char *doing) {
    dprintf(STDERR_FILENO, "%s: %s\n", doing, strerror(errno));
    end_descendants(0, &(Result){0});
    _exit(2);
}

/* Exits with 0 if this kernel lets a process enter both halves of the sandbox. */
static void probe_sandbox(void) {
    int ruleset = landlock_create();
    if (ruleset < 0 || landlock_enter(ruleset) < 0) die("Landlock");
    if (seccomp_enter(false) < 0) die("seccomp");
    _exit(0);
}

static void allow(const Policy *policy, const char *path, Permission permission) {
    if (landlock_allow(policy->ruleset, path, permission) < 0 && errno != ENOENT && errno != EACCES)
        die(path);
}

/* -S, which turns the sandbox on, comes before the paths that it allows with -r and -l. */
static Policy parse_options(int argc, char **argv) {
    Policy policy = {0};
    for (int option; (option = getopt(argc, argv, "+PBSs:r:l:c:w:g:m:d:t:")) != -1;) {
        if (option == 'P') probe_sandbox();
        if (option == 'B') policy.building = true;
        if (option == 'S') policy.sandboxed = true;
        if (option == 'S' && (policy.ruleset = landlock_create()) < 0) die("Landlock");
        if (option == 's') policy.scratch = optarg;
        if (option == 'r') allow(&policy, optarg, MAY_READ);
        if (option == 'l') allow(&policy, optarg, MAY_LIST);
        if (option == 'c') policy.cpu_us = atoll(optarg);
        if (option == 'w') policy.wall_us = atoll(optarg);
        if (option == 'g') policy.give_up_us = atoll(optarg);
        if (option == 'm') policy.memory_kib = atoll(optarg);
        if (option == 'd') policy.disk_bytes = atoll(optarg);
        if (option == 't') policy.threads = atoll(optarg);
    }
    errno = EINVAL;
    if (!policy.scratch || optind == argc) die("reading the options");
    policy.command = argv + optind;
    if (policy.sandboxed) {
        allow(&policy, policy.scratch, policy.building ? MAY_BUILD : MAY_WRITE);
        allow(&policy, "/dev/null", MAY_WRITE);
    }
    return policy;
}

/* Fills the job from the next request. Returns false when the judge is done or gone. */
static bool read_request(Job *job) {
    int64_t header[2];
    if (!wait_for_request() || read(STDIN_FILENO, header, sizeof header) != sizeof header)
        return false;
    job->output_cap = header[0];
    job->input = memfd_create("stdin", MFD_CLOEXEC);
    job->output = memfd_create("stdout", MFD_CLOEXEC);
    if (job->input < 0 || job->output < 0 || pipe2(job->errors, O_CLOEXEC) < 0)
        die("making the program's streams");
    for (loff_t copied = 0; copied < header[1];)
        if (splice(STDIN_FILENO, NULL, job->input, &copied, header[1] - copied, 0) <= 0)
            return false;
    return true;
}

static bool write_reply(const Job *job, const Result *result) {
    struct stat output;
    if (fstat(job->output, &output) < 0) die("measuring the output");
    long long length = output.st_size < job->output_cap ? output.st_size : job->output_cap;
    printf("%s %d %lld %lld %lld %zu %lld\n", result->exceeded ? result->exceeded : "-",
           result->status, result->cpu_us, result->wall_us, result->memory_kib,
           result->errors_length, length);
    fwrite(result->errors, 1, result->errors_length, stdout);
    if (fflush(stdout) != 0) return false;
    for (off_t sent = 0; sent < length;)
        if (sendfile(STDOUT_FILENO, job->output, &sent, length - sent) <= 0) return false;
    return true;
}

int main(int argc, char **argv) {
    static Result result;
    Policy policy = parse_options(argc, argv);
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) < 0) die("becoming a subreaper");
    if (chdir(policy.scratch) < 0) die(policy.scratch);
    watch_init();
    bool wanted = true;
    for (Job job; wanted && read_request(&job);) {
        wanted = watch(&policy, &job, &result) && write_reply(&job, &result);
        close(job.input);
        close(job.output);
        close(job.errors[0]);
        if (!policy.building) scratch_empty(policy.scratch);
    }
    if (!policy.building) rmdir(policy.scratch);
    return 0;
}
