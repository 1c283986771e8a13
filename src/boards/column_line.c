#include "boards/column_line.h"

#include <pthread.h>
#include <stdio.h>

/* Lines are written two columns at a time, each pair by one store of eight bytes. */
typedef struct {
    char text[7]; /* such as "3 12 " */
    uint8_t length;
} pair;

static pair pairs[NQ_MAX_N + 1][2 * NQ_MAX_N]; /* wider than it need be, so that a shift finds a row */

static void fill_pairs(void)
{
    for (int first = 0; first <= NQ_MAX_N; first++)
        for (int second = 0; second <= NQ_MAX_N; second++) {
            pair *p = &pairs[first][second];
            p->length = (uint8_t)snprintf(p->text, sizeof p->text, "%d %d ", first, second);
        }
}

static inline char *write_lines(char *to, const uint8_t *columns, size_t count, int n, size_t base)
{
    for (; count; count--, columns += n) {
        for (int row = 0; row + 1 < n; row += 2) {
            const pair *p = &pairs[base + columns[row]][base + columns[row + 1]];
            size_t length = p->length;
            memcpy(to, p, sizeof *p);
            to += length;
        }
        if (n % 2) { /* the pair with a 0, and without that 0 */
            const pair *p = &pairs[base + columns[n - 1]][0];
            memcpy(to, p, sizeof *p);
            to += p->length - 2;
        }
        to += n == 0;
        to[-1] = '\n';
    }
    return to;
}

static char *write_from_0(char *to, const uint8_t *solutions, size_t count, int n)
{
    return write_lines(to, solutions, count, n, 0);
}

static char *write_from_1(char *to, const uint8_t *solutions, size_t count, int n)
{
    return write_lines(to, solutions, count, n, 1);
}

nq_writer nq_line_writer(bool one_based)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_pairs);
    return one_based ? write_from_1 : write_from_0;
}

int nq_line_text(char text[NQ_LINE_ROOM], const uint8_t *columns, int n, bool one_based)
{
    int length = (int)(nq_line_writer(one_based)(text, columns, 1, n) - text) - 1;
    text[length] = '\0';
    return length;
}
