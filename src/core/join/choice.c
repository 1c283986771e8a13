#include "core/join/choice.h"

#include "core/join/loops.h"
#include "core/join/tuning.h"

/* The plane join pays the same for each row of each slice, however few probes and hits that has. With few probes the
 * dense join is faster, and with few hits the sparse one. The more queens a probe has, the more of both there are. */
static bool planes_win(nq_colour_size colour, const nq_setup *setup)
{
    nq_plane_range range = nq_split_loops_of(setup)->planes_win;
    int beyond = NQ_MIN(colour.probe_queens - range.least_queens, (int)NQ_LENGTH(range.most_surplus) - 1);
    return beyond >= 0 && colour.surplus <= range.most_surplus[beyond];
}

/* A recount takes the slower of the dense and the sparse join. No count uses that one, whatever its kernel. */
static nq_join_kind join_of(nq_colour_size colour, const nq_setup *setup)
{
    if (setup->recount)
        return colour.sparse_beats_dense ? NQ_JOIN_DENSE : NQ_JOIN_SPARSE;
    if (planes_win(colour, setup))
        return NQ_JOIN_PLANES;
    return colour.sparse_beats_dense ? NQ_JOIN_SPARSE : NQ_JOIN_DENSE;
}

/* Wide footprints are taken where they cost a filter nothing. The plane join needs no probe's row, and a probe with
 * more queens than its code holds brings its tag along anyway. */
void nq_choose_join(nq_panel *panel, int n, nq_colour_size colour, const nq_setup *setup)
{
    nq_split_tuning tuning = nq_split_tuning_of(setup);
    bool has_tags = tuning.wide || colour.probe_queens > 2 * NQ_CODE_DIGITS;
    panel->join = tuning.join ? tuning.join : join_of(colour, setup);
    panel->centre = nq_centre_of(n, panel->join == NQ_JOIN_PLANES || (panel->join == NQ_JOIN_SPARSE && has_tags));
}

/* A straight line through what was measured with the kernel avx2: 2 at N=18, 4.5 at N=24 and 7 at N=28. */
double nq_join_recount_ratio(int n)
{
    return NQ_MAX(n - 14, 2) / 2.0;
}
