/* The fold: turns the pairs of the smaller colour, `few`, into weights for the pairs of the larger colour, `many`.
 *
 * Say `many` uses the even columns X and the odd columns Y, and `few` all the others. Each pair of `many` then makes
 * one solution with each pair of `few`. So its weight is the number of pairs that `few` has in those other columns.
 *
 * `many` has its lanes on X and its probes on Y. `few` has its lanes on what Y leaves and its probes on what X leaves.
 * So in the simplest case the fold transposes the matrix. This is N = 6, with dark queens in rows 0, 1, 4 and 5:
 *
 *         pairs of few                           weights of many
 *
 *             Y: 1,3  1,5  3,5                       X: 0,2  0,4  2,4
 *   X: 0,2        0    0    1              Y: 1,3        0    1    1
 *      0,4        1    0    0      -->        1,5        0    0    1
 *      2,4        1    1    0                 3,5        1    0    0
 *
 * The dark queens have only one pair, at X = 0,2 and Y = 3,5. Its weight is 1, so there is one solution: 2 5 1 4 0 3.
 *
 * With symmetry, two things are added. Each count is multiplied by the weight of its X and Y (split/symmetry.h). And
 * several patterns share one cell, in either matrix (split/shapes.h). So each colour has a cell map, which gives the
 * cell of every X and Y, and the fold adds to a cell instead of setting it.
 *
 * A map knows the sets by their indices. It cuts the sets of the probes into row ranges, whose cells are consecutive in
 * a column whatever the lanes' set is, so that vectors can move them. A vector may begin before its range. So a matrix
 * with more than one range must begin with NQ_TILE cells that no pattern has. */
#pragma once

#include "core/join/lines.h"
#include "core/join/matrix.h"

enum { NQ_MAX_ROW_RANGES = 2 * (NQ_MAX_LINES + 1), NQ_SET_WEIGHTS = 3, NQ_MAX_WEIGHT = 8 };

/* A cell for each member of a family: `first + member * step`. */
typedef struct {
    uint32_t first, step;
} nq_cells;

/* The sets of the probes that have consecutive rows. An index that equals the number of sets is "none": it is
 * padding. */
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

/* The map of a matrix that has a cell of its own for each pattern. */
bool nq_cell_map_plain(nq_cell_map *map, size_t probe_set_count, size_t lane_set_count);

typedef struct {
    const nq_cell_map *many, *few;
    int member;
    /* Each set weighs 0, 1 or 2, and a pattern weighs weight[that of X][that of Y]. If either weighs 0, as padding
     * does, so does the pattern. */
    const uint8_t *x_weights, *y_weights;
    uint8_t weight[NQ_SET_WEIGHTS][NQ_SET_WEIGHTS];
} nq_fold;
