/* The half of the sandbox that guards everything but files: a list of allowed system calls.
 * Any other call fails with an error. So there are no sockets, no signals to other processes,
 * no changes to a file's mode or owner, and no memory that the runner cannot see in /proc.
 * The kernel's interface is declared here because musl comes without its headers. */
#include "system.h"

#include <errno.h>

#if defined(USE_LINUX) && (defined(__x86_64__) || defined(__aarch64__))

#include <fcntl.h>
#include <sched.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ANY_BITS 0xFFFFFFFFu
#define ALLOW 0x7FFF0000u
#define FAIL(error) (0x00050000u | (error))
#ifdef __x86_64__
#define THIS_PROCESSOR 0xC000003Eu
#else
#define THIS_PROCESSOR 0xC00000B7u
#endif

/* The filter is a program in classic BPF, which has the registers A and X. */
enum {
    LOAD_CONSTANT = 0x00,
    LOAD_FIELD = 0x20,
    AND = 0x54,
    SHIFT_RIGHT_BY_X = 0x7C,
    COPY_TO_X = 0x07,
    JUMP = 0x05,
    IF_EQUAL = 0x15,
    IF_AT_LEAST = 0x35,
    IF_ANY_BIT = 0x45,
    RETURN = 0x06,
};
/* Where the program finds the fields of a call. An argument's low half comes first. */
enum { CALL_AT = 0, PROCESSOR_AT = 4, ARGUMENTS_AT = 16, ARGUMENT_BYTES = 8 };
enum { FILTER_MODE = 2, GET_VECTOR_LENGTH = 51 /* PR_SVE_GET_VL */ };

/* Calls from FIRST_RECENT_CALL on fail as unknown, so the C library falls back on older ones. */
enum { FIRST_RECENT_CALL = 424, MAX_INSTRUCTIONS = 256, WORD_BITS = 32 };

/* clang-format off */
static const int ALWAYS_ALLOWED[] = {
    /* files, as far as Landlock lets them be opened */
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_openat, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_ftruncate,
    SYS_fsync, SYS_fdatasync, SYS_fadvise64, SYS_sendfile, SYS_mkdirat, SYS_unlinkat,
    SYS_renameat, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll, SYS_pselect6,
    /* event loops, as in asyncio and Node; a pair of sockets reaches nothing but itself */
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_socketpair,
    SYS_getsockname, SYS_recvfrom,
    /* memory */
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    /* the process itself and its threads */
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_robust_list,
    SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_getcpu,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_getpid, SYS_getppid,
    SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getrlimit, SYS_setrlimit,
    SYS_getpgid, SYS_getgroups, SYS_getresuid, SYS_getresgid,
    /* time and facts */
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_setitimer, SYS_getitimer, SYS_times, SYS_getrusage, SYS_getrandom, SYS_uname, SYS_sysinfo,
#ifdef __x86_64__
    /* older spellings of the above */
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_pause, SYS_alarm,
    SYS_time, SYS_arch_prctl, SYS_epoll_wait, SYS_getpgrp,
#endif
};
/* clang-format on */

/* If the call's argument, masked, equals the value, then the outcome is this one. */
typedef struct {
    unsigned call, argument, mask, value, outcome;
} Rule;

typedef struct {
    uint16_t operation;
    uint8_t skip_if_true, skip_if_false;
    uint32_t value;
} Instruction;

typedef struct {
    unsigned short length;
    Instruction code[MAX_INSTRUCTIONS];
} Filter;

static void emit(Filter *filter, int operation, unsigned value, int if_true, int if_false) {
    filter->code[filter->length++] = (Instruction){operation, if_true, if_false, value};
}

/* A holds the call before a rule, and after it too. */
static void emit_rule(Filter *filter, Rule rule) {
    bool is_masked = rule.mask != ANY_BITS;
    emit(filter, IF_EQUAL, rule.call, 0, is_masked ? 5 : 4);
    emit(filter, LOAD_FIELD, ARGUMENTS_AT + rule.argument * ARGUMENT_BYTES, 0, 0);
    if (is_masked) emit(filter, AND, rule.mask, 0, 0);
    emit(filter, IF_EQUAL, rule.value, 0, 1);
    emit(filter, RETURN, rule.outcome, 0, 0);
    emit(filter, LOAD_FIELD, CALL_AT, 0, 0);
}

static void emit_rules(Filter *filter, bool may_fork) {
    const unsigned self = getpid(), shared = MAP_SHARED | MAP_ANONYMOUS;
    const unsigned namespaces = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;
    const Rule rules[] = {
        {SYS_clone, 0, CLONE_THREAD, CLONE_THREAD, ALLOW},
        {SYS_clone, 0, namespaces, 0, may_fork ? ALLOW : FAIL(EPERM)},
        {SYS_kill, 0, ANY_BITS, self, ALLOW},
        {SYS_tgkill, 0, ANY_BITS, self, ALLOW},
        {SYS_tkill, 0, ANY_BITS, self, ALLOW}, /* musl's abort */
        {SYS_sendto, 5, ANY_BITS, 0, ALLOW},   /* with no address, so only within a pair */
        {SYS_prlimit64, 0, ANY_BITS, 0, ALLOW},
        {SYS_fcntl, 1, ~3u, 0, ALLOW}, /* F_DUPFD, F_GETFD, F_SETFD and F_GETFL */
        {SYS_fcntl, 1, ANY_BITS, F_SETFL, ALLOW},
        {SYS_fcntl, 1, ANY_BITS, F_DUPFD_CLOEXEC, ALLOW},
        {SYS_ioctl, 1, ANY_BITS, FIONREAD, ALLOW},
        {SYS_ioctl, 1, ANY_BITS, FIONBIO, ALLOW},
        {SYS_ioctl, 1, ~1u, FIONCLEX, ALLOW}, /* and FIOCLEX */
        {SYS_ioctl, 1, 0, 0, FAIL(ENOTTY)},
        {SYS_mmap, 3, shared, shared, FAIL(EPERM)}, /* can outlast its pages' mapping */
        /* Opening to read with O_TRUNC empties a file, and Landlock sees only the reading. */
        {SYS_openat, 2, O_WRONLY | O_RDWR | O_TRUNC, O_TRUNC, FAIL(EACCES)},
        {SYS_openat, 2, O_ACCMODE, O_ACCMODE, FAIL(EACCES)},
#ifdef __x86_64__
        {SYS_open, 1, O_WRONLY | O_RDWR | O_TRUNC, O_TRUNC, FAIL(EACCES)},
        {SYS_open, 1, O_ACCMODE, O_ACCMODE, FAIL(EACCES)},
        {SYS_vfork, 0, 0, 0, may_fork ? ALLOW : FAIL(EPERM)},
        {SYS_fork, 0, 0, 0, may_fork ? ALLOW : FAIL(EPERM)}, /* musl's */
#else
        {SYS_prctl, 0, ANY_BITS, GET_VECTOR_LENGTH, ALLOW}, /* a JVM asks as it starts */
#endif
    };
    for (size_t i = 0; i < COUNT(rules); i++) emit_rule(filter, rules[i]);
}

/* Leaves in X the call's place within its word of the bit set.
 * This comes first for speed. As it loads a filter, the kernel tries it on every call there is,
 * and gives up at the first use of X: the sooner, the cheaper. */
static void emit_bit_number(Filter *filter) {
    emit(filter, LOAD_FIELD, CALL_AT, 0, 0);
    emit(filter, AND, WORD_BITS - 1, 0, 0);
    emit(filter, COPY_TO_X, 0, 0, 0);
}

/* The list becomes a bit set, which the kernel compiles far sooner than a chain of tests. */
static void emit_allowed_calls(Filter *filter) {
    enum { WORDS = FIRST_RECENT_CALL / WORD_BITS + 1 };
    unsigned words[WORDS] = {0};
    for (size_t i = 0; i < COUNT(ALWAYS_ALLOWED); i++)
        words[ALWAYS_ALLOWED[i] / WORD_BITS] |= 1u << ALWAYS_ALLOWED[i] % WORD_BITS;
    for (int word = 0; word < WORDS; word++) {
        emit(filter, IF_AT_LEAST, (word + 1) * WORD_BITS, 2, 0);
        emit(filter, LOAD_CONSTANT, words[word], 0, 0);
        emit(filter, JUMP, 3 * (WORDS - 1 - word), 0, 0);
    }
    emit(filter, SHIFT_RIGHT_BY_X, 0, 0, 0);
    emit(filter, IF_ANY_BIT, 1, 0, 1);
    emit(filter, RETURN, ALLOW, 0, 0);
}

int sandbox_close_calls(bool may_fork) {
    Filter filter = {0};
    emit_bit_number(&filter);
    emit(&filter, LOAD_FIELD, PROCESSOR_AT, 0, 0);
    emit(&filter, IF_EQUAL, THIS_PROCESSOR, 1, 0);
    emit(&filter, RETURN, FAIL(ENOSYS), 0, 0);
    emit(&filter, LOAD_FIELD, CALL_AT, 0, 0);
    emit(&filter, IF_AT_LEAST, FIRST_RECENT_CALL, 0, 1);
    emit(&filter, RETURN, FAIL(ENOSYS), 0, 0);
    emit_rules(&filter, may_fork);
    emit_allowed_calls(&filter);
    emit(&filter, RETURN, FAIL(EPERM), 0, 0);
    struct {
        unsigned short length;
        const Instruction *code;
    } program = {filter.length, filter.code};
    return prctl(PR_SET_SECCOMP, FILTER_MODE, &program);
}

#elif defined(USE_LINUX)

int sandbox_close_calls(bool may_fork) {
    (void)may_fork;
    errno = ENOSYS; /* there is no list of calls for this processor */
    return -1;
}

#endif
