/* Everything that ranks say to each other. Only master and worker talk, and nothing is collective.
 *
 *   master                         worker
 *   JOB      ------------------->
 *            <-------------------  READY
 *   START    ------------------->                 unless some rank is not fit to start
 *   CHUNK    ------------------->                 two at a time for each thread
 *            <-------------------  REPORT         each is answered by a CHUNK while units are left
 *            <-------------------  HALT           it failed, or was signalled
 *   PING     <------------------>  PING           the worker asks, and each side times the other's silence
 *   END      ------------------->
 *            <-------------------  REPORT ... DONE
 *   ... more jobs, then QUIT ---->
 *
 * Messages of one pair arrive in order, so after DONE nothing of a job is under way. They travel as bytes: all
 * supported CPUs are 64-bit and little-endian, and lay these structures out alike. */
#pragma once

#include "os/topology.h"
#include "run/store/totals.h"
#include "run/work/pool.h"

typedef enum {
    NQ_TAG_JOB = 1,
    NQ_TAG_READY,
    NQ_TAG_START,
    NQ_TAG_CHUNK,
    NQ_TAG_REPORT,
    NQ_TAG_HALT,
    NQ_TAG_PING,
    NQ_TAG_END,
    NQ_TAG_DONE,
    NQ_TAG_QUIT
} nq_tag;

typedef struct {
    char version[16]; /* first, so that any release can read it */
    nq_problem problem;
    char master_host[NQ_HOST_CHARS];
    nq_route route;
    char kernel[NQ_KERNEL_CHARS];
    int threads;      /* 0 for each rank's default */
    double silence_s; /* after which a rank is given up */
    nq_shard_format shards;
    char probe[64]; /* a file in the tree's solutions/ that every rank must be able to see */
    nq_path tree;   /* absolute */
} nq_job;

/* NQ_STOPPED stands for a signal. */
typedef struct {
    nq_status status;
    nq_error error;
} nq_halt;

typedef struct {
    nq_origin origin;
    char cpu[NQ_CPU_CHARS];
    int threads;
    uint32_t cpuset; /* a checksum of the CPUs that the rank may use */
    uint64_t host_memory_bytes, process_memory_bytes;
} nq_profile;

typedef struct {
    nq_halt fitness;
    nq_profile profile;
} nq_ready;

typedef struct {
    double cpu_s; /* of the whole process, from START on */
} nq_done;

typedef struct {
    int rank; /* the sender */
    nq_tag tag;
    union {
        nq_job job;
        nq_ready ready;
        nq_seats seats;
        nq_chunk chunk;
        nq_report report;
        nq_halt halt;
        nq_done done;
    } body;
} nq_message;
