/* Draws the records that a recount takes. The draw covers every host, kernel and layer before it repeats any, as far as
 * the records allow. Beyond that, each record is as likely as any other. */
#pragma once

#include "verify/factors.h"

typedef struct {
    uint64_t wanted, seed;
    nq_part part; /* of the records that the ledger wants, only those that begin in its blocks are candidates */
} nq_draw_request;

/* Appends the units of each record that it draws, in order. The same request draws the same from the same records.
 * False when out of memory. */
bool nq_draw_records(const nq_factors *factors, nq_draw_request request, nq_ranges *drawn);
