/* Linked into a C or C++ program that mentions tmpfile. The C library's own version always uses
 * /tmp, which the sandbox closes. This one uses the program's scratch folder. */
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): also under -std=c99 */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int file = mkstemp(name);
    if (file < 0) return NULL;
    unlink(name);
    return fdopen(file, "w+");
}
