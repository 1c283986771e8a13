#include "core/split/arc.h"

int nq_arc_length(int n, const nq_family *family)
{
    return n ? (family->gap + 1) * (n % 2 ? 1 : 2) : 1; /* a board without rows has one pattern */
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

static nq_arc_pattern place_probes(int n, const nq_family *family, unsigned varying, int offset)
{
    int rows = n % 2 ? 2 * offset : offset;
    nq_line_set rotated = {varying, !family->parity};
    rotated.set = nq_rotated(varying, (rotated.parity + rows) / 2, nq_lines(n, rotated.parity));
    rotated.parity = (rotated.parity + rows) % 2;
    return (nq_arc_pattern){.lines = rows / 2,
                            .many = {.rows = rotated, .shift = family->gap - rows},
                            .few = {.rows = nq_complement(n, rotated), .shift = -(rows % 2)}};
}

/* Whether the rows at one offset are those at the offset before, which has the same shift or a larger one. */
static bool have_same_rows(nq_area now, nq_area before)
{
    return nq_all_lines(now.rows) == (uint64_t)nq_all_lines(before.rows) << (before.shift - now.shift);
}

nq_arc_pattern nq_arc_at(int n, const nq_family *family, unsigned varying, int offset)
{
    nq_arc_pattern now = place_probes(n, family, varying, offset),
                   before = place_probes(n, family, varying, NQ_MAX(offset - 1, 0));
    now.many_is_new = !offset || !have_same_rows(now.many, before.many);
    now.few_is_new = !offset || now.lines != before.lines || !have_same_rows(now.few, before.few);
    return now;
}
