/* A board is a bit mask of allowed cells for each row. Placed queens, forbidden cells, prefixes and the classes of
 * symmetry are all expressed in that way. */
#pragma once

#include "base/error.h"
#include "base/numbers.h"

/* Invariant: a placed row allows one cell, or none if it is attacked, and no other row allows a cell that its queen
 * attacks. A search may therefore skip the placed rows. */
typedef struct {
    int n;
    uint32_t placed; /* rows */
    uint32_t allowed[NQ_MAX_N];
} nq_board;

/* The masks of the usual bitmask search, at one row: the unused columns, and the cells that the queens above attack
 * along each diagonal. */
typedef struct {
    uint32_t open, left, right;
} nq_masks;

static inline uint32_t nq_masks_moves(nq_masks masks, uint32_t allowed)
{
    return masks.open & ~(masks.left | masks.right) & allowed;
}

/* Plays a queen, given as a set of one column or of none, and goes down `gap` rows. */
static inline nq_masks nq_masks_play(nq_masks masks, uint32_t queen, int gap)
{
    return (nq_masks){masks.open ^ queen, (masks.left | queen) << gap, (masks.right | queen) >> gap};
}

/* A cell is dark if its row plus its column is even. */
typedef enum { NQ_DARK, NQ_LIGHT } nq_colour_name;

static inline nq_colour_name nq_other_colour(nq_colour_name colour)
{
    return colour == NQ_DARK ? NQ_LIGHT : NQ_DARK;
}

/* All even rows or columns, or all odd ones. */
static inline uint32_t nq_parity_lines(int parity)
{
    return UINT32_C(0x55555555) << parity;
}

/* Of the columns in which a row has cells of that colour. */
static inline int nq_column_parity(nq_colour_name colour, int row)
{
    return (row + (colour == NQ_LIGHT)) % 2;
}

static inline uint32_t nq_cells_of(nq_colour_name colour, int row)
{
    return nq_parity_lines(nq_column_parity(colour, row));
}

nq_board nq_board_empty(int n);
void nq_board_place(nq_board *board, int row, int column);

/* Places every queen that is forced, being the last choice of its row or column. A board on which a row or a column
 * has no choice comes out with no allowed cell. */
void nq_board_settle(nq_board *board);

bool nq_board_has_empty_row(const nq_board *board);

/* The columns in which some of these rows have an allowed cell. */
uint32_t nq_board_reach(const nq_board *board, uint32_t rows);

/* The columns of that parity that have no placed queen. */
static inline uint32_t nq_board_free_columns(const nq_board *board, int parity)
{
    return nq_low_bits(board->n) & nq_parity_lines(parity) & ~nq_board_reach(board, board->placed);
}

/* Estimates, from seeded random descents, how many ways there are to fill the first `rows` rows. `visited`, if not
 * NULL, receives the same summed over all fewer rows. */
double nq_board_estimate(const nq_board *board, int rows, int descents, double *visited);

/* Whether a full solution is the lexicographically least of its eight images. */
bool nq_solution_is_least(const uint8_t *columns, int n);
