/* A record's traits are where a fault can hide: the host that made it, its kernel, and the layer of its units. This
 * numbers each trait's values, from 0. */
#pragma once

#include "store/ledger.h"

typedef enum { NQ_HOST, NQ_KERNEL, NQ_LAYER, NQ_TRAITS } nq_trait;

typedef struct {
    const nq_ledger *ledger;
    const nq_plan *plan;
    size_t values[NQ_TRAITS];      /* how many there are of each */
    uint32_t *of_origin[NQ_LAYER]; /* the host and the kernel of each of the ledger's origins */
} nq_traits;

/* The ledger and the plan must outlive them. False when out of memory, and they must be freed even then. */
bool nq_traits_create(nq_traits *traits, const nq_ledger *ledger, const nq_plan *plan);
void nq_traits_free(nq_traits *traits);

/* Of the ledger's record with that index. */
size_t nq_trait_of(const nq_traits *traits, size_t record, nq_trait trait);
