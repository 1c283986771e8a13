/* A band is the probes that are joined in one go: those of some consecutive rows of the matrix (matrix.h). It counts
 * their hits in cells of its own, and has few enough rows for those to stay in the CPU's caches.
 *
 * The probes are one list, row after row. Here they are dark queens in rows 1 and 3 of a board of 8, shown by their
 * codes (placements.h). In the columns {1, 3} the two would attack each other, so that row of the matrix has no probe.
 *
 *   row of the matrix    0             1        2
 *   its column set       {1, 5}        {1, 3}   {3, 7}
 *   probes               02  20  S     S        13  31  S
 *
 *                        column 0        column 1
 *   cells                0 1 2 ... 31    0 1 2 ... 31    ...
 *
 * S is a sentinel, which ends a row; the plane join has one, as here, the dense join two and the sparse join none. The
 * three rows are rounded up to a tile of 32. Probe 13 is in row 2, so its hit with a lane of column 1 goes to
 * cells[1 * 32 + 2]. */
#pragma once

#include "core/join/matrix.h"
#include "core/join/slice.h"

typedef enum { NQ_JOIN_AUTO, NQ_JOIN_DENSE, NQ_JOIN_PLANES, NQ_JOIN_SPARSE } nq_join_kind;

enum {
    NQ_MAX_BAND_ROWS = 1 << (32 - NQ_ROW_SHIFT),
    NQ_BAND_PROBES = 1 << 20, /* a band ends with the row that reaches so many */
    NQ_DENSE_SENTINELS = 2,
    NQ_PLANE_TILE = 64 /* rows that the plane join takes at a time */
};

typedef struct {
    /* For each digit of a probe, the lanes that it does not attack. */
    nq_lane_set table[NQ_MAX_DIGITS][NQ_DIGIT_VALUES];
    nq_join_kind join;
    const nq_quarter *quarter; /* of the probes */
    nq_placements probes;      /* the joins stack filtered copies on top */
    unsigned probe_columns;    /* the quarter's columns that any of them uses */
    size_t sentinels;          /* how many of them are sentinels */
    size_t first, rows;        /* whole tiles, of which the band may fill only a part */

    /* Those rows of one tree's columns, column after column. Pairs are counted in them up to UINT16_MAX, and no
     * further. Or they hold the low parts of the weights in a window, with NQ_LARGE_CELL where there is more. */
    uint16_t *cells;
    uint8_t *byte_cells; /* the same in bytes, where the plane join counts first (plane_tile.inc) */
    const nq_matrix *weights;
    nq_window window;
} nq_band;

/* How many sentinels end the probes of each row. A sentinel is a blank (placements.h), so it passes every filter and
 * has no hit. */
static inline int nq_sentinels_of(nq_join_kind join)
{
    return join == NQ_JOIN_DENSE ? NQ_DENSE_SENTINELS : join == NQ_JOIN_PLANES;
}

/* From one column of byte cells to the next. It is an odd number of plane tiles, or the columns would all fall into the
 * same sets of the cache. */
static inline size_t nq_byte_cells_height(size_t rows)
{
    return nq_round_up(rows, NQ_PLANE_TILE) | NQ_PLANE_TILE;
}

/* Makes the band's cells zero, for a tree of so many columns. False when out of memory. */
static inline bool nq_band_clear(nq_band *band, size_t columns, nq_buffer *memory)
{
    size_t count = band->rows * columns,
           byte_cells = band->join == NQ_JOIN_PLANES ? nq_byte_cells_height(band->rows) * columns : 0;
    band->cells = nq_buffer_zeroed(memory, count * sizeof *band->cells + byte_cells);
    band->byte_cells = band->cells ? (uint8_t *)(band->cells + count) : NULL;
    return band->cells != NULL;
}

static inline void nq_cell_add(uint16_t *cell, unsigned count)
{
    *cell = (uint16_t)NQ_MIN(*cell + count, UINT16_MAX);
}
