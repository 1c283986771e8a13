/* Sets of lines, as bits. A line is a row or a column, and all lines of a set have one parity p: bit i stands for line
 * 2i + p. So the odd rows 1 and 7 are the set 1001. */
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

/* The other way: bit i for line i. */
static inline uint32_t nq_all_lines(nq_line_set lines)
{
    uint32_t set = (lines.set | lines.set << 8) & 0x00ff00ff;
    set = (set | set << 4) & 0x0f0f0f0f;
    set = (set | set << 2) & 0x33333333;
    return ((set | set << 1) & 0x55555555) << lines.parity;
}

/* The lines of that parity that are left to the other colour. */
static inline nq_line_set nq_complement(int n, nq_line_set lines)
{
    return (nq_line_set){lines.set ^ nq_low_bits(nq_lines(n, lines.parity)), lines.parity};
}

/* The set as it is after turning so many lines end over end. */
static inline unsigned nq_reversed(unsigned set, int lines)
{
    set = (set & 0x5555) << 1 | (set >> 1 & 0x5555);
    set = (set & 0x3333) << 2 | (set >> 2 & 0x3333);
    set = (set & 0x0f0f) << 4 | (set >> 4 & 0x0f0f);
    return ((set & 0xff) << 8 | set >> 8) >> (NQ_MAX_LINES - lines);
}

/* The set moved on round a ring of so many lines, by at most that many. */
static inline unsigned nq_rotated(unsigned set, int by, int lines)
{
    return (set << by | set >> (lines - by)) & nq_low_bits(lines);
}

/* The set moved until it holds line 0, unless it is empty. */
static inline unsigned nq_lowered(unsigned set)
{
    return set ? set >> nq_lowest(set) : 0;
}

/* The reverse of a set, lowered. */
static inline unsigned nq_mirrored(unsigned set)
{
    return nq_lowered(nq_reversed(set, NQ_MAX_LINES));
}

/* How many of so many lines lie beyond the set's last; none if it is empty. */
static inline int nq_gap(unsigned set, int lines)
{
    return set ? lines - 1 - nq_highest(set) : 0;
}

/* A pattern and its image under a symmetry have equally many solutions, so only the lesser of the two is counted, and
 * twice. The greater gets the weight 0, and a pattern that is its own image gets 1. */
static inline int nq_lesser_weight(unsigned own, unsigned image)
{
    return own < image ? 2 : own == image;
}

static inline nq_line_set nq_shifted(nq_line_set lines, int shift)
{
    return (nq_line_set){lines.set << (lines.parity + shift) / 2, (lines.parity + shift) % 2};
}
