/* A quarter board: some rows of one parity, across all columns of one parity. It lists its placements by column set.
 *
 * Level j holds the placements of the first j queens, grouped by column set, and grows from level j - 1 by a vector
 * filter (quarter.inc). The last level is never stored: it is listed set by set, straight into the join. Consecutive
 * units mostly differ in their lowest rows, so queens go from the highest row down and shared levels are kept. */
#pragma once

#include "base/buffer.h"
#include "core/split/symmetry.h"

enum {
    NQ_MAX_QUEENS = 12, /* of a quarter; spread.h rules out more at every N up to 32 */
    NQ_MAX_DIGITS = 5,
    NQ_CODE_DIGITS = 3, /* the rest are in the tag */
    NQ_DIGIT_VALUES = 1 << 12,
    NQ_STORED_QUEENS = 8, /* deeper levels would take more memory than the tables they serve */
    NQ_FOOTPRINT_BITS = 22,
    NQ_FOOTPRINT_MASK = (1 << NQ_FOOTPRINT_BITS) - 1,
    NQ_SLACK = 128 /* items that vector loops may touch beyond a list's end */
};

/* Three parallel arrays.
 *   footprint   the central diagonals in use, 11 sums and 11 differences; above them, a probe's row in its band, or a
 * lane's NQ_UNDEALT code  the columns of the queens, as digits of 12, 12 and 8 bits. A digit stands for up to three,
 * three and two queens: x + width * y + width^2 * z for their columns x, y and z. A lone queen is x + 1, and no queen
 * at all is 1. So the first digit is never 0, which marks a blank tag   two more digits of 8 bits, and in the high half
 * a lane's column of the matrix. In a stored level: the cells attacked in the last queen's row, from the left in the
 * low half and from the right in the high half */
typedef struct {
    uint32_t *footprint, *code, *tag;
    size_t size, room;
} nq_placements;

bool nq_placements_grow(nq_placements *list, size_t room);
void nq_placements_free(nq_placements *list);

/* Makes room for `size` items and a vector's slack. False when out of memory. */
static inline bool nq_placements_reserve(nq_placements *list, size_t size)
{
    return size + NQ_SLACK <= list->room || nq_placements_grow(list, size + NQ_SLACK);
}

/* Appends an item with the code 0. False when out of memory. */
static inline bool nq_placements_add_blank(nq_placements *list, uint32_t footprint, uint32_t tag)
{
    if (!nq_placements_reserve(list, list->size + 1))
        return false;
    list->footprint[list->size] = footprint;
    list->code[list->size] = 0;
    list->tag[list->size++] = tag;
    return true;
}

/* Where a digit begins in the 64 bits of code and tag together. */
static inline int nq_digit_shift(int digit)
{
    return digit < 2 ? 12 * digit : 8 + 8 * digit;
}

static inline uint32_t nq_digit_mask(int digit)
{
    return digit < 2 ? 0xfff : 0xff;
}

static inline size_t nq_digit_of(const nq_placements *list, size_t i, int digit)
{
    uint32_t word = digit < NQ_CODE_DIGITS ? list->code[i] : list->tag[i];
    return word >> nq_digit_shift(digit) % 32 & nq_digit_mask(digit);
}

/* A queen on one square. A colour has at most n diagonals each way: sums are 0..n-1 and differences n..2n-1. */
typedef struct {
    uint64_t code; /* its share of a placement's code, and from bit 32 of its tag */
    uint32_t footprint;
    uint8_t sum, difference;
} nq_square;

typedef struct {
    uint32_t begin, end;
} nq_group;

typedef struct {
    int n, width, row_parity, column_parity;
    int queens, stored, digits;
    int first_queen[NQ_MAX_DIGITS + 1]; /* of each digit, and the end of the last */
    int row[NQ_MAX_QUEENS];             /* among the lines of their parity, descending */
    nq_square square[NQ_MAX_QUEENS][NQ_MAX_LINES];
    nq_placements level[NQ_STORED_QUEENS + 1];
    nq_group *groups; /* for each column set, where it lies in the level of its size */
} nq_quarter;

typedef struct nq_kernel nq_kernel;

/* Makes a quarter, zeroed at first, stand for these rows. False when out of memory. */
bool nq_quarter_load(nq_quarter *quarter, const nq_kernel *kernel, int n, nq_line_set rows, int column_parity);
void nq_quarter_free(nq_quarter *quarter);
