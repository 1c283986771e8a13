/* Lays a colour's lanes out: lists them, deals them into slices, and hangs those in trees. */
#pragma once

#include "core/split/loops.h"

/* Which join a colour of so many queens gets. Its lanes are laid out for that one. */
bool nq_join_is_sparse(int n, int queens, const nq_setup *setup);

/* Lays out the placements of colour->quarter on colour->sets, with `scratch` to list them in. False when out of memory.
 */
bool nq_colour_lay_out(nq_colour *colour, const nq_setup *setup, nq_placements *scratch);
void nq_colour_free(nq_colour *colour);
