/* The half of the sandbox that guards files: nothing may be opened unless a rule allows it.
 * The interface is declared here because a system's headers are often older than its kernel. */
#include "system.h"

#ifdef USE_LINUX

#include <fcntl.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446 };
enum { PATH_BENEATH = 1, PLAN_9_FILE_SYSTEM = 0x01021997 };
enum { CAPABILITY_VERSION_3 = 0x20080522, MAY_SEARCH_ANY_FOLDER = 1 << 2 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    REMOVE_DIR = 1 << 4,
    REMOVE_FILE = 1 << 5,
    MAKE_DIR = 1 << 7,
    MAKE_REG = 1 << 8,
    RIGHTS_OF_VERSION_1 = (1 << 13) - 1, /* seccomp.c covers what later versions added */
    RIGHTS_OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE,
    SCRATCH_RIGHTS = READ_FILE | READ_DIR | WRITE_FILE | MAKE_REG | REMOVE_FILE,
};

static const uint64_t RIGHTS[] = {
    [MAY_LIST] = READ_DIR,
    [MAY_READ] = READ_DIR | READ_FILE | EXECUTE,
    [MAY_WRITE] = SCRATCH_RIGHTS,
    [MAY_BUILD] = SCRATCH_RIGHTS | MAKE_DIR | REMOVE_DIR,
};

int sandbox_create(void) {
    uint64_t handled = RIGHTS_OF_VERSION_1;
    return (int)syscall(CREATE_RULESET, &handled, sizeof handled, 0);
}

/* A rule is tied to an inode. 9p, which is behind WSL's /mnt/c, makes a new inode each time that
 * a file is looked up, unless the file is still open. */
static bool forgets_closed_files(int file) {
    struct statfs disk;
    return fstatfs(file, &disk) == 0 && disk.f_type == PLAN_9_FILE_SYSTEM;
}

int sandbox_allow(int rules, const char *path, Permission permission) {
    struct __attribute__((packed)) {
        uint64_t rights;
        int32_t file;
    } rule = {RIGHTS[permission], open(path, O_PATH | O_CLOEXEC)};
    struct stat info;
    if (rule.file < 0) return -1;
    if (fstat(rule.file, &info) == 0 && !S_ISDIR(info.st_mode)) rule.rights &= RIGHTS_OF_A_FILE;
    int outcome = (int)syscall(ADD_RULE, rules, PATH_BENEATH, &rule, 0);
    if (!forgets_closed_files(rule.file)) close(rule.file);
    return outcome;
}

/* Root keeps only the right to reach a toolchain in someone's home. Landlock still applies. */
static int drop_capabilities(void) {
    struct {
        uint32_t version;
        int32_t process;
    } header = {CAPABILITY_VERSION_3, 0};
    struct {
        uint32_t effective, permitted, inheritable;
    } held[2], wanted[2] = {{0}};
    if (syscall(SYS_capget, &header, held) < 0) return -1;
    wanted[0].effective = wanted[0].permitted = held[0].permitted & MAY_SEARCH_ANY_FOLDER;
    return (int)syscall(SYS_capset, &header, wanted);
}

int sandbox_close_files(int rules) {
    if (drop_capabilities() < 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) < 0) return -1;
    return (int)syscall(RESTRICT_SELF, rules, 0);
}

#endif
