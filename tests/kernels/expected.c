#include "kernels/expected.h"

#include <stdlib.h>
#include <string.h>

/* ---- split, numbering 1 ---- */

typedef struct {
    int queens, parity;
    unsigned fixed, varying;
} unit;

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static int lines(int n, int parity)
{
    return parity ? n / 2 : (n + 1) / 2;
}

static unsigned reverse(unsigned set, int width)
{
    unsigned reversed = 0;
    for (int i = 0; i < width; i++)
        reversed |= (set >> i & 1) << (width - 1 - i);
    return reversed;
}

static unsigned low(unsigned set)
{
    while (set && set % 2 == 0)
        set /= 2;
    return set;
}

static unsigned key(int n, int queens, unsigned set)
{
    if (2 * queens != n)
        return least(low(set), low(reverse(set, 16)));
    unsigned other = set ^ ((1U << n / 2) - 1);
    return least(least(set, other), least(reverse(set, n / 2), reverse(other, n / 2)));
}

static int pair_weight(unsigned a, unsigned b)
{
    return a < b ? 2 : a == b ? 1 : 0;
}

/* 0 if these rows are not a unit. */
static int row_weight(int n, unit u)
{
    int by_keys = pair_weight(key(n, u.queens, u.varying), key(n, u.queens, u.fixed));
    if (2 * u.queens == n)
        return u.parity * by_keys * pair_weight(u.fixed, u.fixed ^ ((1U << n / 2) - 1));
    int by_shape = pair_weight(low(u.fixed), low(reverse(u.fixed, 16)));
    if (n % 2)
        return u.parity != u.queens % 2 && (u.fixed | u.varying) % 2 ? by_shape : 0;
    return (u.parity ? u.varying : u.fixed) % 2 ? by_shape * by_keys : 0;
}

static int column_weight(int n, unit u, const unsigned columns[2])
{
    unsigned limit = key(n, u.queens, u.fixed), even = key(n, u.queens, columns[0]), odd = key(n, u.queens, columns[1]);
    if (n % 2 == 0)
        return pair_weight(even > odd ? even : odd, limit);
    unsigned other = columns[!u.parity];
    return pair_weight(u.parity ? odd : even, limit) * pair_weight(other, reverse(other, lines(n, !u.parity)));
}

/* The weight that a solution has in a unit through its queens of one colour. */
static int weight_in(int n, unit u, const naive_placement *solution, int colour)
{
    unsigned columns[2] = {0}, rows[2] = {0}; /* by the parity of the queen's column */
    int top = -1;
    for (int row = 0; row < n; row++) {
        int column = solution->column[row];
        if ((row + column) % 2 != colour)
            continue;
        if (top < 0)
            top = 2 * u.queens == n ? 0 : n % 2 ? row - row % 2 : row;
        if ((row - top) % 2 != (u.parity + column) % 2)
            return 0;
        rows[column % 2] |= 1U << (row - top) / 2;
        columns[column % 2] |= 1U << column / 2;
    }
    return rows[0] == u.fixed && rows[1] == u.varying ? row_weight(n, u) * column_weight(n, u, columns) : 0;
}

static uint64_t count_of(int n, unit u, const naive_list *solutions)
{
    uint64_t count = 0;
    for (size_t i = 0; i < solutions->count; i++)
        for (int colour = 0; colour < (n ? 2 : 1); colour++)
            count += weight_in(n, u, &solutions->items[i], colour);
    return count;
}

uint64_t *expected_format1_counts(int n, const naive_list *solutions, size_t *units)
{
    uint64_t *counts = calloc((size_t)2 << n, sizeof *counts);
    if (!counts)
        abort();
    *units = 0;
    for (unit u = {.queens = (n + 1) / 2}; u.queens <= n; u.queens++)
        for (u.parity = 0; u.parity < 2 && (n % 2 || u.queens % 2 == 0); u.parity++)
            for (u.fixed = 0; u.fixed < 1U << lines(n, u.parity); u.fixed++)
                for (u.varying = 0; u.varying < 1U << lines(n, !u.parity); u.varying++)
                    if (__builtin_popcount(u.fixed) == (u.queens + 1) / 2 &&
                        __builtin_popcount(u.varying) == u.queens / 2 && row_weight(n, u))
                        counts[(*units)++] = count_of(n, u, solutions);
    return counts;
}

/* ---- prefix ---- */

static uint32_t row_of(const naive_placement *solution, int n, int column)
{
    return (uint32_t)((const uint8_t *)memchr(solution->column, column, n) - solution->column);
}

static uint32_t edge_code(const naive_placement *s, int n)
{
    return (uint32_t)s->column[0] << 24 | (uint32_t)s->column[n - 1] << 16 | row_of(s, n, 0) << 8 | row_of(s, n, n - 1);
}

/* How many different edge codes the solution's images have. */
static int edge_images(const naive_placement *solution, int n)
{
    int same = 0;
    for (int image = 0; image < 8; image++) {
        naive_placement moved = {{0}};
        for (int row = 0; row < n; row++) {
            int r = image & 1 ? n - 1 - row : row,
                c = image & 2 ? n - 1 - solution->column[row] : solution->column[row];
            moved.column[image & 4 ? c : r] = (uint8_t)(image & 4 ? r : c);
        }
        same += edge_code(&moved, n) == edge_code(solution, n);
    }
    return same ? 8 / same : 0;
}

uint64_t expected_prefix_count(int n, const naive_list *solutions, uint32_t edges, const uint8_t *prefix, int depth)
{
    uint64_t count = 0;
    for (size_t i = 0; i < solutions->count; i++) {
        const naive_placement *s = &solutions->items[i];
        if (memcmp(s->column, prefix, depth) != 0)
            continue;
        if (n < 4)
            count++;
        else if (edges >> 24)
            count += edge_code(s, n) == edges ? edge_images(s, n) : 0;
        else
            count += s->column[0] == 0 && s->column[1] == edges >> 16 && row_of(s, n, 1) > s->column[1] ? 8 : 0;
    }
    return count;
}
