/* A band is as many probes as are joined in one go: those of some consecutive rows of the matrix. */
#pragma once

#include "core/join/slice.h"

enum { NQ_MAX_BAND_ROWS = 1 << (32 - NQ_FOOTPRINT_BITS) };

/* For the dense join, the probes of each row end with a mark: a blank, which passes every filter and has no partner. */
typedef struct {
    nq_lane_set table[NQ_MAX_DIGITS]
                     [NQ_DIGIT_VALUES]; /* for each digit of a probe, the lanes that it does not attack */
    nq_placements probes;               /* the joins stack filtered copies on top */
    size_t first, rows;                 /* whole tiles, of which the band may fill only a part */
} nq_band;
