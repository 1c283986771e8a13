/* One line of a count file: some consecutive units and their count. docs/run-directory.md specifies it.
 *
 * A line is valid if it has all fifteen fields and its last is the CRC-32 of everything before the last tab. */
#pragma once

#include "base/numbers.h"
#include "os/launch.h"
#include "run/work/ranges.h"

enum { NQ_HOST_CHARS = 72, NQ_KERNEL_CHARS = 12, NQ_RECORD_CHARS = 384 };

/* Where the solutions of some units lie in their rank's shard. All zero without shards. */
typedef struct {
    uint64_t offset, bytes;
    uint32_t crc;
} nq_extent;

/* What a compute thread reports. */
typedef struct {
    nq_range units;
    nq_u128 count;
    nq_extent extent;
    float seconds, cpu_s;
} nq_result;

/* The rank that computed a result. */
typedef struct {
    uint32_t rank;
    char host[NQ_HOST_CHARS], kernel[NQ_KERNEL_CHARS];
} nq_origin;

typedef struct {
    nq_result result;
    nq_origin origin;
    uint32_t thread, run_id;
    double finished_at_s; /* Unix time on the master */
} nq_record;

/* Writes the line with its newline, and returns its length. */
size_t nq_record_format(const nq_record *record, char line[NQ_RECORD_CHARS]);

/* Takes a line without its newline. False unless it is valid. */
bool nq_record_parse(const char *line, size_t length, nq_record *record);
