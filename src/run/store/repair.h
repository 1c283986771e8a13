/* Makes a folder fit to append to. The caller holds its lock. Being killed at any point does no harm. */
#pragma once

#include "run/store/ledger.h"

/* Moves the ledger's dropped lines to the folder's dropped.txt, ends every count file with a newline, and cuts each
 * shard off after its last record. */
nq_status nq_repair(const nq_ledger *ledger, nq_error *err);
