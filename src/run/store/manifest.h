/* run.json: what a run directory counts, and how its units are numbered. Written once. */
#pragma once

#include "base/text.h"
#include "core/plan.h"
#include "run/shards/format.h"
#include "run/work/ranges.h"

enum { NQ_FORMAT_VERSION = 2 };

typedef struct {
    int format; /* a run keeps the one that it was begun in */
    nq_problem problem;
    nq_shard_format shards;
    uint64_t units, block_units;
    nq_part part; /* the top of a divided run has index 0, and an undivided run has count 0 too */
} nq_manifest;

/* A checksum of all but the format and the part. Every record carries it, so that one from another run cannot slip in.
 */
uint32_t nq_manifest_id(const nq_manifest *manifest);

/* "N=22" or "N=22, part 3/16" */
nq_short_text nq_manifest_label(const nq_manifest *manifest);

/* Fails with NQ_ERR_INPUT if the file is damaged or has a newer format or numbering. */
nq_status nq_manifest_read(const char *directory, bool *exists, nq_manifest *manifest, nq_error *err);

/* Leaves a run.json that is already there. */
nq_status nq_manifest_write(const char *directory, const nq_manifest *manifest, nq_error *err);

/* Fails with NQ_ERR_INPUT, naming the first difference, unless both are the same run in as many parts. */
nq_status nq_manifest_expect(const char *directory, const nq_manifest *kept, const nq_manifest *wanted, nq_error *err);
