/* The search that most books give: row by row, with the attacked columns in three bit masks. The first queen keeps to
 * the left half, as each solution has a mirror image. The benchmark measures against it.
 *
 *   textbook N */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_N = 24 };

/* The masks are the columns that the next row can still use, and those in which a diagonal of each kind crosses it. */
static uint64_t completions(uint32_t unused, uint32_t rising, uint32_t falling, uint32_t allowed)
{
    uint64_t found = unused == 0;
    for (uint32_t safe = allowed & unused & ~rising & ~falling; safe;) {
        uint32_t column = safe & -safe;
        safe ^= column;
        found += completions(unused ^ column, (rising | column) >> 1, (falling | column) << 1, UINT32_MAX);
    }
    return found;
}

int main(int argc, char **argv)
{
    long n = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (n < 1 || n > LARGEST_N) {
        fprintf(stderr, "usage: textbook N, with N in 1..%d\n", LARGEST_N);
        return 2;
    }
    uint32_t board = (1U << n) - 1, left_half = (1U << n / 2) - 1, middle = (uint32_t)(n % 2) << n / 2;
    printf("%" PRIu64 "\n", 2 * completions(board, 0, 0, left_half) + completions(board, 0, 0, middle));
    return 0;
}
