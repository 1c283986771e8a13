/* Counts the solutions for N = 12, then prints the first three that start in column 5. */
#include <stdio.h>

#include <nqueens.h>

static bool print_solution(const uint8_t *columns, int n, void *context)
{
    int *wanted = context;
    for (int row = 0; row < n; row++)
        printf("%d%c", columns[row], row + 1 < n ? ' ' : '\n');
    return --*wanted > 0;
}

int main(void)
{
    nq_error error;
    nq_total total;
    char digits[NQ_TOTAL_CHARS];
    int wanted = 3;

    nq_status status = nq_count(&(nq_query){.n = 12, .threads = 2}, &total, &error);
    if (status == NQ_OK) {
        printf("%s solutions\n", nq_total_format(total, digits));
        status =
            nq_list(&(nq_query){.n = 12, .prefix = (int[]){5}, .prefix_length = 1}, print_solution, &wanted, &error);
    }
    if (status != NQ_OK)
        fprintf(stderr, "%s\n", error.message);
    return (int)status;
}
