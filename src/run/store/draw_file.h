/* draw.txt: the units of the records that an audit drew. It is written once, before any is counted again, so the choice
 * cannot follow the results. docs/run-directory.md specifies it. */
#pragma once

#include "base/error.h"
#include "run/work/ranges.h"

/* Starts zeroed. */
typedef struct {
    bool exists;
    uint64_t seed;
    nq_ranges ranges; /* one for each record */
} nq_draw;

/* Fails with NQ_ERR_INPUT if the file is damaged, or reaches beyond so many units. The ranges must be freed even then.
 */
nq_status nq_draw_read(const char *folder, uint64_t units, nq_draw *draw, nq_error *err);

/* Leaves a draw that is already there. */
nq_status nq_draw_write(const char *folder, const nq_draw *draw, nq_error *err);
