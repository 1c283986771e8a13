#include "core/split/tables.h"

#include "core/join/spread.h"
#include "core/join/tuning.h"

/* The sparse join wins where few pairs survive, as they do in a colour with well over half of the queens. The two joins
 * tie near a lead of four queens. */
static bool sparse_is_faster(int n, int queens)
{
    return queens - (n - queens) >= (queens > 12 ? 4 : 5);
}

/* Lists the larger colour's column sets of one parity that have a weight and leave it room. */
static size_t choose_sets(int n, const nq_stretch *stretch, int parity, uint16_t *sets)
{
    int queens = stretch->queens, rows_spread = nq_widest_spread(n, stretch->fixed, queens);
    size_t count = 0;
    for (nq_line_set columns = {0, parity}; columns.set < 1U << nq_lines(n, parity); columns.set++)
        if (nq_popcount(columns.set) == (queens + !parity) / 2 && nq_weigh_columns(n, stretch, columns).factor &&
            nq_spreads_suffice(queens, rows_spread, nq_widest_spread(n, columns, queens)))
            sets[count++] = (uint16_t)columns.set;
    return count;
}

static void complement_sets(int n, int parity, const uint16_t *sets, size_t count, uint16_t *complements)
{
    for (size_t i = 0; i < count; i++)
        complements[i] = (uint16_t)nq_complement(n, (nq_line_set){sets[i], parity}).set;
}

static bool lay_out(const nq_tables *tables, nq_colour *colour, nq_line_set rows, const nq_setup *setup,
                    nq_placements *scratch)
{
    bool many = colour == &tables->many;
    int n = tables->n, queens = tables->stretch->queens;
    colour->quarter.cancel = setup->cancel;
    colour->sparse = nq_join_is_sparse(sparse_is_faster(n, many ? queens : n - queens), setup);
    return nq_quarter_load(&colour->quarter, nq_split_loops_of(setup)->grow_level, n, rows, !many) &&
           nq_colour_lay_out(colour, setup, scratch);
}

bool nq_tables_add_shifts(nq_tables *tables, int shifts, int step, const nq_setup *setup, nq_placements *scratch)
{
    for (; tables->few_built < shifts; tables->few_built++) {
        nq_colour *colour = &tables->few[tables->few_built];
        nq_line_set rows = nq_shifted(tables->stretch->fixed, tables->few_built * step);
        colour->sets = tables->few_sets;
        colour->set_count = tables->many.probe_set_count;
        colour->probe_sets = tables->few_probe_sets;
        colour->probe_set_count = tables->many.set_count;
        if (!lay_out(tables, colour, nq_complement(tables->n, rows), setup, scratch)) {
            tables->stretch = NULL;
            return false;
        }
    }
    return true;
}

static void find_factors(nq_tables *tables, const nq_setup *setup)
{
    int n = tables->n;
    nq_factors *factors = &tables->factors;
    unsigned tuned = nq_split_tuning_of(setup).largest_cell;
    factors->largest_cell = tuned ? tuned : UINT16_MAX / (n % 2 ? 4 : 2);
    for (size_t column = 0; column < tables->many.set_count; column++)
        factors->of_column[column] = nq_weigh_columns(n, tables->stretch, (nq_line_set){tables->many_sets[column], 0});
    for (size_t row = 0; row < tables->many.probe_set_count; row++) {
        nq_line_set columns = {tables->many_probe_sets[row], 1};
        nq_column_weight weight = nq_weigh_columns(n, tables->stretch, columns);
        factors->of_row[false][row] = (uint16_t)(weight.factor * (weight.tied ? 1 : 2));
        factors->of_row[true][row] = (uint16_t)weight.factor;
        tables->row_spread[row] = nq_widest_spread(n, columns, tables->stretch->queens);
        tables->widest_row_spread = NQ_MAX(tables->widest_row_spread, tables->row_spread[row]);
    }
}

bool nq_tables_build(nq_tables *tables, int n, const nq_stretch *stretch, const nq_setup *setup, nq_placements *scratch)
{
    tables->n = n;
    tables->stretch = stretch;
    tables->few_built = 0;
    tables->widest_row_spread = -1;
    nq_stretch_rows(n, stretch, tables->varying);
    tables->many.sets = tables->many_sets;
    tables->many.set_count = choose_sets(n, stretch, 0, tables->many_sets);
    tables->many.probe_sets = tables->many_probe_sets;
    tables->many.probe_set_count = choose_sets(n, stretch, 1, tables->many_probe_sets);
    if (!tables->many.set_count || !tables->many.probe_set_count)
        return true;
    complement_sets(n, 0, tables->many_sets, tables->many.set_count, tables->few_probe_sets);
    complement_sets(n, 1, tables->many_probe_sets, tables->many.probe_set_count, tables->few_sets);
    if (!lay_out(tables, &tables->many, stretch->fixed, setup, scratch) ||
        !nq_tables_add_shifts(tables, 1, 0, setup, scratch)) {
        tables->stretch = NULL;
        return false;
    }
    find_factors(tables, setup);
    return true;
}

void nq_tables_free(nq_tables *tables)
{
    nq_colour_free(&tables->many);
    for (size_t i = 0; i < NQ_LENGTH(tables->few); i++)
        nq_colour_free(&tables->few[i]);
}
