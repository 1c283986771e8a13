#include "mpi/rank.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "core/kernels/dispatch.h"
#include "core/solve.h"
#include "mpi/world.h"
#include "os/helper.h"
#include "os/memory_limit.h"
#include "os/process.h"

static const double STOPPING_CLEANUP_TIMEOUT_S = 0.1;

/* IDLE -> PREPARING -> COUNTING -> CLEANING_UP -> IDLE. With a shard, it goes from COUNTING to SYNCING and back for
 * each batch of records, as no record may leave before its solutions are on disk. In the stages other than IDLE and
 * COUNTING, the helper is at work. */
typedef enum { IDLE, PREPARING, COUNTING, SYNCING, CLEANING_UP } stage;

static struct {
    stage stage;
    nq_helper helper;

    nq_round_spec spec;
    bool has_begun, has_ended; /* BEGIN has come and is still to be acted on; END has come */
    nq_rank_info info;

    nq_threads_config config;
    nq_threads *threads; /* NULL until START */
    double began_cpu_s;
    const nq_record *records; /* taken from the threads, and not yet passed on */
    size_t record_count;

    nq_failure failure; /* the first of this round */
    bool has_told_failure;
    bool sync_has_failed; /* then no later sync proves anything, so no more records are passed on */
} self;

static void describe_host(nq_rank_info *info)
{
    const nq_topology *topology = nq_topology_get();
    memcpy(info->cpu, topology->cpu, sizeof info->cpu);
    info->cpuset = topology->cpuset;
    info->threads = self.spec.threads ? self.spec.threads : nq_launch_threads(nq_launch_detect(), topology);
    info->cpus = topology->cpus;
    info->by_quota = topology->cpus == topology->quota_cpus;
    info->host_memory_bytes = nq_host_memory_limit("");
    info->process_memory_bytes = nq_process_memory_limit();
}

/* Chooses the kernel, puts it through a known-answer test and opens the shard. */
static nq_status prepare(void *unused, nq_error *err)
{
    (void)unused;
    const nq_round_spec *spec = &self.spec;
    nq_rank_info *info = &self.info;
    *info = (nq_rank_info){.origin.rank = nq_world_rank(), .build = nq_this_build};
    nq_host_name(info->origin.host, sizeof info->origin.host);
    if (strncmp(spec->version, nq_version(), sizeof spec->version) != 0)
        return nq_fail(err, NQ_ERR_INPUT, "it runs version %s, and rank 0 runs %.15s", nq_version(), spec->version);
    describe_host(info);

    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(spec->kernel, &kernel, err));
    nq_copy_name(info->origin.kernel, sizeof info->origin.kernel, kernel->name);
    NQ_TRY(nq_self_test(&spec->problem, kernel, err));
    self.config = (nq_threads_config){
        .problem = spec->problem,
        .setup = {.kernel = kernel, .recount = spec->recount, .cache_bytes = nq_topology_get()->cache_bytes},
        .count = info->threads};
    return spec->marker.format ? nq_marker_open_shard(&spec->marker, info->origin.rank, &self.config.shard, err)
                               : NQ_OK;
}

static nq_status sync_shard(void *unused, nq_error *err)
{
    (void)unused;
    return nq_shard_sync(self.config.shard, err);
}

static nq_status clean_up(void *unused, nq_error *err)
{
    (void)unused, (void)err;
    nq_threads_free(self.threads);
    nq_shard_close(self.config.shard);
    self.threads = NULL;
    self.config.shard = NULL;
    return NQ_OK;
}

static void enter(stage next, nq_blocking_call *call)
{
    self.stage = next;
    nq_helper_start(&self.helper, self.spec.marker.format ? NQ_SHARD_DISK : "a disk", call, NULL);
}

static bool has_threads(void)
{
    return (self.stage == COUNTING || self.stage == SYNCING) && self.threads;
}

static void start_threads(const nq_resources *resources)
{
    self.config.pinning = resources->pinning;
    self.config.shared_bytes = resources->shared_bytes;
    self.began_cpu_s = nq_process_cpu_s();
    self.failure.status = nq_threads_start(&self.threads, &self.config, &self.failure.error);
}

void nq_rank_handle(nq_message_kind kind, const void *body)
{
    if (kind == NQ_MESSAGE_BEGIN) {
        self.spec = *(const nq_round_spec *)body;
        self.has_begun = true;
        self.has_ended = false;
    } else if (kind == NQ_MESSAGE_START) {
        start_threads(body);
    } else if (kind == NQ_MESSAGE_CHUNK && has_threads()) {
        nq_threads_submit(self.threads, body);
    } else if (kind == NQ_MESSAGE_END) {
        self.has_ended = true;
        if (has_threads())
            nq_threads_stop(self.threads);
    }
}

static void note_failure(const nq_failure *failure)
{
    if (self.failure.status == NQ_OK && failure->status != NQ_OK)
        self.failure = *failure;
}

static void pass_on_records(nq_rank_reply *reply, void *context)
{
    if (self.failure.status != NQ_OK && !self.has_told_failure)
        reply(context, NQ_MESSAGE_FAILED, &self.failure, sizeof self.failure);
    self.has_told_failure = self.failure.status != NQ_OK;
    for (size_t i = 0; !self.sync_has_failed && i < self.record_count; i++)
        reply(context, NQ_MESSAGE_RECORD, &self.records[i], sizeof *self.records);
    self.record_count = 0;
}

/* Once the helper has returned. */
static void leave_stage(nq_rank_reply *reply, void *context)
{
    stage left = self.stage;
    nq_failure failure = {0};
    failure.status = nq_helper_result(&self.helper, &failure.error);
    self.stage = left == CLEANING_UP ? IDLE : COUNTING;
    if (left == PREPARING) {
        reply(context, NQ_MESSAGE_READY, &(nq_ready){failure, self.info}, sizeof(nq_ready));
    } else if (left == SYNCING) {
        self.sync_has_failed = failure.status != NQ_OK;
        note_failure(&failure);
        pass_on_records(reply, context);
    }
}

static void collect_records(nq_rank_reply *reply, void *context)
{
    /* Asked first, so that the records which are taken next include the last. */
    bool is_over = self.has_ended && (!self.threads || nq_threads_have_stopped(self.threads));
    if (self.threads) {
        nq_failure failure;
        failure.status = nq_threads_take(self.threads, &self.records, &self.record_count, &failure.error);
        note_failure(&failure);
    }
    if (self.record_count && self.config.shard && !self.sync_has_failed) {
        enter(SYNCING, sync_shard);
        return;
    }
    pass_on_records(reply, context);
    if (is_over) {
        nq_done done = {self.threads ? nq_process_cpu_s() - self.began_cpu_s : 0};
        enter(CLEANING_UP, clean_up);
        reply(context, NQ_MESSAGE_DONE, &done, sizeof done);
    }
}

void nq_rank_poll(nq_rank_reply *reply, void *context)
{
    if (nq_helper_is_busy(&self.helper))
        return;
    if (self.stage != IDLE && self.stage != COUNTING)
        leave_stage(reply, context);
    if (self.stage == COUNTING) {
        collect_records(reply, context);
    } else if (self.has_begun) {
        self.has_begun = self.has_told_failure = self.sync_has_failed = false;
        self.failure.status = NQ_OK;
        enter(PREPARING, prepare);
    }
}

bool nq_rank_is_busy(void)
{
    return has_threads() && nq_threads_are_busy(self.threads);
}

void nq_rank_await_cleanup(const nq_stop *stop)
{
    double since_s = nq_now_s();
    while (self.stage == CLEANING_UP && !nq_helper_await(&self.helper))
        if (nq_stop_gives_up(stop, since_s, STOPPING_CLEANUP_TIMEOUT_S))
            return;
}
