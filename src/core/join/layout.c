#include "core/join/layout.h"

#include <stdlib.h>
#include <string.h>

#include "core/join/tuning.h"

static size_t lanes_per_deal(const nq_deal *deal)
{
    size_t tuned = nq_split_tuning_of(deal->setup).longest_list;
    return tuned ? tuned : deal->nibbles && !deal->setup->recount ? NQ_DENSE_DEAL_LANES : NQ_DEAL_LANES;
}

/* Appends the lanes on one set of columns. For the dense join it fills the last nibble with empty lanes. A set beyond
 * the board has the placements of the same set one line further left, with each diagonal moved on by one. */
static bool list_lanes(nq_layout *layout, const nq_quarter *quarter, uint32_t set, size_t column)
{
    nq_placements *list = layout->deal.list;
    nq_lanes *lanes = &layout->lanes;
    unsigned moved = set >> quarter->width;
    list->size = 0;
    if (!nq_split_loops_of(layout->deal.setup)->list_placements(quarter, set >> moved, 0, 0, list) ||
        !nq_lanes_reserve(lanes, list->size + NQ_NIBBLE))
        return false;
    nq_lanes more = *lanes; /* a copy, which the compiler can keep in registers */
    for (size_t i = 0, end = list->size; i < end; i++)
        nq_lanes_add(&more, nq_diagonals_of(&layout->diagonals, list, i) << moved, column);
    lanes->count = more.count;
    while (layout->deal.nibbles && lanes->count % NQ_NIBBLE)
        nq_lanes_add(lanes, NQ_EMPTY_LANE, column);
    return true;
}

/* Empties the bins into the list of lanes, and deals three quarters of it whenever it is full. The last lanes would
 * make poor slices by themselves, so they wait for the next bins. Those that use the central diagonals go first, as
 * they fit in with any that follow. This comes within a few percent of dealing all lanes at once. */
static bool deal_bins(nq_layout *layout)
{
    nq_deal *deal = &layout->deal;
    nq_lanes *lanes = &layout->lanes;
    for (size_t bin = NQ_BINS; bin--;)
        if (!nq_bins_empty(&layout->bins, bin, lanes, deal->arena) ||
            (lanes->count >= lanes_per_deal(deal) && !nq_deal_lanes(deal, lanes, lanes->count / 4)))
            return false;
    return true;
}

/* The first column that a tree which begins with this one cannot have. */
static size_t column_limit(const nq_deal *deal, const nq_panel *panel, size_t first)
{
    size_t tuned = nq_split_tuning_of(deal->setup).tree_members;
    size_t members = tuned ? tuned : NQ_MAX_MEMBERS;
    size_t end = (first / panel->lane_set_count + members) * panel->lane_set_count;
    return NQ_MIN(NQ_MIN(end, nq_panel_columns(panel)), first + NQ_TREE_COLUMNS);
}

static bool has_room(const nq_layout *layout)
{
    const nq_deal *deal = &layout->deal;
    size_t listed = layout->lanes.count;
    return listed < lanes_per_deal(deal) &&
           !nq_arena_is_full(deal->arena, listed / NQ_SLICE_LANES * deal->arena->page_bytes);
}

static bool load_member(nq_layout *layout, const nq_panel *panel, size_t member, nq_quarter *quarter)
{
    if (!nq_quarter_load(quarter, nq_split_loops_of(layout->deal.setup)->grow_level, panel->centre,
                         panel->areas[member]))
        return false;
    nq_diagonals_prepare(&layout->diagonals, quarter);
    return true;
}

/* Lists the lanes of the tree's columns, and decides where those end. If the lanes are too many to deal at once, all
 * end up in the bins, and *binned is set. */
static bool list_tree(nq_layout *layout, const nq_panel *panel, nq_quarter *quarter, nq_tree *tree, bool *binned)
{
    size_t limit = column_limit(&layout->deal, panel, tree->first_column), loaded = SIZE_MAX;
    bool goes_on;
    do {
        size_t column = tree->first_column + tree->columns, member = column / panel->lane_set_count;
        nq_lane_columns columns = panel->lane_sets[column % panel->lane_set_count];
        if (columns.members >> member & 1) {
            if ((member != loaded && !load_member(layout, panel, member, quarter)) ||
                !list_lanes(layout, quarter, columns.set, tree->columns))
                return false;
            loaded = member;
        }
        tree->columns++;
        bool overflows = !layout->deal.nibbles && layout->lanes.count >= lanes_per_deal(&layout->deal);
        goes_on = column + 1 < limit && (overflows ? !nq_arena_is_full(layout->deal.arena, 0) : has_room(layout));
        *binned |= overflows;
        if ((overflows || (*binned && !goes_on)) &&
            !nq_bins_fill(&layout->bins, panel->centre.n, &layout->lanes, layout->deal.arena))
            return false;
    } while (goes_on);
    return true;
}

bool nq_layout_tree(nq_layout *layout, const nq_panel *panel, size_t first, nq_quarter *quarter, nq_arena *arena,
                    nq_tree *tree)
{
    nq_deal *deal = &layout->deal;
    deal->centre = panel->centre;
    nq_find_busy(deal->centre, deal->busy);
    deal->nibbles = panel->join == NQ_JOIN_DENSE;
    deal->arena = arena;
    deal->leaf_count = layout->lanes.count = 0;
    tree->first_column = first;
    tree->columns = 0;
    bool binned = false;
    bool done = list_tree(layout, panel, quarter, tree, &binned) && (!binned || deal_bins(layout)) &&
                nq_deal_lanes(deal, &layout->lanes, 0);
    if (!done)
        memset(layout->bins.lanes, 0, sizeof layout->bins.lanes);
    return done && nq_tree_grow(tree, deal->leaves, deal->leaf_count, deal->busy);
}

bool nq_layout_panel(nq_layout *layout, nq_panel *panel, nq_quarter *quarter, nq_arena *arena)
{
    panel->tree_count = panel->kept_columns = 0;
    while (panel->kept_columns < nq_panel_columns(panel) && !nq_arena_is_full(arena, 0)) {
        size_t old_room = panel->tree_room;
        if (!NQ_RESERVE(panel->trees, panel->tree_room, panel->tree_count + 1))
            return false;
        memset(panel->trees + old_room, 0, (panel->tree_room - old_room) * sizeof *panel->trees);
        nq_tree *tree = &panel->trees[panel->tree_count];
        if (!nq_layout_tree(layout, panel, panel->kept_columns, quarter, arena, tree))
            return false;
        panel->kept_columns += tree->columns;
        panel->tree_count += tree->node_count > 0;
    }
    return true;
}

void nq_layout_free(nq_layout *layout)
{
    free(layout->deal.leaves);
    free(layout->lanes.diagonals);
    free(layout->lanes.columns);
}

void nq_panel_free(nq_panel *panel)
{
    for (size_t i = 0; i < panel->tree_room; i++)
        free(panel->trees[i].nodes);
    free(panel->trees);
}
