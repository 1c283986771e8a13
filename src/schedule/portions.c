#include "schedule/portions.h"

#include <stdlib.h>

/* A unit, and the sums over those of its portions that are back. */
typedef struct {
    uint64_t unit;
    uint32_t back;
    nq_u128 count;
    float seconds, cpu_s;
} cut_unit;

struct nq_portions {
    uint32_t per_unit;
    uint64_t unit_count, left;
    uint64_t sent; /* portions, of all units */
    cut_unit *units;
    cut_unit *of_thread[]; /* whose portion each has, or NULL */
};

nq_portions *nq_portions_create(const nq_ranges *todo, uint32_t per_unit, size_t threads)
{
    nq_portions *p = calloc(1, sizeof *p + threads * sizeof(cut_unit *));
    cut_unit *units = calloc(todo->units, sizeof *units);
    if (!p || !units) {
        free(p);
        free(units);
        return NULL;
    }
    *p = (nq_portions){.per_unit = per_unit, .unit_count = todo->units, .left = todo->units, .units = units};
    for (size_t i = 0; i < todo->count; i++)
        for (uint64_t unit = todo->items[i].begin; unit < todo->items[i].end; unit++)
            units++->unit = unit;
    return p;
}

void nq_portions_free(nq_portions *portions)
{
    if (portions)
        free(portions->units);
    free(portions);
}

bool nq_portions_next(nq_portions *p, size_t thread, uint64_t *unit, nq_portion *portion)
{
    if (p->of_thread[thread] || p->sent == p->unit_count * p->per_unit)
        return false;
    p->of_thread[thread] = &p->units[p->sent / p->per_unit];
    *unit = p->of_thread[thread]->unit;
    *portion = (nq_portion){(uint32_t)(p->sent++ % p->per_unit), p->per_unit};
    return true;
}

bool nq_portions_accept(nq_portions *p, size_t thread, const nq_record *record, nq_record *whole)
{
    cut_unit *cut = p->of_thread[thread];
    if (!cut || record->units.begin != cut->unit || record->units.end != cut->unit + 1)
        return false;
    p->of_thread[thread] = NULL;
    cut->count += record->count;
    cut->seconds += record->seconds;
    cut->cpu_s += record->cpu_s;
    *whole = (nq_record){0};
    if (++cut->back < p->per_unit)
        return true;
    *whole = *record;
    whole->count = cut->count;
    whole->seconds = cut->seconds;
    whole->cpu_s = cut->cpu_s;
    p->left--;
    return true;
}

uint64_t nq_portions_left(const nq_portions *portions)
{
    return portions->left;
}
