/* Reads solutions back from shards, a record at a time, in constant memory. */
#pragma once

#include "base/cancel.h"
#include "store/shards/format.h"

/* The piece of one record, and what it should hold. */
typedef struct {
    nq_path shard;
    nq_shard_format format;
    nq_extent extent;
    int n;
    nq_u128 solutions;
} nq_piece_address;

/* Visits the solutions of a piece, after checking their CRC. Fails with NQ_ERR_CHECK if it is damaged or has another
 * number of solutions, and gives NQ_STOPPED if it is cancelled or the visitor stops. Each column is in range; nothing
 * else about a solution is checked. Without a visitor, only the CRC is. */
nq_status nq_piece_read(const nq_piece_address *piece, nq_visitor visit, void *context, const atomic_bool *cancel,
                        nq_error *err);
