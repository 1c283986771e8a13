/* Uses the board's symmetries. Of the solutions that they map to each other, only some are counted, each with a weight
 * for the others. The weights are part of the run format (docs/units.md).
 *
 * Call the larger colour's fixed rows F, its varying rows V, its even columns X and its odd columns Y. Each symmetry
 * pairs a pattern with its image, and one comparison decides between them. The winner weighs 2 and the loser 0; in a
 * tie, both weigh 1.
 *
 *   symmetry                        does                        counted is
 *   upside down                     reverses F                  the lesser of F and its mirror image
 *   left for right, even board      swaps F with V, X with Y    key V <= key F
 *   left for right, odd board       reverses X and Y            both, but they share a cell (shapes.h)
 *   transposing                     swaps rows with columns     the columns' key <= the rows'
 *   swapping balanced colours       complements every set       the lesser bracelet of F
 *
 * No symmetry disturbs another's comparison, so the weights multiply. Take N = 12, with eight queens in that colour:
 *
 *   F = 010111, key 23    is less than its mirror image 011101       2
 *   V = 111100, key 15    is less than F's key                       2
 *   X = 101110, key 23    the larger of these two ties with F's key  1
 *   Y = 001111, key 15
 *
 * Each solution of this pattern counts 4 times. With Y = 110110, whose key is 27, it would not be counted at all. */
#pragma once

#include "core/split/keys.h"

/* Whether these fixed rows hold line 0 and have a weight. */
bool nq_is_member(const nq_keys *keys, int queens, nq_line_set fixed);

/* The weight of a member's rows at one offset of its arc (arc.h): at most 4. */
int nq_row_weight(const nq_keys *keys, int queens, nq_line_set fixed, unsigned varying, int offset);

/* Whether the key of X (parity 0) or Y (parity 1) is compared with that of the fixed rows. A pattern weighs the least
 * that any of its compared sets does. */
bool nq_columns_are_compared(int n, nq_line_set fixed, int parity);
