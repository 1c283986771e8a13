#include "core/plain/group.h"

#include <string.h>

#include "core/join/choice.h"
#include "core/join/spread.h"

enum { SPARSE_SURPLUS = 4 }; /* queens more than the other colour, from which the sparse join is the faster */

/* What the units of a group ask of the columns. */
typedef struct {
    int queens;               /* of many */
    int needed_spread;        /* of its columns, by the unit that needs least */
    uint32_t of_many, of_few; /* the columns that each colour can reach in some unit */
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

static column_demand demand_of(const nq_board *board, const nq_group_unit *units, size_t count)
{
    nq_roles first = units->roles;
    int least_spread = needed_spread(first);
    uint32_t many_rows = 0, few_rows = 0;
    for (const nq_group_unit *unit = units; unit < units + count; unit++) {
        least_spread = NQ_MIN(least_spread, needed_spread(unit->roles));
        many_rows |= unit->roles.rows;
        few_rows |= nq_low_bits(board->n) ^ unit->roles.rows;
    }
    return (column_demand){nq_popcount(first.rows), least_spread, reach_of_colour(board, first.many, many_rows),
                           reach_of_colour(board, nq_other_colour(first.many), few_rows)};
}

/* Lists the ways to divide the columns of many's lanes, or of its probes, between the colours: those in which many has
 * so many queens, each colour can reach all its columns, the set has a weight and the spread rule leaves room; of
 * those, only a portion. The sets leave out the placed queens' columns. */
static void divide_columns(nq_group_tables *tables, column_demand demand, int parity, int queens, nq_portion portion,
                           bool of_probes)
{
    const nq_board *board = tables->board;
    unsigned all = nq_low_bits(nq_lines(board->n, parity));
    unsigned unplaced = nq_lines_of(nq_board_free_columns(board, parity), parity).set;
    unsigned of_many = nq_lines_of(demand.of_many, parity).set, of_few = nq_lines_of(demand.of_few, parity).set;
    nq_group_colour *has_lanes = of_probes ? &tables->few : &tables->many;
    nq_group_colour *has_probes = of_probes ? &tables->many : &tables->few;
    size_t count = 0, found = 0;
    unsigned either = of_many & of_few, taken = 0;
    do { /* every subset of `either`, in ascending order */
        nq_line_set columns = {taken | (all ^ of_few), parity};
        if (nq_popcount(columns.set) != queens || (of_many | of_few) != all)
            continue;
        int spread = nq_widest_spread(board->n, columns, demand.queens);
        int set_weight = tables->weigh_columns ? tables->weigh_columns(tables->context, columns) : 1;
        if (!set_weight || spread < demand.needed_spread || !nq_portion_holds(portion, found++))
            continue;
        if (of_probes)
            tables->row_spread[count] = spread;
        unsigned probes = of_probes ? columns.set : ~columns.set;
        tables->set_weights[of_probes][count] = (uint8_t)set_weight;
        has_lanes->lane_sets[count] = (nq_lane_columns){unplaced & ~probes, 1};
        has_probes->probe_sets[count++] = (uint16_t)(unplaced & probes);
    } while ((taken = (taken - either) & either));
    tables->set_weights[of_probes][count] = 0;
    has_lanes->panel.lane_set_count = has_probes->panel.probe_set_count = count;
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

/* The colour's quarter in the rows of one parity. */
static nq_area area_of(const nq_group_tables *tables, const nq_group_colour *colour, nq_roles roles, int row_parity)
{
    bool many = colour == &tables->many;
    return (nq_area){.rows = nq_lines_of(many ? roles.rows : nq_low_bits(tables->board->n) ^ roles.rows, row_parity),
                     .column_parity = nq_column_parity(many ? roles.many : nq_other_colour(roles.many), row_parity)};
}

static bool lay_out(nq_group_tables *tables, nq_group_colour *colour, nq_roles roles, int queens)
{
    nq_panel *panel = &colour->panel;
    /* Each placed queen, of either colour, thins the pairs out about as much as one more queen of surplus does. */
    int surplus = queens - (tables->board->n - queens) + nq_popcount(tables->board->placed);
    int probe_queens = nq_popcount(panel->probe_sets[0]);
    nq_colour_size size = {probe_queens, surplus, surplus >= SPARSE_SURPLUS};
    nq_choose_join(panel, tables->board->n, size, tables->joiner.setup);
    panel->areas[0] = area_of(tables, colour, roles, roles.fixed_parity);
    return nq_cell_map_plain(&colour->map, panel->probe_set_count, panel->lane_set_count) &&
           nq_layout_panel(&tables->joiner.layout, panel, &colour->quarter, &tables->arena);
}

nq_status nq_group_build(nq_group_tables *tables, const nq_group_unit *units, size_t count, nq_portion portion,
                         nq_error *err)
{
    const nq_board *board = tables->board;
    nq_group_colour *many = &tables->many, *few = &tables->few;
    nq_roles roles = units->roles;
    column_demand demand = demand_of(board, units, count);
    int lane_parity = nq_column_parity(roles.many, roles.fixed_parity);
    int lane_queens = nq_popcount(roles.rows & nq_parity_lines(roles.fixed_parity));
    nq_portion of_lanes, of_probes;
    cut_matrix(portion, &of_lanes, &of_probes);
    divide_columns(tables, demand, lane_parity, lane_queens, of_lanes, false);
    divide_columns(tables, demand, !lane_parity, demand.queens - lane_queens, of_probes, true);
    tables->has_lanes = false;
    if (!many->panel.lane_set_count || !few->panel.lane_set_count)
        return NQ_OK;
    nq_arena_reset(&tables->arena);
    if (!lay_out(tables, many, roles, demand.queens) || !lay_out(tables, few, roles, board->n - demand.queens))
        return nq_fail_memory(err);
    tables->has_lanes = many->panel.tree_count && few->panel.tree_count;
    return NQ_OK;
}

/* Chooses the rows of many that the spread rule leaves. False if there are none. */
static bool choose_rows(nq_group_tables *tables, nq_roles roles)
{
    bool any = false;
    int needed = needed_spread(roles);
    for (size_t row = 0; row < tables->many.panel.probe_set_count; row++)
        any |= tables->wanted_rows[row] = tables->row_spread[row] >= needed;
    return any;
}

static size_t cells_of(const nq_group_colour *colour)
{
    return colour->panel.lane_set_count * nq_matrix_height(colour->panel.probe_set_count);
}

nq_status nq_group_count(nq_group_tables *tables, const nq_group_unit *unit, nq_u128 *total, nq_error *err)
{
    nq_roles roles = unit->roles;
    nq_joiner *joiner = &tables->joiner;
    nq_group_colour *many = &tables->many, *few = &tables->few;
    if (!tables->has_lanes || !choose_rows(tables, roles))
        return NQ_OK;
    nq_join of_few = {&few->panel, &few->quarter, area_of(tables, few, roles, !roles.fixed_parity), NULL};
    nq_join of_many = {&many->panel, &many->quarter, area_of(tables, many, roles, !roles.fixed_parity),
                       tables->wanted_rows};
    nq_fold fold = {
        .many = &many->map, .few = &few->map, .x_weights = tables->set_weights[0], .y_weights = tables->set_weights[1]};
    memcpy(fold.weight, tables->weight, sizeof fold.weight);
    NQ_TRY(nq_joiner_clear(joiner, &joiner->pairs, cells_of(few), err));
    NQ_TRY(nq_joiner_clear(joiner, &joiner->weights, cells_of(many), err));
    NQ_TRY(nq_join_pairs(joiner, &of_few, err));
    nq_join_fold(joiner, &fold);
    return nq_join_weigh(joiner, &of_many, total, err);
}

static void open_colour(nq_group_colour *colour, const nq_board *board, const nq_setup *setup)
{
    colour->panel = (nq_panel){.members = 1, .lane_sets = colour->lane_sets, .probe_sets = colour->probe_sets};
    colour->quarter.board = board;
    colour->quarter.cancel = setup->cancel;
}

static void close_colour(nq_group_colour *colour)
{
    nq_panel_free(&colour->panel);
    nq_quarter_free(&colour->quarter);
    nq_buffer_free(&colour->map.memory);
}

/* The arena has no limit, so the panels keep all their lanes. */
void nq_group_open(nq_group_tables *tables, const nq_board *board, const nq_setup *setup)
{
    tables->board = board;
    tables->weight[1][1] = 1;
    nq_joiner_open(&tables->joiner, setup, board->n, 0);
    nq_arena_init(&tables->arena, nq_page_bytes(board->n), SIZE_MAX);
    open_colour(&tables->many, board, setup);
    open_colour(&tables->few, board, setup);
}

void nq_group_close(nq_group_tables *tables)
{
    nq_joiner_close(&tables->joiner);
    nq_arena_free(&tables->arena);
    close_colour(&tables->many);
    close_colour(&tables->few);
}
