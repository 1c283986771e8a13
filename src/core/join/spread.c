#include "core/join/spread.h"

typedef struct {
    int count, sum, squares;
} moments;

static void add_line(moments *m, int line, int sign)
{
    m->count += sign;
    m->sum += sign * line;
    m->squares += sign * line * line;
}

static moments add_set(moments m, unsigned set, int parity)
{
    for (; set; set &= set - 1)
        add_line(&m, 2 * nq_lowest(set) + parity, 1);
    return m;
}

static int spread_of(moments m)
{
    return m.count * m.squares - m.sum * m.sum;
}

int nq_spread(nq_line_set lines, unsigned others)
{
    return spread_of(add_set(add_set((moments){0}, lines.set, lines.parity), others, !lines.parity));
}

/* The variance is convex in each line, so a widest choice takes some lowest lines and the rest from the top. */
int nq_widest_spread(int n, nq_line_set lines, int queens)
{
    int parity = lines.parity, other_count = queens - nq_popcount(lines.set);
    moments m = add_set(add_set((moments){0}, lines.set, parity), nq_low_bits(other_count), !parity);
    int widest = spread_of(m);
    for (int low = other_count - 1, high = nq_lines(n, !parity) - 1; low >= 0; low--, high--) {
        add_line(&m, 2 * low + !parity, -1);
        add_line(&m, 2 * high + !parity, 1);
        widest = NQ_MAX(widest, spread_of(m));
    }
    return widest;
}
