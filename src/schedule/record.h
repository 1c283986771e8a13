/* A record is some consecutive units and their count. A compute thread makes it, and a count file keeps it. */
#pragma once

#include "schedule/ranges.h"

enum { NQ_HOST_CHARS = 72, NQ_KERNEL_CHARS = 12 };

/* Where the solutions of some units lie in their rank's shard. All zero without shards. */
typedef struct {
    uint64_t offset, bytes;
    uint32_t crc;
} nq_extent;

typedef struct {
    nq_range units;
    nq_u128 count;
    nq_extent extent;
    float seconds, cpu_s;
    float tables_s; /* how many of the seconds went into building tables; for the schedule, and not kept */
    uint32_t thread;
    double finished_at_s; /* Unix time on the master */
} nq_record;

/* The rank that made a record. */
typedef struct {
    uint32_t rank;
    uint32_t part; /* the index of the one that it worked on; the folder says that, and not the line */
    char host[NQ_HOST_CHARS], kernel[NQ_KERNEL_CHARS];
} nq_origin;
