#include "job/round.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "job/provenance.h"
#include "mpi/hosts.h"
#include "mpi/master.h"

typedef struct {
    const nq_job *job;
    const nq_assignment *assignment;
    const nq_round_files *files;
    nq_totals *totals;
    uint32_t run_id;
    nq_progress progress;
    double began_s;
    const nq_ranges *todo;
    double todo_cost, others_cost; /* of those units, and of those among them that other jobs have counted */
    size_t *host_of_rank;          /* in the totals' effort */
    nq_error idle_cores;           /* a warning that is still to be given, or "" */
} counting;

static void show_progress(const nq_job *job, const nq_progress *progress)
{
    if (job->show_progress)
        job->show_progress(job->listener.context, progress);
}

static bool begin_effort(counting *c, const nq_rank_info *infos, int ranks)
{
    nq_effort *effort = c->totals->effort;
    c->host_of_rank = calloc(ranks, sizeof *c->host_of_rank);
    effort->threads = 0;
    for (int rank = 0; rank < ranks; rank++) {
        effort->threads += infos[rank].threads;
        if (!c->host_of_rank || !nq_effort_find_host(effort, infos[rank].origin.host, &c->host_of_rank[rank]))
            return false;
    }
    return true;
}

/* Gives each rank the entry of the totals that has its number. */
static nq_status on_start(void *context, const nq_rank_info *infos, int ranks, nq_error *err)
{
    counting *c = context;
    nq_totals *totals = c->totals;
    if (totals->effort && !begin_effort(c, infos, ranks))
        return nq_fail_memory(err);
    totals->ranks = ranks;
    memcpy(totals->cpu, infos[0].cpu, sizeof totals->cpu);
    for (int rank = 0; rank < ranks; rank++) {
        totals->threads = NQ_MAX(totals->threads, infos[rank].threads);
        nq_rank_total entry = {.origin = infos[rank].origin, .threads = infos[rank].threads};
        entry.origin.part = nq_parts_only(&totals->manifest.parts).index;
        if (!nq_rank_table_add(&totals->by_rank, &entry))
            return nq_fail_memory(err);
    }
    if (c->files->log)
        nq_provenance_add_ranks(c->files->log, infos, ranks);
    const nq_job *job = c->job;
    if (job->allocation && job->allocation->cpus)
        c->idle_cores =
            nq_hosts_find_idle_cores(infos, ranks, *job->allocation, nq_topology_get()->cpus_per_core, job->threads);
    c->began_s = nq_now_s();
    return NQ_OK;
}

/* A rank is credited with the time of its own portions, and with the units whose last portion it has counted. */
static nq_status on_record(void *context, const nq_origin *origin, const nq_record *sent, const nq_record *whole,
                           nq_error *err)
{
    counting *c = context;
    nq_totals *totals = c->totals;
    totals->by_rank.entries[origin->rank].busy_s += sent->seconds;
    if (totals->effort)
        nq_effort_add(totals->effort, c->host_of_rank[origin->rank], sent, totals->manifest.units);
    if (!nq_range_size(whole->units))
        return NQ_OK;
    nq_totals_credit(totals, origin->rank, whole, c->assignment->plan);
    if (c->assignment->on_record)
        c->assignment->on_record(c->assignment->context, whole);
    nq_recorder *recorder = c->files->recorder;
    return recorder ? nq_recorder_add(recorder, &(nq_record_line){*whole, *origin, c->run_id}, err) : NQ_OK;
}

/* Tells other jobs what this one has begun on, and learns the same of them. False when out of memory. */
static bool exchange_claims(counting *c, nq_queue *queue, bool ending)
{
    const nq_round_files *files = c->files;
    nq_ranges claims = nq_queue_take_claims(queue);
    if (claims.count)
        nq_job_log_claim(files->log, &claims);
    nq_ranges_free(&claims);
    const nq_news *news = ending ? NULL : nq_other_jobs_news(files->other_jobs);
    if (!news)
        return true;
    c->others_cost = 0;
    for (size_t i = 0; i < news->done.count; i++)
        c->others_cost += nq_ranges_cost_in(c->todo, news->done.items[i], c->assignment->plan);
    return nq_queue_learn(queue, news);
}

static void update_progress(counting *c, uint64_t units_left)
{
    nq_progress *p = &c->progress;
    nq_totals *totals = c->totals;
    totals->others_cost = NQ_MIN(c->others_cost, c->todo_cost - totals->cost_done); /* both may have counted a unit */
    double done = totals->cost_done + totals->others_cost;
    p->left = units_left;
    p->share_done = units_left ? done / c->todo_cost : 1;
    p->percent = nq_percent_of(units_left ? 1 - (c->todo_cost - done) / totals->cost : 1, !units_left);
    p->elapsed_s = nq_now_s() - c->began_s;
}

/* A job that ends within seconds wastes nothing worth a warning. */
static void warn_of_idle_cores(const counting *c)
{
    enum { SHORT_JOB_S = 5 };
    nq_allocation *allocation = c->job->allocation;
    if (*c->idle_cores.message && allocation->cpus && nq_now_s() > allocation->since_s + SHORT_JOB_S) {
        nq_warn(&c->job->listener, "%s", c->idle_cores.message);
        allocation->cpus = 0;
    }
}

static nq_status on_tick(void *context, nq_queue *queue, bool ending, nq_error *err)
{
    counting *c = context;
    if (!exchange_claims(c, queue, ending))
        return nq_fail_memory(err);
    warn_of_idle_cores(c);
    update_progress(c, nq_queue_left(queue));
    if (!ending)
        show_progress(c->job, &c->progress);
    nq_job_log_tick(c->files->log);
    return c->files->recorder ? nq_recorder_tick(c->files->recorder, ending, err) : NQ_OK;
}

static nq_round_spec spec_for(const nq_job *job, const nq_assignment *assignment, const nq_round_files *files)
{
    nq_round_spec spec = {.problem = assignment->plan->problem,
                          .recount = assignment->by_other_code,
                          .threads = job->threads,
                          .marker = files->marker};
    nq_copy_name(spec.version, sizeof spec.version, nq_version());
    nq_copy_name(spec.kernel, sizeof spec.kernel, job->kernel);
    return spec;
}

nq_status nq_round_run(const nq_job *job, const nq_assignment *assignment, const nq_ranges *todo,
                       const nq_round_files *files, nq_totals *totals, nq_error *err)
{
    counting c = {.job = job,
                  .assignment = assignment,
                  .files = files,
                  .totals = totals,
                  .run_id = nq_manifest_id(&totals->manifest),
                  .progress = {.label = nq_manifest_label(&totals->manifest), .todo = todo->units},
                  .todo = todo,
                  .todo_cost = nq_ranges_cost(todo, assignment->plan)};
    nq_round round = {.spec = spec_for(job, assignment, files),
                      .queue = {.plan = assignment->plan,
                                .todo = todo,
                                .scheduling = job->scheduling,
                                .is_shared = files->other_jobs != NULL,
                                .seed = nq_job_seed(job->name.text)},
                      .warn_of_crowding = job->warn_of_crowding,
                      .context = &c,
                      .on_start = on_start,
                      .on_record = on_record,
                      .on_tick = on_tick};
    nq_master_config master = {job->silence_s, job->stop, &job->listener};
    nq_status status = nq_master_run_round(master, &round, &totals->cpu_s, err);
    show_progress(job, NULL);
    if (totals->effort)
        totals->effort->is_whole = nq_totals_is_complete(totals);
    free(c.host_of_rank);
    return status;
}
