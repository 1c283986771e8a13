/* The rows, or the columns, of one parity. A set of parity p has bit i for line 2i + p. */
#pragma once

#include "base/numbers.h"

enum { NQ_MAX_LINES = NQ_MAX_N / 2 };

/* How many rows, or columns, have that parity. */
static inline int nq_lines(int n, int parity)
{
    return (n + 1 - parity) / 2;
}

typedef struct {
    unsigned set;
    int parity;
} nq_line_set;

/* Those of a board's rows or columns, given with bit i for line i, that have the parity. */
static inline nq_line_set nq_lines_of(uint32_t lines, int parity)
{
    uint32_t set = lines >> parity & 0x55555555; /* each step closes the gaps between neighbouring runs of bits */
    set = (set | set >> 1) & 0x33333333;
    set = (set | set >> 2) & 0x0f0f0f0f;
    set = (set | set >> 4) & 0x00ff00ff;
    return (nq_line_set){(set | set >> 8) & 0xffff, parity};
}

/* The lines of that parity that are left to the other colour. */
static inline nq_line_set nq_complement(int n, nq_line_set lines)
{
    return (nq_line_set){lines.set ^ nq_low_bits(nq_lines(n, lines.parity)), lines.parity};
}

static inline nq_line_set nq_shifted(nq_line_set lines, int shift)
{
    return (nq_line_set){lines.set << (lines.parity + shift) / 2, (lines.parity + shift) % 2};
}
