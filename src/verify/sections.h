/* Works out the subtotals of a run's sections, and compares them with another run's, for `verify --against`. Any two
 * runs of one problem have the same subtotals. If the ledger has only some parts, so has each subtotal. */
#pragma once

#include "verify/checks.h"

/* That of one section. In format 1, where records cross from one section to the next, that of several. */
typedef struct {
    uint32_t first, last; /* sections, from 1 */
    uint64_t units;
    bool complete;
    nq_u128 count;
} nq_subtotal;

/* Of the fewest sections from `first` on whose end no record crosses. */
nq_subtotal nq_subtotal_from(const nq_ledger *ledger, uint32_t first);

/* Starts zeroed. The owner frees the ranges. */
typedef struct {
    uint32_t sections, compared; /* that were to be compared, and that both runs have finished */
    nq_ranges differing;         /* numbers of sections */
} nq_section_comparison;

/* Compares the ledger's sections, or those that its manifest names, with another run's. Each that differs is a
 * finding, and so is having none to compare. */
nq_status nq_sections_compare(const nq_ledger *ledger, const nq_ledger *other, nq_section_comparison *against,
                              nq_findings *findings, nq_error *err);
