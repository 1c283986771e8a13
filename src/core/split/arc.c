#include "core/split/arc.h"

int nq_arc_turns(int n, const nq_family *family)
{
    return n ? (family->gap + 1) * (n % 2 ? 1 : 2) : 1; /* a board without rows cannot be turned */
}

/* They lie half way down their gap, where the busiest diagonals are those of a footprint. */
nq_area nq_arc_many_lanes(const nq_family *family, int member)
{
    return (nq_area){.rows = nq_member_rows(family, member), .shift = family->gap};
}

nq_area nq_arc_few_lanes(int n, const nq_family *family, int member, int lines)
{
    return (nq_area){.rows = nq_complement(n, nq_shifted(nq_member_rows(family, member), 2 * lines))};
}

static nq_turn place_probes(int n, const nq_family *family, unsigned varying, int turn)
{
    int rows = n % 2 ? 2 * turn : turn;
    nq_line_set turned = {varying, !family->parity};
    turned.set = nq_rotated(varying, (turned.parity + rows) / 2, nq_lines(n, turned.parity));
    turned.parity = (turned.parity + rows) % 2;
    return (nq_turn){.lines = rows / 2,
                     .many = {.rows = turned, .shift = family->gap - rows},
                     .few = {.rows = nq_complement(n, turned), .shift = -(rows % 2)}};
}

/* Whether the rows of one turn are those of the turn before, which has the same shift or a larger one. */
static bool have_same_rows(nq_area now, nq_area before)
{
    return nq_all_lines(now.rows) == (uint64_t)nq_all_lines(before.rows) << (before.shift - now.shift);
}

nq_turn nq_arc_turn(int n, const nq_family *family, unsigned varying, int turn)
{
    nq_turn now = place_probes(n, family, varying, turn),
            before = place_probes(n, family, varying, NQ_MAX(turn - 1, 0));
    now.many_is_new = !turn || !have_same_rows(now.many, before.many);
    now.few_is_new = !turn || now.lines != before.lines || !have_same_rows(now.few, before.few);
    return now;
}
