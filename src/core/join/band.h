/* A band is as many probes as are joined in one go: those of some consecutive rows of the matrix. */
#pragma once

#include "core/join/matrix.h"
#include "core/join/slice.h"

enum {
    NQ_MAX_BAND_ROWS = 1 << (32 - NQ_FOOTPRINT_BITS),
    NQ_BAND_PROBES = 1 << 19, /* a band ends with the row that reaches so many */
    NQ_MARKS = 2
};

/* For the dense join, the probes of each row end with marks: blanks, which pass every filter and have no partner. */
typedef struct {
    /* For each digit of a probe, the lanes that it does not attack. */
    nq_lane_set table[NQ_MAX_DIGITS][NQ_DIGIT_VALUES];
    const nq_quarter *quarter; /* of the probes */
    nq_placements probes;      /* the joins stack filtered copies on top */
    size_t marks;              /* how many of those are marks */
    size_t first, rows;        /* whole tiles, of which the band may fill only a part */

    /* Those rows of one tree's columns, column after column. Pairs are counted in them up to UINT16_MAX, and no
     * further. Or they hold the low parts of the weights in a window, with NQ_LARGE_CELL where there is more. */
    uint16_t *cells;
    const nq_matrix *weights;
    nq_window window;
} nq_band;

static inline void nq_cell_add(uint16_t *cell, unsigned count)
{
    *cell = (uint16_t)NQ_MIN(*cell + count, UINT16_MAX);
}
