#include "core/split/cost.h"

#include <stdlib.h>

#include "core/split/symmetry.h"

enum { LEAST_MEASURED_N = 16, MOST_LAYERS = NQ_MAX_N / 2 + 1 };

/* For each N from LEAST_MEASURED_N: two standard errors of the sum, and the seconds of each layer. */
static const struct {
    int margin_percent;
    double layer_s[MOST_LAYERS];
} measured[NQ_MAX_N - LEAST_MEASURED_N + 1] = {
#include "core/split/layer_costs.inc"
};

/* Of the mean cost of a unit: the least that one has, even if the spread rule (spread.h) rules it out at once. */
static const double LEAST_SHARE = 0.001;

/* The keys of a layer's sets of even columns, and of its sets of odd ones, ascending. */
typedef struct {
    uint64_t keys[2][NQ_MAX_SETS];
    size_t count[2];
} column_keys;

static int by_value(const void *a, const void *b)
{
    return NQ_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void list_columns(const nq_keys *keys, int queens, column_keys *columns)
{
    for (int parity = 0; parity < 2; parity++) {
        size_t count = 0;
        for (nq_line_set lines = {0, parity}; lines.set < 1U << nq_lines(keys->n, parity); lines.set++)
            if (nq_popcount(lines.set) == (queens + !parity) / 2)
                columns->keys[parity][count++] = nq_key(keys, queens, lines);
        qsort(columns->keys[parity], count, sizeof(uint64_t), by_value);
        columns->count[parity] = count;
    }
}

/* A join has a cell for each member, each set of even columns and each set of odd ones that symmetry leaves. A unit
 * has the more joins, the further its rows can move down. The constants stand for the listing of placements, and are
 * fitted to the records of all of N = 22 and of some of N = 24. */
static double family_size(const nq_keys *keys, const nq_family *family, const column_keys *columns)
{
    double size = (double)family->units * (family->members + 0.3) * (family->gap + 3);
    unsigned largest_key = nq_member_key(keys, family, family->members - 1);
    for (int parity = 0; parity < 2; parity++) {
        size_t all = columns->count[parity], sets = all;
        if (nq_columns_are_compared(keys->n, nq_member_rows(family, 0), parity))
            sets = 1 + nq_last_at_most(columns->keys[parity], all, sizeof(uint64_t), largest_key);
        size *= (double)sets + 0.1 * (double)all;
    }
    return size;
}

/* The layer has the families from `first` on that have as many queens. Returns where it ends. */
static size_t share_out_layer(nq_plan *plan, const nq_families *families, size_t first, double layer_s,
                              double least_unit_s, column_keys *columns)
{
    const nq_family *items = families->items;
    list_columns(&families->keys, items[first].queens, columns);
    double size = 0;
    size_t end = first;
    for (; end < families->count && items[end].queens == items[first].queens; end++)
        size += family_size(&families->keys, &items[end], columns);
    for (size_t i = first; i < end; i++) {
        double share_s = layer_s * family_size(&families->keys, &items[i], columns) / size;
        plan->cost_before[i + 1] = plan->cost_before[i] + NQ_MAX(share_s, least_unit_s * items[i].units);
    }
    return end;
}

nq_status nq_split_costs(nq_plan *plan, const nq_families *families, nq_error *err)
{
    int row = families->keys.n - LEAST_MEASURED_N;
    if (row < 0)
        return NQ_OK;
    plan->cost_before = calloc(families->count + 1, sizeof *plan->cost_before);
    column_keys *columns = plan->cost_before ? malloc(sizeof *columns) : NULL;
    if (!columns)
        return nq_fail_memory(err);
    plan->cost_margin = measured[row].margin_percent / 100.0;
    const double *layer_s = measured[row].layer_s;
    double least_unit_s = 0;
    for (int layer = 0; layer < MOST_LAYERS; layer++)
        least_unit_s += LEAST_SHARE * layer_s[layer] / (double)families->units;
    for (size_t first = 0; first < families->count;)
        first = share_out_layer(plan, families, first, *layer_s++, least_unit_s, columns);
    free(columns);
    return NQ_OK;
}
