#include "job/run_status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "os/crc.h"

enum { RECENT_S = 120 };
enum { LOAD_WINDOW_S = 3600 };  /* loads change, so only the last hour tells whether a host is oversubscribed */
enum { HOSTS_AT_A_TIME = 512 }; /* each takes 8 kB while it is judged */

/* The CPU seconds that the run got in a second, just before its latest record. Threads that share a core get less.
 * A pause between two jobs is left out. */
static double recent_cores(const nq_ledger *ledger, double latest_s)
{
    bool was_busy[RECENT_S + 1] = {false}; /* in each second, going back from the latest record */
    double span_s = 0, cpu_s = 0;
    for (const nq_filed_record *filed = ledger->records; filed < ledger->records + ledger->record_count; filed++) {
        double ended_ago_s = fmax(latest_s - filed->finished_at_s, 0);
        double began_ago_s = fmin(ended_ago_s + filed->seconds, RECENT_S);
        if (ended_ago_s >= began_ago_s)
            continue;
        cpu_s += filed->cpu_s * (began_ago_s - ended_ago_s) / filed->seconds;
        span_s = fmax(span_s, began_ago_s);
        for (int second = (int)ended_ago_s; second <= (int)began_ago_s; second++)
            was_busy[second] = true;
    }
    for (int second = (int)span_s; second--;)
        span_s -= !was_busy[second];
    return cpu_s > 0 ? cpu_s / span_s : 1;
}

static double time_left_s(const nq_inspection *run)
{
    const nq_totals *totals = &run->totals;
    if (totals->units_done == totals->units || !totals->units_done || totals->lacks_draws)
        return nq_totals_is_complete(totals) ? 0 : -1;
    double pace = (totals->cpu_s - totals->repeats_cpu_s) / totals->cost_done;
    return pace * fmax(totals->cost - totals->cost_done, 0) / recent_cores(&run->ledger, totals->latest_s);
}

static bool is_at_work_on(const nq_history *live, nq_part part)
{
    for (size_t i = 0; i < live->job_count; i++)
        if (live->jobs[i].division == part.count && live->jobs[i].part_count && live->jobs[i].parts[0] == part.index)
            return true;
    return false;
}

static double share_of_cost_done(const nq_ledger *ledger, const nq_plan *plan, nq_part part)
{
    const nq_manifest *m = &ledger->manifest;
    double cost = 0, done = 0;
    nq_range block;
    for (uint64_t b = 0; nq_range_size(block = nq_part_range(part, m->units, m->block_units, b)); b++) {
        cost += nq_plan_cost(plan, block.begin, block.end);
        const nq_filed_record *filed = ledger->records + nq_ledger_record_from(ledger, block.begin);
        for (; filed < ledger->records + ledger->record_count && filed->units.begin < block.end; filed++)
            done += nq_plan_cost(plan, NQ_MAX(filed->units.begin, block.begin), NQ_MIN(filed->units.end, block.end));
    }
    return done / cost;
}

/* Without a plan, all units cost alike. */
static double part_percent(const nq_ledger *ledger, const nq_plan *plan, nq_part part, nq_sum sum)
{
    if (!sum.units_done)
        return 0;
    return plan ? nq_percent_of(share_of_cost_done(ledger, plan, part), sum.units_done == sum.units)
                : nq_percent(sum.units_done, sum.units);
}

static bool add_division(const nq_ledger *ledger, const nq_plan *plan, uint32_t count, nq_run_status *run_status)
{
    for (nq_part part = {1, count}; part.index <= count; part.index++) {
        nq_sum sum = nq_ledger_part_sum(ledger, part);
        bool lacks_draw = nq_ledger_lacks_draw(ledger, part), finished = !lacks_draw && sum.units_done == sum.units;
        if (finished && !sum.units)
            continue;
        if (!NQ_RESERVE(run_status->parts, run_status->part_room, run_status->part_count + 1))
            return false;
        run_status->parts[run_status->part_count++] =
            (nq_part_progress){.part = part,
                               .units = sum.units,
                               .units_done = sum.units_done,
                               .percent = part_percent(ledger, plan, part, sum),
                               .finished = finished,
                               .running = !finished && is_at_work_on(&run_status->live, part)};
    }
    return true;
}

static bool find_parts(const nq_inspection *run, nq_run_status *run_status)
{
    const nq_manifest *m = &run->ledger.manifest;
    nq_plan made = {0};
    const nq_plan *plan = nq_problem_spec(&m->problem)->has_costs && !nq_manifest_is_audit(m) ? &made : NULL;
    if (plan && nq_plan_create(&made, &m->problem, NULL, NULL) != NQ_OK)
        return false;
    bool fine = add_division(&run->ledger, plan, m->parts.count, run_status);
    for (size_t i = 0; fine && i < run->info->division_count; i++)
        if (run->info->divisions[i].parts != m->parts.count)
            fine = add_division(&run->ledger, plan, run->info->divisions[i].parts, run_status);
    nq_plan_free(&made);
    return fine;
}

/* Judges the hosts that the effort has, by the records of all. */
static bool judge_hosts(const nq_ledger *ledger, nq_effort *effort, const size_t *host_of_origin,
                        nq_run_status *run_status)
{
    for (const nq_filed_record *filed = ledger->records; filed < ledger->records + ledger->record_count; filed++) {
        nq_record record = {.units = filed->units,
                            .seconds = filed->seconds,
                            .cpu_s = filed->cpu_s,
                            .finished_at_s = filed->finished_at_s};
        nq_effort_add(effort, host_of_origin[filed->origin], &record, ledger->manifest.units);
    }
    for (size_t host = 0; host < effort->host_count; host++) {
        nq_slow_host slow = {.complaint = nq_effort_complaint(effort, host)};
        if (!slow.complaint.text[0])
            continue;
        if (!NQ_RESERVE(run_status->slow_hosts, run_status->slow_room, run_status->slow_count + 1))
            return false;
        memcpy(slow.host, effort->hosts[host].name, sizeof slow.host);
        run_status->slow_hosts[run_status->slow_count++] = slow;
    }
    return true;
}

static int by_host(const void *a, const void *b)
{
    return strcmp(((const nq_slow_host *)a)->host, ((const nq_slow_host *)b)->host);
}

static bool find_slow_hosts(const nq_inspection *run, nq_run_status *run_status)
{
    const nq_ledger *ledger = &run->ledger;
    size_t *host_of_origin = calloc(ledger->origin_count + 1, sizeof *host_of_origin);
    size_t batches = ledger->origin_count / HOSTS_AT_A_TIME + 1;
    bool fine = host_of_origin != NULL;
    for (size_t batch = 0; fine && batch < batches; batch++) {
        nq_effort effort = {.is_whole = nq_totals_is_complete(&run->totals),
                            .since_s = run->totals.latest_s - LOAD_WINDOW_S};
        for (size_t i = 0; fine && i < ledger->origin_count; i++) {
            const char *host = ledger->origins[i].host;
            host_of_origin[i] = NQ_NO_HOST;
            if (nq_crc(0, host, strlen(host)) % batches == batch)
                fine = nq_effort_find_host(&effort, host, &host_of_origin[i]);
        }
        fine = fine && judge_hosts(ledger, &effort, host_of_origin, run_status);
        nq_effort_free(&effort);
    }
    free(host_of_origin);
    if (run_status->slow_count)
        qsort(run_status->slow_hosts, run_status->slow_count, sizeof *run_status->slow_hosts, by_host);
    return fine;
}

nq_status nq_run_status_find(const nq_inspection *run, nq_run_status *run_status, nq_error *err)
{
    NQ_TRY(nq_history_read_live(&run->ledger, &run_status->live, err));
    run_status->left_s = time_left_s(run);
    return find_parts(run, run_status) && find_slow_hosts(run, run_status) ? NQ_OK : nq_fail_memory(err);
}

void nq_run_status_free(nq_run_status *run_status)
{
    nq_history_free(&run_status->live);
    free(run_status->parts);
    free(run_status->slow_hosts);
}
