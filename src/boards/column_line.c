#include "boards/column_line.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* Lines are written two columns at a time, each pair by one store of eight bytes. */
typedef struct {
    char text[7]; /* such as "3 12 " */
    uint8_t length;
} pair;

enum { PAIRS_IN_A_ROW = 64 }; /* more than there are, so that a shift finds a row */

static pair pairs[(NQ_MAX_N + 1) * PAIRS_IN_A_ROW];

static void fill_pairs(void)
{
    for (int first = 0; first <= NQ_MAX_N; first++)
        for (int second = 0; second <= NQ_MAX_N; second++) {
            pair *p = &pairs[first * PAIRS_IN_A_ROW + second];
            p->length = (uint8_t)snprintf(p->text, sizeof p->text, "%d %d ", first, second);
        }
}

char *nq_write_lines(char *to, const uint8_t *columns, size_t count, int n, bool one_based)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_pairs);
    const pair *table = pairs + (one_based ? PAIRS_IN_A_ROW + 1 : 0);
    for (; count; count--, columns += n) {
        for (int row = 0; row + 1 < n; row += 2) {
            const pair *p = &table[(size_t)columns[row] * PAIRS_IN_A_ROW + columns[row + 1]];
            size_t length = p->length;
            memcpy(to, p, sizeof *p);
            to += length;
        }
        if (n % 2) { /* a pair that ends in the first column, which has one digit and is left out */
            const pair *p = &table[(size_t)columns[n - 1] * PAIRS_IN_A_ROW];
            memcpy(to, p, sizeof *p);
            to += p->length - 2;
        }
        to += n == 0;
        to[-1] = '\n';
    }
    return to;
}

int nq_line_text(char text[NQ_LINE_ROOM], const uint8_t *columns, int n, bool one_based)
{
    int length = (int)(nq_write_lines(text, columns, 1, n, one_based) - text) - 1;
    text[length] = '\0';
    return length;
}
