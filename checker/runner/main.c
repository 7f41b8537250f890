/* The runner: starts a program, holds it to its limits and reports what it used.
 *
 * Theory of operation
 *
 * A process inherits the peak memory of the one that starts it, so programs must be started
 * by something much smaller than Python. The judge starts one runner for each program and
 * worker, and then sends it one request for each case:
 *
 *     request:  OUTPUT_CAP INPUT_LENGTH (two native 64-bit integers), then the input
 *     reply:    "EXCEEDED STATUS CPU_US WALL_US MEMORY_KIB LEAST_FREE_BYTES
 *                STDERR_CUT STDERR_LENGTH STDOUT_LENGTH\n", then stderr and stdout
 *
 * The program's stdin is a file with no name, which it may measure and map. Its stdout and stderr
 * are pipes, which the runner empties (streams.c). The child sets its limits and enters the
 * sandbox (launch.c), and the runner samples it every few milliseconds until it ends or passes a
 * limit (watch.c).
 *
 * Whatever the program leaves behind is killed before the reply. The runner lives in a session of
 * its own, and takes the end of its stdin as the end of the judge. So it still cleans up when the
 * judge is killed.
 *
 * All of that is POSIX. system.h lists what Linux adds, such as the sandbox and the measuring of
 * a program while it runs.
 *
 * A fault of the runner's own is a line on stderr and exit status 2, never a reply. */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void die(const char *doing) {
    dprintf(STDERR_FILENO, "%s: %s\n", doing, strerror(errno));
    end_descendants(0, &(Result){0});
    _exit(2);
}

static int create_rules(void) {
    int rules = sandbox_create();
    if (rules < 0) die("Landlock");
    return rules;
}

static void allow(int rules, const char *path, Permission permission) {
    if (sandbox_allow(rules, path, permission) < 0 && errno != ENOENT && errno != EACCES) die(path);
}

/* Prints the pieces that this system lacks, and then tries the sandbox. Exits with 0 if a process
 * can enter it and still open these folders: some file systems lose Landlock's rules. */
static void probe(char **folders) {
    if (measure_descendants(getpid()).threads == 0) dprintf(STDOUT_FILENO, "measuring\n");
    if (!adopt_orphans()) dprintf(STDOUT_FILENO, "adopting\n");
    int rules = create_rules();
    for (char **folder = folders; *folder; folder++) allow(rules, *folder, MAY_LIST);
    if (sandbox_close_files(rules) < 0) die("Landlock");
    if (sandbox_close_calls(false) < 0) die("seccomp");
    for (char **folder = folders; *folder; folder++) {
        if (open(*folder, O_RDONLY) >= 0 || errno != EACCES) continue;
        dprintf(STDERR_FILENO, "Landlock does not work on the disk of ");
        die(*folder);
    }
    _exit(0);
}

/* -S, which turns the sandbox on, comes before the paths that it allows with -r and -l. */
static Policy parse_options(int argc, char **argv) {
    Policy policy = {0};
    for (int option; (option = getopt(argc, argv, "PBFSs:r:l:c:w:g:m:d:t:")) != -1;) {
        if (option == 'P') probe(argv + optind);
        if (option == 'B') policy.building = true;
        if (option == 'F') policy.may_fork = true;
        if (option == 'S') policy.sandboxed = true;
        if (option == 'S') policy.rules = create_rules();
        if (option == 's') policy.scratch = optarg;
        if (option == 'r') allow(policy.rules, optarg, MAY_READ);
        if (option == 'l') allow(policy.rules, optarg, MAY_LIST);
        if (option == 'c') policy.cpu_us = atoll(optarg);
        if (option == 'w') policy.wall_us = atoll(optarg);
        if (option == 'g') policy.give_up_us = atoll(optarg);
        if (option == 'm') policy.memory_kib = atoll(optarg);
        if (option == 'd') policy.disk_bytes = atoll(optarg);
        if (option == 't') policy.threads = atoll(optarg);
    }
    errno = EINVAL;
    if (optind == argc || (policy.sandboxed && !policy.scratch)) die("reading the options");
    policy.command = argv + optind;
    if (policy.sandboxed) {
        allow(policy.rules, policy.scratch, policy.building ? MAY_BUILD : MAY_WRITE);
        allow(policy.rules, "/dev/null", MAY_WRITE);
    }
    return policy;
}

int main(int argc, char **argv) {
    Policy policy = parse_options(argc, argv);
    bool scratch_is_temporary = policy.scratch && !policy.building;
    if (policy.scratch && chdir(policy.scratch) < 0) die(policy.scratch);
    adopt_orphans();
    watch_init();
    streams_init();
    launch_init();
    bool wanted = true;
    for (Job job; wanted && wait_for_request() && receive_job(&job);) {
        Result result;
        wanted = watch(&policy, &job, &result) && send_result(&job, &result);
        close_job(&job);
        if (scratch_is_temporary) scratch_empty(policy.scratch);
    }
    if (scratch_is_temporary) rmdir(policy.scratch);
    return 0;
}
