/* A side is one colour: two quarter boards, to be joined into the pairs of placements that share no diagonal.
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
    NQ_STRIPE = NQ_SLICE_LANES / 8,
    NQ_MAX_SETS = 12928 /* 16 choose 8, in whole stripes */
};

/* A bit for each lane. A slice is 2n + 1 blocks: for each diagonal the lanes that leave it free, then those in use. */
typedef struct {
    _Alignas(64) uint64_t bits[NQ_SLICE_LANES / 64];
} nq_block;

static inline size_t nq_slice_blocks(int n)
{
    return 2 * (size_t)n + 1;
}

/* Cells saturate at UINT16_MAX, and whatever reads them checks for that (matrix.inc). Rows are a multiple of
 * NQ_STRIPE wide. */
typedef struct {
    uint16_t *cells;
    size_t width;
} nq_matrix;

/* The dense layout (stripes.c). A stripe is 64 columns of the matrix. Each byte of one of its slices holds up to eight
 * placements of one column: the even bytes serve the first 32 columns and the odd bytes the rest. */
typedef struct {
    uint32_t common; /* a key whose diagonals every lane uses; passes are sorted by it */
    uint32_t stripe;
    const nq_block *slice;
} nq_pass;

/* The sparse layout (tree.c). A fork leads to the lanes that use a diagonal and to the rest; a leaf is one slice. */
typedef struct {
    bool leaf;
    uint32_t key;    /* fork: its diagonal, or 0 to filter nothing; leaf: the diagonals that every lane uses */
    int32_t with;    /* fork: a node; leaf: the slice's number */
    int32_t without; /* a node, or -1 */
} nq_node;

typedef struct {
    nq_node *nodes; /* the root is the first */
    size_t node_count, node_room, leaf_count;
    nq_buffer slices, columns; /* columns: each lane's column of the matrix, as uint16_t */
} nq_tree;

typedef struct {
    bool sparse;
    uint16_t *sets; /* for each column of the matrix, the lanes' set of columns of the board; borrowed */
    size_t set_count;
    nq_quarter quarter; /* of the lanes while they are laid out, then of the probes */

    nq_pass *passes;
    size_t pass_count, pass_room;
    nq_buffer slices;

    nq_tree *trees;
    size_t tree_count, tree_room;
} nq_side;

static inline size_t nq_matrix_width(const nq_side *side)
{
    return nq_round_up(side->set_count, NQ_STRIPE);
}

enum {
    NQ_MAX_BAND_ROWS = 1 << (32 - NQ_KEY_DIAGONALS),
    NQ_BAND_PROBES = 1 << 19 /* a band ends soon after so many */
};

/* The probes of some consecutive rows of the matrix, and the joins' scratch space. */
typedef struct {
    nq_block table[NQ_MAX_DIGITS][NQ_DIGIT_VALUES]; /* for each digit of a probe, the lanes that it does not attack */
    nq_placements probes;                           /* the joins stack filtered copies on top */
    size_t rows;
    size_t row_begin[NQ_MAX_BAND_ROWS + 1];
} nq_band;

/* The symmetry weights of the cells of the larger colour's matrix. */
typedef struct {
    _Alignas(64) uint16_t of_column[2][NQ_MAX_SETS]; /* in a row that is not tied, and in one that is */
    nq_column_weight of_row[NQ_MAX_SETS];
    unsigned largest_cell; /* one less than a power of two, and so small that any weight times it fits 16 bits */
} nq_factors;

/* Each lays out the placements of side->quarter on side->sets, with `scratch` to list them in. Stripes
 * come out fuller if they may reorder the sets. False when out of memory. */
bool nq_lay_out_stripes(nq_side *side, const nq_kernel *kernel, bool reorder, nq_placements *scratch);
bool nq_lay_out_trees(nq_side *side, const nq_setup *setup, nq_placements *scratch);

void nq_side_free(nq_side *side);

/* Splitting more lanes than this among several trees bounds the scratch list. */
enum { NQ_TREE_LANES = 1 << 22 };
