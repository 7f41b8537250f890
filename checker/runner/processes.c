/* Finds the runner's descendants through /proc, to measure them and to end them. */
#include "runner.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_LISTED = 1024, PATH_BYTES = 64 };

typedef struct {
    int count;
    pid_t pids[MAX_LISTED];
} Processes;

/* The fields of a stat file that matter here. proc(5) describes them. */
typedef struct {
    char state;
    long long ticks, threads, pages;
} Stat;

/* Leaves the text empty if the process has gone. */
static void read_text(const char *path, char *text, size_t size) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = file < 0 ? 0 : read(file, text, size - 1);
    text[got < 0 ? 0 : got] = '\0';
    if (file >= 0) close(file);
}

static Stat read_stat(const char *path) {
    char text[1024];
    long long user, system, children_user, children_system;
    Stat stat = {0};
    read_text(path, text, sizeof text);
    const char *fields = strrchr(text, ')'); /* the name before it may hold anything */
    if (fields && sscanf(fields,
                         ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lld %lld %lld %lld"
                         " %*s %*s %lld %*s %*s %*s %lld",
                         &stat.state, &user, &system, &children_user, &children_system,
                         &stat.threads, &stat.pages) == 7)
        stat.ticks = user + system + children_user + children_system;
    return stat;
}

static void list_children(pid_t process, pid_t thread, Processes *found) {
    char path[PATH_BYTES], text[4096], *end;
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", process, thread);
    read_text(path, text, sizeof text);
    for (char *at = text; found->count < MAX_LISTED; at = end) {
        pid_t child = (pid_t)strtol(at, &end, 10);
        if (child <= 0 || *end != ' ') break; /* without its space, the number was cut short */
        found->pids[found->count++] = child;
    }
}

/* Memory is read from every thread, since the main thread reports none once it has ended. */
static void measure_process(pid_t process, Usage *usage, Processes *found) {
    char path[PATH_BYTES];
    long long pages = 0;
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    Stat whole = read_stat(path);
    usage->cpu_us += whole.ticks * 1000000 / sysconf(_SC_CLK_TCK);
    usage->threads += whole.threads;
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *threads = opendir(path);
    if (!threads) return;
    struct dirent *entry;
    for (int seen = 0; seen < MAX_LISTED && (entry = readdir(threads)); seen++) {
        pid_t thread = atoi(entry->d_name);
        if (thread <= 0) continue;
        snprintf(path, sizeof path, "/proc/%d/task/%d/stat", process, thread);
        Stat stat = read_stat(path);
        if (stat.state == 'R' || stat.state == 'D') usage->awake = true;
        if (stat.pages > pages) pages = stat.pages;
        list_children(process, thread, found);
    }
    closedir(threads);
    usage->memory_kib += pages * (sysconf(_SC_PAGESIZE) / 1024);
}

/* The runner's own children. The leader is named because not every kernel lists them. */
static void list_own_children(pid_t leader, Processes *found) {
    found->count = 0;
    list_children(getpid(), getpid(), found);
    if (found->count == 0 && leader > 0) found->pids[found->count++] = leader;
}

Usage measure_descendants(pid_t leader) {
    Usage usage = {0};
    Processes found;
    list_own_children(leader, &found);
    for (int i = 0; i < found.count; i++) measure_process(found.pids[i], &usage, &found);
    return usage;
}

static long long microseconds(struct timeval time) {
    return time.tv_sec * 1000000LL + time.tv_usec;
}

/* Collects one child into the result. Returns what wait4 returned. */
static pid_t reap(pid_t pid, int options, int *status, Result *result) {
    struct rusage usage;
    pid_t reaped = wait4(pid, status, options | __WALL, &usage);
    if (reaped <= 0) return reaped;
    result->cpu_us += microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    if (usage.ru_maxrss > result->memory_kib) result->memory_kib = usage.ru_maxrss;
    return reaped;
}

/* Kills and collects everything, and records the leader's status and the exact CPU time.
 * Each death hands that process's children to the runner, so the loop reaches all of them.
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
        list_own_children(0, &found);
        if (found.count == 0) break;
        for (int i = 0; i < found.count; i++) kill(found.pids[i], SIGKILL);
        for (int i = 0; i < found.count; i++) reap(found.pids[i], 0, NULL, result);
    }
}
