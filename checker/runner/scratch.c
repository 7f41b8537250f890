/* The program's scratch folder: how much it holds, and emptying it between cases. */
#include "runner.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum { OPEN_FOLDERS = 16, BLOCK_BYTES = 512, BYTES_PER_ENTRY = 4096, FEW_FILES = 16 };

static long long total; /* nftw passes its callback no argument of ours */

/* An empty file has a cost too, or a program could make any number of them. */
static int add_size(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)path;
    if (place->level > 0 && kind != FTW_NS)
        total += BYTES_PER_ENTRY + (long long)info->st_blocks * BLOCK_BYTES;
    return 0;
}

long long scratch_bytes(const char *scratch) {
    total = 0;
    nftw(scratch, add_size, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    return total;
}

/* Returns the room left on the folder's disk, or LLONG_MAX if the disk does not say. */
long long scratch_free_bytes(const char *scratch) {
    struct statvfs disk;
    if (statvfs(scratch, &disk) < 0 || disk.f_blocks == 0) return LLONG_MAX;
    bool counts_files = disk.f_files > 0;
    if (counts_files && disk.f_favail < FEW_FILES) return 0;
    return (long long)disk.f_bavail * (long long)disk.f_frsize;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind;
    if (place->level > 0) remove(path);
    return 0;
}

void scratch_empty(const char *scratch) {
    nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
