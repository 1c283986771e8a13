#include "core/split/unit.h"

#include <limits.h>

#include "core/join/spread.h"
#include "core/split/arc.h"
#include "core/split/symmetry.h"

typedef struct {
    nq_unit_work *work;
    const nq_keys *keys;
    const nq_family *family;
    const nq_tables *tables;
    unsigned varying;
    bool has_pairs; /* the joiner's are those of the smaller colour's present shape */
} walk;

static int row_weight(const walk *w, int member, int offset)
{
    return nq_row_weight(w->keys, w->family->queens, nq_member_rows(w->family, member), w->varying, offset);
}

/* Chooses the rows of the larger colour that have a weight, and that the spread rule leaves. False if none is. */
static bool choose_rows(const walk *w, int offset, nq_area probes)
{
    const nq_family *family = w->family;
    int needed = INT_MAX;
    for (int member = 0; member < family->members; member++)
        if (row_weight(w, member, 0)) {
            nq_line_set fixed = nq_shifted(nq_member_rows(family, member), w->keys->n % 2 ? 2 * offset : offset);
            needed = NQ_MIN(needed, nq_needed_spread(family->queens, nq_spread(fixed, probes.rows.set)));
        }
    bool any = false;
    for (int index = 0; index < NQ_PANELS; index++) {
        const nq_panel_sets *panel = &w->tables->many.panels[index];
        for (size_t row = 0; row < panel->probe_set_count; row++)
            any |= w->work->wanted_rows[index][row] = w->tables->row_spread[index][row] >= needed;
    }
    return any;
}

static nq_status join_few(walk *w, nq_arc_pattern pattern, nq_error *err)
{
    nq_joiner *joiner = &w->work->joiner;
    pattern.few.column_parity = !w->tables->few.lane_parity;
    NQ_TRY(nq_joiner_clear(joiner, &joiner->pairs, w->tables->few.cells, err));
    for (int index = 0; index < NQ_PANELS; index++)
        NQ_TRY(nq_join_pairs(
            joiner,
            &(nq_join){nq_few_panels(w->tables, pattern.lines) + index, &w->work->few_quarter, pattern.few, NULL},
            err));
    w->has_pairs = true;
    return NQ_OK;
}

static void fold_members(const walk *w, int offset)
{
    const nq_tables *tables = w->tables;
    for (int member = 0; member < w->family->members; member++) {
        int weight = row_weight(w, member, offset);
        nq_fold fold = {.many = &tables->many.map,
                        .few = &tables->few.map,
                        .member = member,
                        .x_weights = tables->columns[0].set_weights[member],
                        .y_weights = tables->columns[1].set_weights[member]};
        for (int x = 0; x < NQ_SET_WEIGHTS; x++)
            for (int y = 0; y < NQ_SET_WEIGHTS; y++)
                fold.weight[x][y] = (uint8_t)(weight * NQ_MIN(x, y));
        if (weight)
            nq_join_fold(&w->work->joiner, &fold);
    }
}

static nq_status join_many(const walk *w, nq_area probes, nq_u128 *total, nq_error *err)
{
    probes.column_parity = !w->tables->many.lane_parity;
    for (int index = 0; index < NQ_PANELS; index++)
        NQ_TRY(nq_join_weigh(
            &w->work->joiner,
            &(nq_join){nq_many_panels(w->tables) + index, &w->work->many_quarter, probes, w->work->wanted_rows[index]},
            total, err));
    return NQ_OK;
}

/* Counts the offsets [first, end), at which the larger colour has one shape. */
static nq_status count_shape(walk *w, const nq_arc_pattern *arc, int first, int end, nq_u128 *total, nq_error *err)
{
    nq_joiner *joiner = &w->work->joiner;
    if (!choose_rows(w, first, arc[first].many)) {
        w->has_pairs = false;
        return NQ_OK;
    }
    NQ_TRY(nq_joiner_clear(joiner, &joiner->weights, w->tables->many.cells, err));
    for (int offset = first; offset < end; offset++) {
        if (arc[offset].few_is_new || !w->has_pairs)
            NQ_TRY(join_few(w, arc[offset], err));
        fold_members(w, offset);
    }
    return join_many(w, arc[first].many, total, err);
}

nq_status nq_unit_count(nq_unit_work *work, const nq_keys *keys, const nq_family *family, const nq_tables *tables,
                        unsigned varying, nq_u128 *total, nq_error *err)
{
    if (!tables->panel_count)
        return NQ_OK;
    walk w = {.work = work, .keys = keys, .family = family, .tables = tables, .varying = varying};
    nq_arc_pattern arc[NQ_MAX_N];
    int count = nq_arc_length(keys->n, family);
    for (int offset = 0; offset < count; offset++)
        arc[offset] = nq_arc_at(keys->n, family, varying, offset);
    for (int first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && !arc[end].many_is_new;)
            end++;
        NQ_TRY(count_shape(&w, arc, first, end, total, err));
    }
    return NQ_OK;
}
