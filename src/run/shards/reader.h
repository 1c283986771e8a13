/* Reads solutions back from shards, a record at a time, in constant memory. */
#pragma once

#include "run/store/ledger.h"

/* Visits the solutions of one record, after checking their CRC. Fails with NQ_ERR_CHECK if the piece is damaged or has
 * another number of solutions than the record says, and gives NQ_STOPPED if the visitor stops. Each column is in range;
 * nothing else about a solution is checked. */
nq_status nq_shard_read(const nq_ledger *ledger, const nq_filed_record *filed, nq_visitor visit, void *context,
                        nq_error *err);
