/* The units of the split's numbering 1, and how they use the eight symmetries and translation. docs/units.md has the
 * rules. Everything here is part of the run format.
 *
 * A pattern is the rows, or the columns, of the colour that has more queens. It is two sets, one of each parity.
 * A unit is a row pattern together with its shifts down the board. It covers every column pattern, each with a weight.
 */
#pragma once

#include "base/error.h"
#include "core/join/lines.h"

/* The units that share their fixed rows: those whose queens stand in even columns. The rows of the other parity vary
 * from unit to unit, and their queens stand in odd columns. */
typedef struct {
    uint64_t first_unit;
    uint32_t units;
    int queens; /* of the larger colour */
    nq_line_set fixed;
} nq_stretch;

typedef struct {
    int n;
    uint64_t units;
    size_t stretch_count;
    nq_stretch *stretches;
} nq_patterns;

nq_status nq_patterns_create(nq_patterns *patterns, int n, nq_error *err);
void nq_patterns_free(nq_patterns *patterns);

const nq_stretch *nq_patterns_stretch(const nq_patterns *patterns, uint64_t unit);

/* Lists the varying rows of each unit of a stretch. */
void nq_stretch_rows(int n, const nq_stretch *stretch, uint16_t *sets);

/* By how many rows a unit is shifted at most. */
int nq_unit_room(int n, const nq_stretch *stretch, unsigned varying);

/* How many row patterns each shift of the unit stands for. */
int nq_unit_weight(int n, const nq_stretch *stretch, unsigned varying);

/* A set of columns weighs 0, 1 or 2, and a pattern's weight follows from those of its two sets. */
int nq_weigh_columns(int n, const nq_stretch *stretch, nq_line_set columns);
int nq_weigh_pattern(int n, int x_weight, int y_weight);
