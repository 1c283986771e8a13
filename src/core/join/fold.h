/* Turns the smaller colour's pairs into the weights of the larger colour's.
 *
 * A column pattern is two sets: the larger colour has its lanes on X and its probes on Y. The smaller colour has its
 * lanes on what Y leaves and its probes on what X leaves, so the rows of one matrix are the columns of the other. The
 * sets are known here by their indices. For every X and Y, the fold reads the smaller colour's cell, and adds it to the
 * larger colour's cell, times the pattern's weight. Several patterns may share a cell, in either matrix.
 *
 * A view says which cell a pattern has. It cuts the sets of a colour's probes into ranges, whose cells are neighbours
 * in a column whatever the lanes' set is, so that vectors can move them. With more than one range, the matrix must
 * begin with NQ_TILE cells that no pattern has, as a vector may begin before its range. */
#pragma once

#include "core/join/lines.h"
#include "core/join/matrix.h"

enum { NQ_MAX_ROW_RANGES = 2 * (NQ_MAX_LINES + 1), NQ_SET_WEIGHTS = 3, NQ_MAX_WEIGHT = 8 };

/* A cell for each member of a pool: `first + member * step`. */
typedef struct {
    uint32_t first, step;
} nq_cells;

/* An index that equals the number of sets stands for none. */
typedef struct {
    size_t length;
    uint16_t *probe_sets; /* the index of each, followed by a tile's height of none */
    nq_cells *cells;      /* for each set of the lanes, and for none, those of the range's first set */
} nq_row_range;

/* Starts zeroed. */
typedef struct {
    int range_count;
    nq_row_range ranges[NQ_MAX_ROW_RANGES];
    bool *doubled; /* for each set of the probes, and none: it also stands for an image that no range has */
    nq_buffer memory;
} nq_cell_map;

/* Makes room for so many ranges, all empty: each of their sets is none. False when out of memory. */
bool nq_cell_map_clear(nq_cell_map *map, int ranges, size_t probe_set_count, size_t lane_set_count);

/* The view of a matrix that has a cell of its own for each pattern. */
bool nq_cell_map_plain(nq_cell_map *map, size_t probe_set_count, size_t lane_set_count);

typedef struct {
    const nq_cell_map *many, *few;
    int member;
    /* Each set has a rank, and a pattern weighs weight[rank of X][rank of Y]. Rank 0 weighs nothing; none has it. */
    const uint8_t *x_weights, *y_weights;
    uint8_t weight[NQ_SET_WEIGHTS][NQ_SET_WEIGHTS];
} nq_fold;
