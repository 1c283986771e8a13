#include "core/split/symmetry.h"

static int shape_weight(nq_line_set fixed)
{
    return nq_lesser_weight(fixed.set, nq_mirrored(fixed.set));
}

bool nq_is_member(const nq_keys *keys, int queens, nq_line_set fixed)
{
    return fixed.set == nq_lowered(fixed.set) && shape_weight(fixed) &&
           (!nq_is_balanced(keys->n, queens) || nq_complement_weight(keys, fixed));
}

/* With balanced colours either can be called the larger, so each solution is found twice and the weight is halved.
 * Where that would leave a half, the fixed rows are their own image upside down. That image has the odd offsets for the
 * even ones, so the even offsets alone are half of all. */
int nq_row_weight(const nq_keys *keys, int queens, nq_line_set fixed, unsigned varying, int offset)
{
    int weight = shape_weight(fixed);
    if (keys->n % 2)
        return weight;
    if (nq_is_balanced(keys->n, queens))
        weight = (weight * nq_complement_weight(keys, fixed) + (offset % 2 == 0)) / 2;
    return weight *
           nq_lesser_weight(nq_key(keys, queens, (nq_line_set){varying, !fixed.parity}), nq_key(keys, queens, fixed));
}

/* Transposing an odd board keeps the parity of every line, so only the columns of the fixed rows' parity are compared
 * with them. */
bool nq_columns_are_compared(int n, nq_line_set fixed, int parity)
{
    return n % 2 == 0 || parity == fixed.parity;
}
