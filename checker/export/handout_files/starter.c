/* Read the input from standard input, and print the answer to standard output. */

#include <stdio.h>

int main(void) {
    /* Your code goes here. For example, scanf("%d", &n) reads a number into an int n,
     * and printf("%d\n", n) prints it. */
    return 0;
}
