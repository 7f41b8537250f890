/* Finds the runner's descendants through /proc, and measures them. */
#include "system.h"

#ifdef USE_LINUX

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATH_BYTES = 64 };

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

void list_own_children(Processes *found) {
    found->count = 0;
    list_children(getpid(), getpid(), found);
}

/* The leader is named because not every kernel lists children. */
Usage measure_descendants(pid_t leader) {
    Usage usage = {0};
    Processes found;
    list_own_children(&found);
    if (found.count == 0) found.pids[found.count++] = leader;
    for (int i = 0; i < found.count; i++) measure_process(found.pids[i], &usage, &found);
    return usage;
}

#endif
