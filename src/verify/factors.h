/* The three factors by which a recount's sample is stratified, because a fault may be confined to one level of any
 * of them: the host that made a record, its kernel, and the layer of its units. This numbers each factor's levels
 * from 0, so that hosts a7 and b2 become levels 0 and 1. */
#pragma once

#include "store/ledger.h"

typedef enum { NQ_HOST, NQ_KERNEL, NQ_LAYER, NQ_FACTORS } nq_factor;

typedef struct {
    const nq_ledger *ledger;
    const nq_plan *plan;
    size_t levels[NQ_FACTORS];     /* how many there are of each */
    uint32_t *of_origin[NQ_LAYER]; /* the host and the kernel of each of the ledger's origins */
} nq_factors;

/* The ledger and the plan must outlive them. False when out of memory, and they must be freed even then. */
bool nq_factors_create(nq_factors *factors, const nq_ledger *ledger, const nq_plan *plan);
void nq_factors_free(nq_factors *factors);

/* Of the ledger's record with that index. */
size_t nq_factor_level(const nq_factors *factors, size_t record, nq_factor factor);
