#include "verify/factors.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t origin;
} named;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const named *)a)->name, ((const named *)b)->name);
}

static void number_names(nq_factors *factors, nq_factor factor, named *names)
{
    const nq_ledger *ledger = factors->ledger;
    for (size_t i = 0; i < ledger->origin_count; i++)
        names[i] = (named){factor == NQ_HOST ? ledger->origins[i].host : ledger->origins[i].kernel, i};
    qsort(names, ledger->origin_count, sizeof *names, by_name);
    for (size_t i = 0; i < ledger->origin_count; i++) {
        factors->levels[factor] += !i || by_name(&names[i - 1], &names[i]);
        factors->of_origin[factor][names[i].origin] = (uint32_t)factors->levels[factor] - 1;
    }
}

bool nq_factors_create(nq_factors *factors, const nq_ledger *ledger, const nq_plan *plan)
{
    *factors = (nq_factors){.ledger = ledger, .plan = plan, .levels[NQ_LAYER] = plan->layers};
    named *names = calloc(ledger->origin_count + 1, sizeof *names);
    bool fine = names != NULL;
    for (nq_factor factor = NQ_HOST; fine && factor <= NQ_KERNEL; factor++) {
        factors->of_origin[factor] = calloc(ledger->origin_count + 1, sizeof *factors->of_origin[factor]);
        fine = factors->of_origin[factor] != NULL;
        if (fine)
            number_names(factors, factor, names);
    }
    free(names);
    return fine;
}

void nq_factors_free(nq_factors *factors)
{
    free(factors->of_origin[NQ_HOST]);
    free(factors->of_origin[NQ_KERNEL]);
}

size_t nq_factor_level(const nq_factors *factors, size_t record, nq_factor factor)
{
    const nq_filed_record *filed = &factors->ledger->records[record];
    return factor == NQ_LAYER ? (size_t)nq_plan_layer(factors->plan, filed->units.begin)
                              : factors->of_origin[factor][filed->origin];
}
