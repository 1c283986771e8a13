#include "core/split/tables.h"

#include "core/join/choice.h"
#include "core/join/spread.h"
#include "core/join/tuning.h"
#include "core/split/arc.h"
#include "core/split/symmetry.h"

/* The sparse join wins where few pairs survive, as they do in a colour with well over half of the queens. The two joins
 * tie near a surplus of four queens. */
bool nq_sparse_is_faster(int n, int queens)
{
    return queens - (n - queens) >= (queens > 12 ? 4 : 5);
}

/* Whether listing each probe once (shapes.h) is worth the lanes that it repeats. Those must fit in the memory too. */
static bool probes_cost_most(int n, int queens)
{
    return n >= 28 && nq_sparse_is_faster(n, queens) && queens <= 16;
}

/* A set that is not compared with the fixed rows gets the highest weight, so that the pattern's other set decides. */
static void choose_sets(nq_weighted_sets *chosen, const nq_keys *keys, const nq_family *family, int parity)
{
    int n = keys->n, queens = family->queens;
    bool compared = nq_columns_are_compared(n, nq_member_rows(family, 0), parity);
    unsigned limits[NQ_MAX_MEMBERS];
    for (int member = 0; member < family->members; member++)
        limits[member] = compared ? nq_member_key(keys, family, member) : UINT32_MAX;
    unsigned keys_of[NQ_MAX_SETS];
    chosen->count = 0;
    for (nq_line_set columns = {0, parity}; columns.set < 1U << nq_lines(n, parity); columns.set++)
        if (nq_popcount(columns.set) == (queens + !parity) / 2 &&
            nq_key(keys, queens, columns) <= limits[family->members - 1]) {
            chosen->sets[chosen->count] = (uint16_t)columns.set;
            chosen->complements[chosen->count] = (uint16_t)nq_complement(n, columns).set;
            keys_of[chosen->count++] = nq_key(keys, queens, columns);
        }
    for (int member = 0; member < family->members; member++) {
        for (size_t i = 0; i < chosen->count; i++)
            chosen->set_weights[member][i] = (uint8_t)nq_lesser_weight(keys_of[i], limits[member]);
        chosen->set_weights[member][chosen->count] = 0;
    }
}

/* For each set, the members that give it a weight, and whose rows can lie far enough apart for it (spread.h).
 * Returns whether there are any. */
static bool find_members(const nq_weighted_sets *sets, int parity, int n, const nq_family *family, uint16_t *members_of)
{
    int queens = family->queens, rows_spread[NQ_MAX_MEMBERS];
    for (int member = 0; member < family->members; member++) /* at either end of its gap, the rows lie furthest apart */
        rows_spread[member] = NQ_MAX(
            nq_widest_spread(n, nq_member_rows(family, member), queens),
            nq_widest_spread(n, nq_shifted(nq_member_rows(family, member), 2 * family->gap + 1 - n % 2), queens));
    unsigned any = 0;
    for (size_t i = 0; i < sets->count; i++) {
        int spread = nq_widest_spread(n, (nq_line_set){sets->sets[i], parity}, queens);
        unsigned members = 0;
        for (int member = 0; member < family->members; member++)
            members |=
                (unsigned)(sets->set_weights[member][i] && nq_spreads_suffice(queens, rows_spread[member], spread))
                << member;
        any |= members_of[i] = (uint16_t)members;
    }
    return any;
}

/* A row that holds line 0 also stands for its mirror image, which on an even board has other partners. */
static void find_row_spreads(nq_tables *tables, int n, int queens)
{
    for (int index = 0; index < NQ_PANELS; index++) {
        const nq_panel_sets *panel = &tables->many.panels[index];
        for (size_t row = 0; row < panel->probe_set_count; row++) {
            nq_line_set own = {panel->probe_sets[row], 1}, image = {nq_reversed(own.set, nq_lines(n, 1)), 1};
            tables->row_spread[index][row] =
                NQ_MAX(nq_widest_spread(n, own, queens), own.set & 1 ? nq_widest_spread(n, image, queens) : 0);
        }
    }
}

/* Adds the panels of the larger colour if `lines` is -1, and otherwise those of the smaller after so many lines. */
static void add_panels(nq_tables *tables, int n, const nq_family *family, int lines, const nq_setup *setup)
{
    bool many = lines < 0;
    int queens = many ? family->queens : n - family->queens;
    int probe_queens = many ? queens / 2 : nq_lines(n, 0) - (family->queens + 1) / 2;
    nq_colour_size colour = {probe_queens, queens - (n - queens), nq_sparse_is_faster(n, queens)};
    for (int index = 0; index < NQ_PANELS; index++) {
        nq_panel *panel = &tables->panels[tables->panel_count++];
        panel->members = family->members;
        nq_choose_join(panel, n, colour, setup);
        for (int member = 0; member < family->members; member++)
            panel->areas[member] =
                many ? nq_arc_many_lanes(family, member) : nq_arc_few_lanes(n, family, member, lines);
        nq_shapes_describe(many ? &tables->many : &tables->few, index, panel);
    }
}

bool nq_tables_describe(nq_tables *tables, const nq_keys *keys, const nq_family *family, const nq_setup *setup)
{
    int n = keys->n;
    nq_weighted_sets *x = &tables->columns[0], *y = &tables->columns[1];
    uint16_t members_of_x[NQ_MAX_SETS], members_of_y[NQ_MAX_SETS];
    tables->panel_count = 0;
    nq_family_rows(keys, family, tables->varying);
    choose_sets(x, keys, family, 0);
    choose_sets(y, keys, family, 1);
    if (!find_members(x, 0, n, family, members_of_x) || !find_members(y, 1, n, family, members_of_y))
        return true;
    tables->few.cut = NQ_CUT_LANES;
    tables->many.cut =
        probes_cost_most(n, family->queens) || nq_split_tuning_of(setup).cuts_probes ? NQ_CUT_PROBES : NQ_CUT_LANES;
    if (!nq_shapes_build(&tables->many, n, family->members, (nq_column_sets){0, x->sets, x->count}, members_of_x,
                         (nq_column_sets){1, y->sets, y->count}) ||
        !nq_shapes_build(&tables->few, n, family->members, (nq_column_sets){1, y->complements, y->count}, members_of_y,
                         (nq_column_sets){0, x->complements, x->count}))
        return false;
    find_row_spreads(tables, n, family->queens);
    for (int lines = -1; lines <= family->gap; lines++)
        add_panels(tables, n, family, lines, setup);
    return true;
}

void nq_tables_free(nq_tables *tables)
{
    nq_shapes_free(&tables->many);
    nq_shapes_free(&tables->few);
    for (size_t i = 0; i < NQ_LENGTH(tables->panels); i++)
        nq_panel_free(&tables->panels[i]);
}
