/* Shards: each rank's file of solutions. docs/run-directory.md specifies the formats.
 *
 * The solutions of one record are a piece: consecutive bytes, in lexicographic order. A piece is synced before its
 * record leaves the rank, so a record never points at bytes that a crash can take away. */
#pragma once

#include "base/numbers.h"
#include "os/files.h"
#include "schedule/record.h"

typedef enum { NQ_SHARDS_NONE, NQ_SHARDS_TEXT, NQ_SHARDS_BYTES, NQ_SHARDS_ZSTD } nq_shard_format;

const char *nq_shard_format_name(nq_shard_format format);
/* The names of the formats from NQ_SHARDS_TEXT on. An nq_names. */
const char *nq_shard_format_choice(int index);
bool nq_shard_format_parse(const char *name, nq_shard_format *format);

/* What a shard's name ends in, after the dot. */
const char *nq_shard_extension(nq_shard_format format);

/* Bytes for each solution: exact, but for zstd a typical figure. */
double nq_shard_solution_bytes(nq_shard_format format, int n);
