/* Reads and writes a draw, which lists the records that an audit has chosen to recount. The file is written once,
 * before any of them is recounted, so the results cannot influence the choice. docs/run-directory.md specifies it. */
#pragma once

#include "store/manifest.h"

/* Starts zeroed. */
typedef struct {
    uint64_t seed;
    nq_ranges drawn;    /* a range for each record */
    nq_ranges eligible; /* the units of all records that it could have taken. A later draw takes none of those */
    bool has_crc;       /* as all have from format 3 on */
} nq_draw;

void nq_draw_free(nq_draw *draw);
bool nq_draws_are_equal(const nq_draw *a, const nq_draw *b);

/* Reads a draw of the folder of that part. Fails with NQ_ERR_INPUT if the file is damaged, and with NQ_ERR_CHECK if it
 * is well formed, but not as it was written. The draw must be freed even then. */
nq_status nq_draw_read(const char *path, const nq_manifest *audit, nq_part part, nq_draw *draw, nq_error *err);

nq_status nq_draw_write(const char *folder, const char *job, const nq_draw *draw, nq_error *err);
