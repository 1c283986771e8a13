/* The row patterns of a unit, which are an arc of their necklace.
 *
 * Shift a pattern down cyclically, so that the last row comes back on top. All the patterns that this gives are a
 * necklace. With each shift, only the colour that owns the last row changes its shape. The other has merely moved, and
 * keeps its pairs. So each further pattern takes one join instead of two. Here # is a row of the larger colour:
 *
 *   offset   rows 0 to 7   the row that wrapped round   is joined
 *     0      ##.#.#..                                   both colours
 *     1      .##.#.#.      the smaller colour's         the smaller
 *     2      ..##.#.#      the smaller colour's         the smaller
 *     3      #..##.#.      the larger colour's          the larger
 *
 * An arc is the offsets at which no fixed row (families.h) has wrapped round, so the larger colour's lanes stay as they
 * are. On an odd board a queen must keep its colour. There each offset is two rows, and the rows of each parity wrap
 * round by themselves, so both colours often change. */
#pragma once

#include "core/split/families.h"

/* One pattern of an arc. The lanes are not moved, so each colour's probes are given by where they lie relative to
 * them. */
typedef struct {
    int lines; /* that the fixed rows have moved down, which gives the smaller colour other lanes */
    nq_area many, few;
    bool many_is_new, few_is_new; /* its shape is not that of the offset before */
} nq_arc_pattern;

int nq_arc_length(int n, const nq_family *family);
nq_arc_pattern nq_arc_at(int n, const nq_family *family, unsigned varying, int offset);

/* The rows of a member's lanes: those of the larger colour, and those of the smaller after so many lines. */
nq_area nq_arc_many_lanes(const nq_family *family, int member);
nq_area nq_arc_few_lanes(int n, const nq_family *family, int member, int lines);
