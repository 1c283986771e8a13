/* Reads the files of a run into a ledger. That changes nothing, so it is safe beside a live job. */
#pragma once

#include "run/store/ledger.h"

/* Reads the manifest's part of the run in a directory; for index 0, all of it. Fails with NQ_ERR_INPUT on a record of
 * another run, with NQ_ERR_CHECK on two valid records that disagree, and with NQ_ERR_SYSTEM on any file that is there
 * but cannot be read. The ledger must be freed even then. */
nq_status nq_ledger_load(nq_ledger *ledger, const char *directory, const nq_manifest *manifest,
                         const atomic_bool *cancel, nq_error *err);

/* The same for the folder of the manifest's part, wherever that is and whatever it is called. */
nq_status nq_ledger_load_folder(nq_ledger *ledger, const char *folder, const nq_manifest *manifest,
                                const atomic_bool *cancel, nq_error *err);
