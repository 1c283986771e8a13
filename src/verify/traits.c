#include "verify/traits.h"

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

static void number_names(nq_traits *traits, nq_trait trait, named *names)
{
    const nq_ledger *ledger = traits->ledger;
    for (size_t i = 0; i < ledger->origin_count; i++)
        names[i] = (named){trait == NQ_HOST ? ledger->origins[i].host : ledger->origins[i].kernel, i};
    qsort(names, ledger->origin_count, sizeof *names, by_name);
    for (size_t i = 0; i < ledger->origin_count; i++) {
        traits->values[trait] += !i || by_name(&names[i - 1], &names[i]);
        traits->of_origin[trait][names[i].origin] = (uint32_t)traits->values[trait] - 1;
    }
}

bool nq_traits_create(nq_traits *traits, const nq_ledger *ledger, const nq_plan *plan)
{
    *traits = (nq_traits){.ledger = ledger, .plan = plan, .values[NQ_LAYER] = plan->layers};
    named *names = calloc(ledger->origin_count + 1, sizeof *names);
    bool fine = names != NULL;
    for (nq_trait trait = NQ_HOST; fine && trait <= NQ_KERNEL; trait++) {
        traits->of_origin[trait] = calloc(ledger->origin_count + 1, sizeof *traits->of_origin[trait]);
        fine = traits->of_origin[trait] != NULL;
        if (fine)
            number_names(traits, trait, names);
    }
    free(names);
    return fine;
}

void nq_traits_free(nq_traits *traits)
{
    free(traits->of_origin[NQ_HOST]);
    free(traits->of_origin[NQ_KERNEL]);
}

size_t nq_trait_of(const nq_traits *traits, size_t record, nq_trait trait)
{
    const nq_filed_record *filed = &traits->ledger->records[record];
    return trait == NQ_LAYER ? (size_t)nq_plan_layer(traits->plan, filed->units.begin)
                             : traits->of_origin[trait][filed->origin];
}
