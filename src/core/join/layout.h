/* Lays a colour's lanes out: lists them, deals them into slices, and hangs those in trees. */
#pragma once

#include "core/join/loops.h"

/* Which join a colour is laid out for: the faster one, or in a recount the other. */
bool nq_join_is_sparse(bool sparse_is_faster, const nq_setup *setup);

/* Lays out the placements of colour->quarter on colour->sets, with `scratch` to list them in. False when out of memory.
 */
bool nq_colour_lay_out(nq_colour *colour, const nq_setup *setup, nq_placements *scratch);
void nq_colour_free(nq_colour *colour);
