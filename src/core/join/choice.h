/* Which join counts a colour. docs/split.md compares the three. */
#pragma once

#include "core/join/panel.h"
#include "core/method.h"

/* What the choice goes by. */
typedef struct {
    int probe_queens; /* of each probe of the colour */
    int surplus;      /* how many more queens it has than the other colour. The more, the fewer of its pairs survive */
    bool sparse_beats_dense;
} nq_colour_size;

/* Sets the panel's join, and the size of its footprints. */
void nq_choose_join(nq_panel *panel, int n, nq_colour_size colour, const nq_setup *setup);

/* The CPU time of a recount divided by that of the count, roughly. A recount has to use a slower join. */
double nq_join_recount_ratio(int n);
