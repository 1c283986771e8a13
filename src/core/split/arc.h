/* The row patterns of a unit: an arc of their necklace.
 *
 * Bend the board's rows into a ring and turn it, so that every row moves down and the last comes back on top. The
 * patterns that this gives are a necklace. At each turn, only the colour that owns the last row changes its shape. The
 * other has merely moved, and keeps its pairs. Here # is a row of the larger colour, on a board of 8:
 *
 *   turn   rows 0 to 7   the row that came round   is joined
 *    0     ##.#.#..                                both colours
 *    1     .##.#.#.      the smaller colour's      the smaller
 *
 * An arc is the turns for which the fixed rows do not come round, so the larger colour's lanes stay as they are. On an
 * odd board a queen must keep its colour: a turn moves two rows, and the rows of each parity are a ring of their own.
 */
#pragma once

#include "core/split/families.h"

/* Each colour's probes are placed as they lie to its lanes, which do not move. */
typedef struct {
    int lines; /* that the fixed rows have moved down, which gives the smaller colour other lanes */
    nq_area many, few;
    bool many_is_new, few_is_new; /* its shape is not that of the turn before */
} nq_arc_pattern;

int nq_arc_length(int n, const nq_family *family);
nq_arc_pattern nq_arc_at(int n, const nq_family *family, unsigned varying, int offset);

/* The rows of a member's lanes: those of the larger colour, and those of the smaller after so many lines. */
nq_area nq_arc_many_lanes(const nq_family *family, int member);
nq_area nq_arc_few_lanes(int n, const nq_family *family, int member, int lines);
