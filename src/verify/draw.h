/* Chooses the records to recount, by stratified sampling. A stratum is the records that share a host, a kernel and a
 * layer (factors.h). The draw first takes one record from as few strata as it readily can, until every host, kernel
 * and layer has one. It fills the rest of the sample uniformly at random. */
#pragma once

#include "verify/factors.h"

typedef struct {
    uint64_t wanted, seed;
    nq_part part; /* of the records that the ledger wants, only those that begin in its blocks are candidates */
} nq_draw_request;

/* Appends the units of each record that it draws, in order. The same request draws the same from the same records.
 * False when out of memory. */
bool nq_draw_records(const nq_factors *factors, nq_draw_request request, nq_ranges *drawn);
