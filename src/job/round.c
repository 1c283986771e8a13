#include "job/round.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "job/provenance.h"

typedef struct {
    const nq_job *job;
    nq_totals *totals;
    const nq_ranges *todo;
    const nq_keeping *keeping;
    uint32_t run_id;
    nq_progress progress;
    double began_s;
    size_t *host_of_rank; /* in the totals' effort */
} counting;

static void show_progress(const nq_job *job, const nq_progress *progress)
{
    if (job->show_progress)
        job->show_progress(job->listener.context, progress);
}

/* With the job's settings, and no callbacks yet. */
static nq_round round_for(const nq_job *job, const nq_plan *plan, const nq_ranges *todo)
{
    nq_round round = {.spec = {.problem = plan->problem, .threads = job->threads, .silence_s = job->silence_s},
                      .plan = plan,
                      .todo = todo,
                      .scheduling = job->scheduling,
                      .patience = {job->silence_s, job->stop, &job->listener},
                      .warn_of_crowding = job->warn_of_crowding};
    nq_copy_name(round.spec.kernel, sizeof round.spec.kernel, job->kernel);
    return round;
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
static nq_status begin(void *context, const nq_rank_info *infos, int ranks, nq_error *err)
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
    if (c->keeping->log)
        nq_provenance_add_ranks(c->keeping->log, infos, ranks);
    c->began_s = nq_now_s();
    return NQ_OK;
}

static nq_status accept(void *context, const nq_record *record, const nq_origin *origin, nq_error *err)
{
    counting *c = context;
    nq_totals_credit(c->totals, origin->rank, record);
    if (c->keeping->tallies) { /* no record spans two ranges */
        nq_tally *tally = &c->keeping->tallies[nq_ranges_find(c->todo, record->units.begin)];
        tally->units += nq_range_size(record->units);
        tally->count += record->count;
    }
    return c->keeping->recorder
               ? nq_recorder_add(c->keeping->recorder, &(nq_record_line){*record, *origin, c->run_id}, err)
               : NQ_OK;
}

static void note_busy(void *context, int rank, const nq_record *record)
{
    counting *c = context;
    c->totals->by_rank.entries[rank].busy_s += record->seconds;
    if (c->totals->effort)
        nq_effort_add(c->totals->effort, c->host_of_rank[rank], record, c->totals->manifest.units);
}

static nq_status tick(void *context, uint64_t units_left, bool ending, nq_error *err)
{
    counting *c = context;
    c->progress.left = units_left;
    c->progress.elapsed_s = nq_now_s() - c->began_s;
    if (!ending)
        show_progress(c->job, &c->progress);
    if (c->keeping->recorder && ending)
        nq_recorder_hurry(c->keeping->recorder);
    return c->keeping->recorder ? nq_recorder_check(c->keeping->recorder, err) : NQ_OK;
}

static const nq_news *hear(void *context)
{
    return nq_other_jobs_news(((const counting *)context)->keeping->other_jobs);
}

static void announce(void *context, const nq_ranges *claims)
{
    nq_job_log_claim(((const counting *)context)->keeping->log, claims);
}

nq_status nq_round_run(const nq_job *job, const nq_plan *plan, const nq_ranges *todo, const nq_keeping *keeping,
                       nq_totals *totals, nq_error *err)
{
    counting c = {.job = job,
                  .progress = {nq_manifest_label(&totals->manifest), totals->units, todo->units, todo->units, 0},
                  .totals = totals,
                  .todo = todo,
                  .keeping = keeping,
                  .run_id = nq_manifest_id(&totals->manifest)};
    nq_round round = round_for(job, plan, todo);
    round.spec.recount = nq_manifest_is_audit(&totals->manifest);
    round.spec.marker = keeping->marker;
    round.context = &c;
    round.begin = begin;
    round.accept = accept;
    round.note_busy = note_busy;
    round.tick = tick;
    if (keeping->other_jobs) {
        round.hear = hear;
        round.announce = announce;
        round.seed = nq_job_seed(job->name.text);
    }
    nq_status status = nq_main_thread_conduct(&round, &totals->cpu_s, err); /* which includes the main threads */
    show_progress(job, NULL);
    if (totals->effort)
        totals->effort->is_whole = nq_totals_is_complete(totals);
    free(c.host_of_rank);
    return status;
}
