#include "core/plain/group.h"

#include "core/join/layout.h"
#include "core/join/spread.h"
#include "core/join/tuning.h"

enum { SPARSE_LEAD = 4 }; /* queens more than the other colour, from which the sparse join is the faster */

/* What the members of a group ask of the columns. */
typedef struct {
    int queens;               /* of many */
    int needed_spread;        /* of its columns, by the member that needs least */
    uint32_t of_many, of_few; /* the columns that each colour can reach in some member */
} column_demand;

static int needed_spread(nq_roles roles)
{
    int rows_spread = nq_spread(nq_lines_of(roles.rows, 0), nq_lines_of(roles.rows, 1).set);
    return nq_needed_spread(nq_popcount(roles.rows), rows_spread);
}

static uint32_t reach_of_colour(const nq_board *board, nq_colour_name colour, uint32_t rows)
{
    uint32_t columns = 0;
    for (int parity = 0; parity < 2; parity++)
        columns |= nq_board_reach(board, rows & nq_parity_lines(parity)) & nq_cells_of(colour, parity);
    return columns;
}

static column_demand demand_of(const nq_board *board, const nq_member *members, size_t count)
{
    nq_roles first = members->roles;
    int least_spread = needed_spread(first);
    uint32_t many_rows = 0, few_rows = 0;
    for (const nq_member *member = members; member < members + count; member++) {
        least_spread = NQ_MIN(least_spread, needed_spread(member->roles));
        many_rows |= member->roles.rows;
        few_rows |= nq_low_bits(board->n) ^ member->roles.rows;
    }
    return (column_demand){nq_popcount(first.rows), least_spread, reach_of_colour(board, first.many, many_rows),
                           reach_of_colour(board, nq_other_colour(first.many), few_rows)};
}

/* The ways to divide the columns of one parity between the colours. The sets leave out the placed queens' columns. */
typedef struct {
    uint16_t *of_many, *of_few;
    int *spread; /* if given, receives the widest pattern that each set of many is part of */
} divisions;

/* Lists those in which many has so many queens, each colour can reach all its columns, and the spread rule leaves
 * room; of those, only a portion. Returns how many. */
static size_t divide_columns(const nq_board *board, column_demand demand, int parity, int queens, nq_portion portion,
                             divisions to)
{
    unsigned all = nq_low_bits(nq_lines(board->n, parity));
    unsigned unplaced = nq_lines_of(nq_board_free_columns(board, parity), parity).set;
    unsigned of_many = nq_lines_of(demand.of_many, parity).set, of_few = nq_lines_of(demand.of_few, parity).set;
    if ((of_many | of_few) != all)
        return 0;
    size_t count = 0, found = 0;
    unsigned either = of_many & of_few, taken = 0;
    do { /* every subset of `either`, in ascending order */
        nq_line_set columns = {taken | (all ^ of_few), parity};
        if (nq_popcount(columns.set) != queens)
            continue;
        int spread = nq_widest_spread(board->n, columns, demand.queens);
        if (spread < demand.needed_spread || !nq_portion_holds(portion, found++))
            continue;
        if (to.spread)
            to.spread[count] = spread;
        to.of_many[count] = (uint16_t)(unplaced & columns.set);
        to.of_few[count++] = (uint16_t)(unplaced & ~columns.set);
    } while ((taken = (taken - either) & either));
    return count;
}

/* A portion is a rectangle of the matrix: it repeats the least of the others' work if it is as near to a square as
 * their number allows. Gives which of the lanes' sets it has, and which of the probes'. */
static void cut_matrix(nq_portion portion, nq_portion *of_lanes, nq_portion *of_probes)
{
    uint32_t down = 1;
    for (uint32_t divisor = 2; divisor * divisor <= portion.count; divisor++)
        down = portion.count % divisor ? down : divisor;
    *of_lanes = (nq_portion){portion.index / down, portion.count / down};
    *of_probes = (nq_portion){portion.index % down, down};
}

/* Makes the colour's quarter stand for its rows of one parity. */
static bool load_quarter(nq_group_tables *tables, nq_colour *colour, nq_roles roles, int row_parity)
{
    int n = tables->board->n;
    bool many = colour == &tables->many;
    return nq_quarter_load(&colour->quarter, nq_split_loops_of(tables->multiplier.setup)->grow_level, n,
                           nq_lines_of(many ? roles.rows : nq_low_bits(n) ^ roles.rows, row_parity),
                           nq_column_parity(many ? roles.many : nq_other_colour(roles.many), row_parity));
}

static bool lay_out(nq_group_tables *tables, nq_colour *colour, nq_roles roles, int queens)
{
    const nq_setup *setup = tables->multiplier.setup;
    /* Each placed queen, of either colour, thins the pairs out about as much as one more queen of lead does. */
    int lead = queens - (tables->board->n - queens) + nq_popcount(tables->board->placed);
    colour->sparse = nq_join_is_sparse(lead >= SPARSE_LEAD, setup);
    return load_quarter(tables, colour, roles, roles.fixed_parity) &&
           nq_colour_lay_out(colour, setup, &tables->multiplier.band.probes);
}

nq_status nq_group_build(nq_group_tables *tables, const nq_member *members, size_t count, nq_portion portion,
                         nq_error *err)
{
    const nq_board *board = tables->board;
    nq_colour *many = &tables->many, *few = &tables->few;
    nq_roles roles = members->roles;
    column_demand demand = demand_of(board, members, count);
    int lane_parity = nq_column_parity(roles.many, roles.fixed_parity);
    int lane_queens = nq_popcount(roles.rows & nq_parity_lines(roles.fixed_parity));
    nq_portion of_lanes, of_probes;
    cut_matrix(portion, &of_lanes, &of_probes);
    many->set_count = few->probe_set_count =
        divide_columns(board, demand, lane_parity, lane_queens, of_lanes,
                       (divisions){tables->many_sets, tables->few_probe_sets, NULL});
    many->probe_set_count = few->set_count =
        divide_columns(board, demand, !lane_parity, demand.queens - lane_queens, of_probes,
                       (divisions){tables->many_probe_sets, tables->few_sets, tables->row_spread});
    many->tree_count = few->tree_count = 0;
    if (many->set_count && few->set_count &&
        !(lay_out(tables, many, roles, demand.queens) && lay_out(tables, few, roles, board->n - demand.queens)))
        return nq_fail_memory(err);
    return NQ_OK;
}

nq_status nq_group_count(nq_group_tables *tables, const nq_member *member, nq_u128 *total, nq_error *err)
{
    nq_roles roles = member->roles;
    if (!tables->many.tree_count || !tables->few.tree_count)
        return NQ_OK;
    if (!load_quarter(tables, &tables->few, roles, !roles.fixed_parity) ||
        !load_quarter(tables, &tables->many, roles, !roles.fixed_parity))
        return nq_fail_memory(err);
    nq_product product = {.unit = member->unit,
                          .many = &tables->many,
                          .few = &tables->few,
                          .few_count = 1,
                          .factors = &tables->factors,
                          .row_spread = tables->row_spread,
                          .needed_spread = needed_spread(roles)};
    nq_u128 solutions;
    NQ_TRY(nq_multiply(&tables->multiplier, &product, &solutions, err));
    *total += solutions;
    return NQ_OK;
}

void nq_group_open(nq_group_tables *tables, const nq_board *board, const nq_setup *setup)
{
    tables->board = tables->many.quarter.board = tables->few.quarter.board = board;
    tables->many.quarter.cancel = tables->few.quarter.cancel = setup->cancel;
    tables->multiplier.setup = setup;
    tables->many.sets = tables->many_sets;
    tables->many.probe_sets = tables->many_probe_sets;
    tables->few.sets = tables->few_sets;
    tables->few.probe_sets = tables->few_probe_sets;
    unsigned tuned = nq_split_tuning_of(setup).largest_cell;
    tables->factors.largest_cell = tuned ? tuned : INT16_MAX;
    for (size_t i = 0; i < NQ_MAX_SETS; i++) {
        tables->factors.of_row[false][i] = 1;
        tables->factors.of_column[i].factor = 1;
    }
}

void nq_group_close(nq_group_tables *tables)
{
    nq_multiplier_free(&tables->multiplier);
    nq_colour_free(&tables->many);
    nq_colour_free(&tables->few);
}
