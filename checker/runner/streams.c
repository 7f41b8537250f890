/* Moves bytes: a request into the program's stdin, and its stdout and stderr into the reply.
 *
 * Whatever may be large is kept in a file, never in the runner's own memory, because the peak of
 * that memory would count as the program's. */
#include "runner.h"

#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char chunk[1 << 16];
static char kept_errors[STDERR_KEPT];
static int kept_output; /* a file, which each run overwrites */

static long long least(long long a, long long b) { return a < b ? a : b; }

/* Returns a file that has no name: in memory if possible, and otherwise in TMPDIR. */
static int open_nameless_file(void) {
    int file = open_memory_file();
    if (file >= 0) return file;
    char path[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/stream-XXXXXX", folder && *folder ? folder : "/tmp");
    file = mkstemp(path);
    if (file < 0 || unlink(path) < 0 || fcntl(file, F_SETFD, FD_CLOEXEC) < 0) die(path);
    return file;
}

/* Copies the start of the chunk into a file. */
static void store_chunk(int file, long long length, long long offset) {
    for (ssize_t stored = 0, wrote; stored < length; stored += wrote) {
        wrote = pwrite(file, chunk + stored, length - stored, offset + stored);
        if (wrote < 0) die("storing the program's input or output in the temporary folder");
    }
}

void streams_init(void) { kept_output = open_nameless_file(); }

/* Makes a pipe that exec closes, and whose reader never waits. */
void open_pipe(int ends[2]) {
    if (pipe(ends) < 0 || fcntl(ends[0], F_SETFL, O_NONBLOCK) < 0 ||
        fcntl(ends[0], F_SETFD, FD_CLOEXEC) < 0 || fcntl(ends[1], F_SETFD, FD_CLOEXEC) < 0)
        die("making a pipe");
}

/* Fills the job from the next request. Returns false when the judge is done or gone. */
bool receive_job(Job *job) {
    int64_t header[2];
    if (read(STDIN_FILENO, header, sizeof header) != sizeof header) return false;
    job->output_cap = header[0];
    job->input = open_nameless_file();
    for (long long copied = 0, got; copied < header[1]; copied += got) {
        got = read(STDIN_FILENO, chunk, least(header[1] - copied, sizeof chunk));
        if (got <= 0) return false;
        store_chunk(job->input, got, copied);
    }
    open_pipe(job->output);
    open_pipe(job->errors);
    return true;
}

/* Takes a chunk of stdout, and keeps it up to the cap. Returns whether there was any. */
bool collect_output(const Job *job, Result *result) {
    ssize_t got = read(job->output[0], chunk, sizeof chunk);
    if (got <= 0) return false;
    long long room = job->output_cap - result->output_bytes;
    store_chunk(kept_output, least(got, room), result->output_bytes);
    result->output_bytes += got;
    return true;
}

/* Takes a chunk of stderr, and returns whether there was any.
 * The first half of the buffer keeps the start of stderr, where a compiler's first error is.
 * The second half keeps the end, where a crash is described. */
bool collect_errors(const Job *job, Result *result) {
    const long long half = STDERR_KEPT / 2;
    ssize_t got = read(job->errors[0], chunk, sizeof chunk);
    if (got <= 0) return false;
    long long used = least(result->errors_bytes, STDERR_KEPT);
    long long fits = least(got, STDERR_KEPT - used);
    long long rest = least(got - fits, half);
    memcpy(kept_errors + used, chunk, fits);
    memmove(kept_errors + half, kept_errors + half + rest, half - rest);
    memcpy(kept_errors + STDERR_KEPT - rest, chunk + got - rest, rest);
    result->errors_bytes += got;
    return true;
}

/* Writes the reply. Returns false if the judge is gone. */
bool send_result(const Job *job, const Result *result) {
    long long errors = least(result->errors_bytes, STDERR_KEPT);
    long long output = least(result->output_bytes, job->output_cap);
    printf("%s %d %lld %lld %lld %lld %lld %lld %lld\n", result->exceeded ? result->exceeded : "-",
           result->status, result->cpu_us, result->wall_us, result->memory_kib,
           result->least_free_bytes, result->errors_bytes - errors, errors, output);
    fwrite(kept_errors, 1, errors, stdout);
    for (long long sent = 0, got; sent < output; sent += got) {
        got = pread(kept_output, chunk, least(output - sent, sizeof chunk), sent);
        if (got <= 0) die("reading the program's output");
        if (fwrite(chunk, got, 1, stdout) != 1) return false;
    }
    return fflush(stdout) == 0;
}

void close_job(const Job *job) {
    close(job->input);
    for (int end = 0; end < 2; end++) {
        close(job->output[end]);
        close(job->errors[end]);
    }
}
