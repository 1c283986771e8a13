/* Chooses which quarters of the board are the lanes and which the probes, for a unit of the plain split. Any choice
 * gives the same count.
 *
 * The colour with more queens left to place is `many`, and the other is `few` (join/join.h). Both have their lanes in
 * the rows of one parity, the fixed rows, and their probes in the others. So all units that agree in their fixed rows
 * have the same lanes.
 *
 * A join is cheapest with the larger quarter as its lanes, but laying lanes out costs more than listing probes. So
 * `many` gets its larger quarter as lanes only if a lot of units will share them. */
#pragma once

#include "core/board.h"

typedef struct {
    nq_colour_name many;
    uint32_t rows;    /* that hold many's queens, the placed ones too */
    int fixed_parity; /* of the rows of the lanes */
} nq_roles;

nq_roles nq_roles_for(const nq_board *board, uint32_t dark_rows, bool well_shared);

/* Units have the same lanes if this number is the same. */
static inline uint64_t nq_roles_lanes(nq_roles roles)
{
    return (uint64_t)(2 * roles.many + roles.fixed_parity) << 32 | (roles.rows & nq_parity_lines(roles.fixed_parity));
}
