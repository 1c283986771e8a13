/* Writes a rank's shard. Each compute thread gathers a piece in memory and appends it whole. */
#pragma once

#include "store/shards/format.h"

/* What the watchdog names if a call on a shard hangs. */
#define NQ_SHARD_DISK "the disk of its shard"

typedef struct nq_shard nq_shard;
typedef struct nq_piece nq_piece;

/* Creates it. No job has had that name. */
nq_status nq_shard_open(nq_shard **shard, const char *path, nq_shard_format format, nq_error *err);
/* Puts every finished piece on disk. Any thread may call it. */
nq_status nq_shard_sync(nq_shard *shard, nq_error *err);
void nq_shard_close(nq_shard *shard);

/* A piece belongs to one thread. NULL when out of memory. Freeing discards what was not finished. */
nq_piece *nq_piece_create(nq_shard *shard);
void nq_piece_free(nq_piece *piece);

/* An nq_sink. False if a write failed, which nq_piece_check then reports. */
bool nq_piece_add(const uint8_t *solutions, size_t count, int n, void *piece);
nq_status nq_piece_check(const nq_piece *piece, nq_error *err);

/* Notes that the solutions so far are those of whole units. Returns whether the piece should now be finished. */
bool nq_piece_commit(nq_piece *piece);
/* Forgets the solutions since then. False if that is too late, and the piece must be discarded. */
bool nq_piece_roll_back(nq_piece *piece);

/* Appends the rest, says where the piece lies, and begins the next. */
nq_status nq_piece_finish(nq_piece *piece, nq_extent *extent, nq_error *err);
