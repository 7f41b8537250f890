/* What the parts of the runner share. main.c has the theory of operation. */
#ifndef RUNNER_H
#define RUNNER_H

#include "system.h"

enum { STDERR_KEPT = 8192 };

/* Fixed for the life of the runner. */
typedef struct {
    char **command;
    const char *scratch; /* the folder to work in, or NULL for a command of the user's own */
    bool building;       /* a compiler: it may make folders, and its files are kept */
    bool may_fork;
    bool sandboxed;
    int rules; /* the sandbox's */
    long long cpu_us, wall_us, give_up_us, memory_kib, disk_bytes, threads;
} Policy;

/* One run of the command. */
typedef struct {
    pid_t pid;
    int input, output[2], errors[2]; /* a file and two pipes */
    long long output_cap;
} Job;

typedef struct {
    const char *exceeded; /* the name of the limit that was passed, or NULL */
    int status;           /* as wait gives it */
    long long cpu_us, wall_us, memory_kib;
    long long least_free_bytes;           /* on the scratch folder's disk, at any sample */
    long long output_bytes, errors_bytes; /* all that the program wrote, kept or not */
} Result;

/* main.c */
void die(const char *doing) __attribute__((noreturn));

/* streams.c */
void streams_init(void);
void open_pipe(int ends[2]);
bool receive_job(Job *job);
bool collect_output(const Job *job, Result *result);
bool collect_errors(const Job *job, Result *result);
bool send_result(const Job *job, const Result *result);
void close_job(const Job *job);

/* launch.c */
void launch_init(void);
void launch(const Policy *policy, Job *job);
void check_launch(const Result *result);
void end_descendants(pid_t leader, Result *result);

/* watch.c */
void watch_init(void);
bool watch(const Policy *policy, Job *job, Result *result);
bool wait_for_request(void);

/* scratch.c */
long long scratch_bytes(const char *scratch);
long long scratch_free_bytes(const char *scratch);
void scratch_empty(const char *scratch);

#endif
