/* Reads the files of a run into a ledger. That changes nothing, so it is safe beside live jobs. */
#pragma once

#include "store/ledger.h"

/* A directory to read: that of a run, or with an index the own folder of that part, whatever it is called. */
typedef struct {
    const char *directory;
    nq_part part;
} nq_source;

/* Reads the top and all parts of a run. If the manifest chooses some of K parts, it leaves out the folders of the other
 * K-th parts, which cannot hold their units.
 *
 * Fails with NQ_ERR_INPUT on a record of another run, with NQ_ERR_CHECK on records that contradict each other, and with
 * NQ_ERR_SYSTEM on any file that is there but cannot be read. The ledger must be freed even then. */
nq_status nq_ledger_load(nq_ledger *ledger, const char *directory, const nq_manifest *manifest,
                         const atomic_bool *cancel, nq_error *err);

/* The same for several sources, as if they were one directory. */
nq_status nq_ledger_load_all(nq_ledger *ledger, const nq_source *sources, size_t count, const nq_manifest *manifest,
                             const atomic_bool *cancel, nq_error *err);

/* Whether the folder of that part may hold units of the manifest's parts. */
bool nq_folder_matters(const nq_manifest *manifest, nq_part part);
