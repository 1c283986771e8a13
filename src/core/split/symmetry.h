/* The weights by which a counted solution stands for its images. They are part of the run format (docs/units.md).
 *
 * Call the larger colour's fixed rows F, its varying rows V, its even columns X and its odd columns Y. Each symmetry
 * pairs patterns off, and one comparison says which of the two is counted, as in nq_lesser_weight:
 *
 *   symmetry                        does                        counted is
 *   upside down                     reverses F                  the lesser shape of F
 *   left for right, even board      swaps F with V, X with Y    key V <= key F
 *   left for right, odd board       reverses X and Y            both, but they share a cell (shapes.h)
 *   transposing                     swaps rows with columns     the columns' key <= the rows'
 *   swapping balanced colours       complements every set       the lesser bracelet of F
 *
 * No symmetry disturbs another's comparison, so the weights multiply. */
#pragma once

#include "core/split/keys.h"

/* Whether these fixed rows hold line 0 and have a weight. */
bool nq_is_member(const nq_keys *keys, int queens, nq_line_set fixed);

/* The weight of a member's rows at one turn of its arc (arc.h): at most 4. */
int nq_row_weight(const nq_keys *keys, int queens, nq_line_set fixed, unsigned varying, int offset);

/* Whether the key of X (parity 0) or Y (parity 1) is compared with that of the fixed rows. A pattern weighs the least
 * that any of its compared sets does. */
bool nq_columns_are_compared(int n, nq_line_set fixed, int parity);
