/* Everything that ranks say to each other. Only master and worker talk, and none of this is collective.
 *
 *   master                         worker
 *   BEGIN    ------------------->                 a round begins
 *            <-------------------  READY
 *   START    ------------------->                 unless some rank has failed
 *   CHUNK    ------------------->                 two at a time for each thread
 *            <-------------------  RECORD         each is answered by a CHUNK while units are left
 *            <-------------------  FAILED         a thread or a write failed; END follows
 *   END      ------------------->                 may come at any time after BEGIN
 *            <-------------------  RECORD ... DONE
 *   ... more rounds ...
 *   QUIT     ------------------->
 *            <-------------------  BYE
 *
 * And at any time before QUIT, within a round or not:
 *
 *            <-------------------  SIGNALLED      a signal has asked this rank to stop
 *   PING     <------------------>  PING           the worker asks, and each side times the other's silence
 *
 * Messages of one pair arrive in order, so after DONE nothing of a round is under way, and after BYE nothing at all.
 * They travel as bytes: all supported CPUs are 64-bit and little-endian, and lay these structures out alike. */
#pragma once

#include "mpi/threads.h"
#include "os/build.h"
#include "os/topology.h"
#include "store/shards/marker.h"

typedef enum {
    NQ_MESSAGE_BEGIN = 1,
    NQ_MESSAGE_READY,
    NQ_MESSAGE_START,
    NQ_MESSAGE_CHUNK,
    NQ_MESSAGE_RECORD,
    NQ_MESSAGE_FAILED,
    NQ_MESSAGE_SIGNALLED,
    NQ_MESSAGE_PING,
    NQ_MESSAGE_END,
    NQ_MESSAGE_DONE,
    NQ_MESSAGE_QUIT,
    NQ_MESSAGE_BYE
} nq_message_kind;

/* The body of BEGIN. */
typedef struct {
    char version[16]; /* first, so that any release can read it */
    nq_problem problem;
    bool recount; /* as in nq_setup */
    char kernel[NQ_KERNEL_CHARS];
    int threads;      /* 0 for each rank's default */
    nq_marker marker; /* its format is NQ_SHARDS_NONE in a round that writes no solutions */
} nq_round_spec;

/* The body of FAILED. */
typedef struct {
    nq_status status;
    nq_error error;
} nq_failure;

/* What a rank says of itself and its host. */
typedef struct {
    nq_origin origin;
    char cpu[NQ_CPU_CHARS];
    nq_build build;
    int threads, cpus;
    bool by_quota;   /* a control group, and no binding, keeps it to so few CPUs */
    uint32_t cpuset; /* a checksum of the CPUs that the rank may use */
    uint64_t host_memory_bytes, process_memory_bytes;
} nq_rank_info;

/* The body of READY. */
typedef struct {
    nq_failure failure; /* NQ_OK if the rank can start */
    nq_rank_info info;
} nq_ready;

/* The body of START: what the rank may use of its host. */
typedef struct {
    nq_pinning pinning;
    uint64_t shared_bytes; /* as in nq_threads_config */
} nq_resources;

/* The body of DONE. */
typedef struct {
    double cpu_s; /* of the whole process, from START on */
} nq_done;

typedef struct {
    int rank; /* the sender */
    nq_message_kind kind;
    union {
        nq_round_spec spec;
        nq_ready ready;
        nq_resources resources;
        nq_chunk chunk;
        nq_record record;
        nq_failure failure;
        bool planned; /* of SIGNALLED, as in nq_stop */
        nq_done done;
        char host[NQ_HOST_CHARS]; /* the master's, in its PING */
    } body;
} nq_message;
