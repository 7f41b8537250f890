/* Linked into the sanitized build of a C or C++ program. It sets the sanitizers' options here,
 * because in the sandbox they cannot read them from the environment. */
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define FRAME_FORMAT "stack_trace_format='#%n|%s|%l|%f'"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers choose these names */
const char *__asan_default_options(void) {
    return "detect_leaks=0:halt_on_error=0:handle_abort=1:handle_sigill=1:"
           "allocator_may_return_null=1:detect_stack_use_after_return=0:" FRAME_FORMAT;
}

const char *__ubsan_default_options(void) { return "print_stacktrace=1:" FRAME_FORMAT; }
/* NOLINTEND(bugprone-reserved-identifier) */

#ifdef __cplusplus
}
#endif

/* Swaps stdout and stderr, because the reports are long and the runner keeps only a little of
 * stderr. Also makes the stack overflow before memory runs out, so that it is reported. */
__attribute__((constructor(101))) static void prepare(void) {
    const char *bytes = getenv("STACK_BYTES");
    struct rlimit stack;
    int errors = dup(STDERR_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    dup2(errors, STDOUT_FILENO);
    if (bytes && getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = strtoull(bytes, NULL, 10);
        setrlimit(RLIMIT_STACK, &stack);
    }
}
