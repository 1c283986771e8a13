/* A colour is one colour: two quarter boards, to be joined into the pairs of placements that share no diagonal.
 *
 * The quarter on the stretch's fixed rows is turned sideways into slices, a placement to each bit lane, once for all
 * units of the stretch. The other quarter's placements are the probes. They come in bands of a few column sets, and
 * each is tested against a whole slice at once. A pair belongs to the cell of a matrix whose row is the probe's
 * column set and whose column is the lane's. */
#pragma once

#include "core/method.h"
#include "core/split/quarter.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "slices assume that lane i is bit i % 8 of byte i / 8"
#endif

enum {
    NQ_SLICE_LANES = 512,
    NQ_NIBBLE = 4,
    NQ_TILE = 32,
    NQ_MAX_SETS = 12896,    /* 16 choose 8, in whole tiles */
    NQ_TREE_LANES = 1 << 23 /* more lanes go to several trees, which bounds the scratch list but skips fewer slices */
};

/* A bit for each lane. */
typedef struct {
    _Alignas(64) uint64_t bits[NQ_SLICE_LANES / 64];
} nq_lane_set;

typedef struct {
    uint16_t columns[NQ_SLICE_LANES]; /* of the matrix: for each lane, or on a dense colour for each nibble of lanes */
    nq_lane_set in_use;
    nq_lane_set free[]; /* for each of the 2n diagonals, the lanes that leave it free */
} nq_slice;

static inline size_t nq_slice_bytes(int n)
{
    return sizeof(nq_slice) + 2 * (size_t)n * sizeof(nq_lane_set);
}

/* A fork filters the probes for the slices below it; a leaf is one slice. */
typedef struct {
    const nq_slice *slice; /* NULL in a fork */
    uint32_t footprint;    /* the diagonals that every lane below uses */
    uint32_t end;          /* the nodes below a fork follow it, up to this one */
} nq_node;

typedef struct {
    nq_buffer slices;
    nq_node *nodes;
    size_t node_count, node_room;
} nq_tree;

typedef struct {
    bool sparse;
    const uint16_t *sets; /* for each column of the matrix, the lanes' set of columns of the board */
    size_t set_count;
    nq_quarter quarter; /* of the lanes while they are laid out, then of the probes */
    nq_tree *trees;
    size_t tree_count, tree_room;
} nq_colour;

/* Lays out the placements of colour->quarter on colour->sets, with `scratch` to list them in. False when out of memory.
 */
bool nq_colour_lay_out(nq_colour *colour, const nq_setup *setup, nq_placements *scratch);
void nq_colour_free(nq_colour *colour);

/* A matrix is made of square tiles, row after row of them, and a tile's cells lie column after column.
 * Cells saturate at UINT16_MAX, and whatever reads them checks for that (matrix.inc). */
typedef struct {
    uint16_t *cells;
    size_t width; /* a multiple of NQ_TILE */
} nq_matrix;

static inline size_t nq_matrix_width(const nq_colour *colour)
{
    return nq_round_up(colour->set_count, NQ_TILE);
}

static inline size_t nq_cell_index(nq_matrix matrix, size_t row, size_t column)
{
    return (row - row % NQ_TILE) * matrix.width + column * NQ_TILE + row % NQ_TILE;
}

static inline void nq_cell_add(uint16_t *cell, unsigned count)
{
    *cell = (uint16_t)NQ_MIN(*cell + count, UINT16_MAX);
}

enum { NQ_MAX_BAND_ROWS = 1 << (32 - NQ_FOOTPRINT_BITS) };

/* The probes of some consecutive rows of the matrix, and the joins' scratch space. On a dense colour, each row ends
 * with a mark: a blank probe, which passes every filter and has no partner. */
typedef struct {
    nq_lane_set table[NQ_MAX_DIGITS]
                     [NQ_DIGIT_VALUES]; /* for each digit of a probe, the lanes that it does not attack */
    nq_placements probes;               /* the joins stack filtered copies on top */
    size_t first, rows;                 /* whole tiles, of which the band may fill only a part */
} nq_band;

/* The symmetry weights of the cells of the larger colour's matrix. */
typedef struct {
    _Alignas(64) uint16_t of_row[2][NQ_MAX_SETS]; /* in a column that is not tied, and in one that is */
    nq_column_weight of_column[NQ_MAX_SETS];
    unsigned largest_cell; /* one less than a power of two, and so small that any weight times it fits 16 bits */
} nq_factors;
