/* Simulates jobs that come and go on one run, with the real scheduler and the real choice of records.
 *
 *   campaign N JOBS RANKS AT_ONCE LAG_SECONDS SEED < COSTS
 *
 * AT_ONCE jobs start at the same moment, and each that goes has a successor at once. A job lasts between a half and one
 * and a half times a JOBS-th of the work. Every second one is killed, so its claims stay. Jobs see each other's records
 * and claims LAG_SECONDS later than on a local disk.
 *
 * The result is a line: N, jobs that took part, ranks, at once, lag, simulated seconds, the share of the work that was
 * repeated, and the efficiency: one thread's time over that of all ranks. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "model.h"
#include "store/overlaps.h"

static const double LOOK_EVERY_S = 2, SAVING_S = 1;
static const double SILENCE_S = 150; /* on average, after which a job that was killed seems gone */
enum { MOST_JOBS = 1000 };

/* A record or a claim in some job's files. */
typedef struct {
    nq_range units;
    double saved_s;
    size_t job;
    bool is_claim;
} entry;

typedef struct {
    uint64_t seed;
    double began_s, seems_gone_s;
    nq_ranges seen_claims; /* that others can see */
} job;

/* A place in the cluster, and the job that has it. */
typedef struct {
    size_t job, round;
    double ends_s;
    nq_ranges todo;
    nq_schedule *schedule; /* NULL once it has found the run finished */
    thread_state *ranks;   /* of one thread each */
    nq_news news;
    size_t seen; /* entries */
} place;

static struct {
    size_t ranks, place_count, job_count, rounds;
    double lag_s, mean_life_s, now_s, ranks_s;
    uint64_t seed;
    place *places;
    entry *entries;
    size_t entry_count, entry_room;
    size_t seen_entries;
    job jobs[MOST_JOBS];
} sim;

static void save(const place *p, nq_range units, bool is_claim)
{
    must(NQ_RESERVE(sim.entries, sim.entry_room, sim.entry_count + 1), "out of memory");
    sim.entries[sim.entry_count++] = (entry){units, sim.now_s + SAVING_S, p->job, is_claim};
}

static bool is_visible(double saved_s)
{
    return saved_s + sim.lag_s <= sim.now_s;
}

/* As a job reads it; without one, as it really is. */
static nq_ledger read_ledger(const place *p)
{
    nq_ledger ledger = {.manifest.units = plan.units};
    for (size_t i = 0; i < sim.entry_count; i++) {
        const entry *e = &sim.entries[i];
        if (e->is_claim || (p && e->job != p->job && !is_visible(e->saved_s)))
            continue;
        must(NQ_RESERVE(ledger.records, ledger.record_room, ledger.record_count + 1), "out of memory");
        ledger.records[ledger.record_count++] = (nq_filed_record){.units = e->units, .finished_at_s = (double)i};
    }
    must(nq_overlaps_resolve(&ledger, NULL, NULL) == NQ_OK, "out of memory");
    return ledger;
}

static bool seems_at_work(const job *j)
{
    return is_visible(j->began_s) && sim.now_s < j->seems_gone_s;
}

static void look(place *p, bool has_read_records)
{
    nq_news *news = &p->news;
    for (; p->seen < sim.entry_count && is_visible(sim.entries[p->seen].saved_s); p->seen++) {
        const entry *e = &sim.entries[p->seen];
        if (e->job != p->job && (e->is_claim ? seems_at_work(&sim.jobs[e->job]) : !has_read_records))
            must(nq_ranges_add(e->is_claim ? &news->new_claims : &news->done, e->units), "out of memory");
    }
    uint64_t seeds[MOST_JOBS];
    news->seeds = seeds;
    news->job_count = 0;
    for (const job *j = sim.jobs; j < sim.jobs + sim.job_count; j++) {
        if (j == &sim.jobs[p->job] || !seems_at_work(j))
            continue;
        seeds[news->job_count++] = j->seed;
        for (size_t i = 0; i < j->seen_claims.count; i++)
            must(nq_ranges_add(&news->claimed, j->seen_claims.items[i]), "out of memory");
    }
    nq_ranges_tidy(&news->done, true);
    nq_ranges_tidy(&news->claimed, true);
    must(nq_schedule_learn(p->schedule, news), "out of memory");
    nq_ranges_free(&news->new_claims);
    nq_ranges_free(&news->claimed);
    news->seeds = NULL;
    nq_ranges claims = nq_schedule_take_claims(p->schedule);
    for (size_t i = 0; i < claims.count; i++)
        save(p, claims.items[i], true);
    nq_ranges_free(&claims);
}

static void begin_round(place *p)
{
    nq_schedule_free(p->schedule);
    nq_ranges_free(&p->todo);
    nq_ranges_free(&p->news.done);
    nq_ledger ledger = read_ledger(p);
    must(nq_ledger_add_gaps(&ledger, (nq_range){0, plan.units}, &p->todo), "out of memory");
    nq_ledger_free(&ledger);
    p->round = ++sim.rounds * sim.place_count + (p - sim.places);
    p->seen = 0;
    if (!(p->schedule = p->todo.units ? nq_schedule_create(&plan, &p->todo, sim.ranks) : NULL))
        return;
    nq_schedule_share(p->schedule, sim.jobs[p->job].seed);
    look(p, true);
    start_threads(p->schedule, p->ranks, sim.ranks, 1);
    for (size_t i = 0; i < NQ_CHUNKS_OUT * sim.ranks; i++)
        feed(p->schedule, p->round, p->ranks, i % sim.ranks, sim.now_s);
}

static void begin_job(place *p)
{
    must(sim.job_count < MOST_JOBS, "too many jobs");
    sim.jobs[p->job = sim.job_count++] = (job){nq_random(&sim.seed, UINT64_MAX), sim.now_s, INFINITY, {0}};
    p->ends_s = sim.now_s + sim.mean_life_s * (0.5 + (double)nq_random(&sim.seed, 1000) / 1000);
    begin_round(p);
}

static void deliver(delivery d)
{
    place *p = &sim.places[d.round % sim.place_count];
    if (p->round != d.round)
        return; /* that round is over */
    sim.now_s = d.at_s;
    must(nq_schedule_accept(p->schedule, d.thread, d.units, d.counting_s, d.tables_s), "a delivery was refused");
    save(p, d.units, false);
    while (feed(p->schedule, p->round, p->ranks, d.thread, sim.now_s))
        continue;
}

/* Whether the place still has a job. */
static bool attend(place *p)
{
    if (!p->schedule)
        return false;
    sim.ranks_s += (double)sim.ranks * LOOK_EVERY_S;
    look(p, false);
    if (sim.now_s >= p->ends_s) {
        sim.jobs[p->job].seems_gone_s = sim.now_s + (p->job % 2 ? sim.lag_s : SILENCE_S);
        begin_job(p);
    } else if (!nq_schedule_left(p->schedule)) {
        begin_round(p);
    }
    return true;
}

static void show_claims(void)
{
    for (; sim.seen_entries < sim.entry_count && is_visible(sim.entries[sim.seen_entries].saved_s);
         sim.seen_entries++) {
        const entry *e = &sim.entries[sim.seen_entries];
        must(!e->is_claim || nq_ranges_add(&sim.jobs[e->job].seen_claims, e->units), "out of memory");
    }
}

static void report(void)
{
    nq_ledger ledger = read_ledger(NULL);
    must(nq_ledger_sum_of(&ledger, (nq_range){0, plan.units}).known, "units were left over");
    double repeated_s = 0;
    for (size_t i = 0; i < ledger.repeat_count; i++)
        repeated_s += cost_s(ledger.repeats[i].units);
    printf("%d\t%zu\t%zu\t%zu\t%g\t%.0f\t%.4f\t%.4f\n", plan.problem.board.n, sim.job_count, sim.ranks, sim.place_count,
           sim.lag_s, sim.now_s, repeated_s / cost_s((nq_range){0, plan.units}), one_thread_s(1) / sim.ranks_s);
    nq_ledger_free(&ledger);
}

int main(int argc, char **argv)
{
    must(argc == 7, "usage: campaign N JOBS RANKS AT_ONCE LAG_SECONDS SEED < COSTS");
    make_plan(argv[1]);
    read_costs();
    sim.ranks = strtoul(argv[3], NULL, 10);
    sim.place_count = strtoul(argv[4], NULL, 10);
    sim.lag_s = strtod(argv[5], NULL);
    sim.seed = strtoull(argv[6], NULL, 10);
    sim.mean_life_s = one_thread_s(1) / strtod(argv[2], NULL) / (double)sim.ranks;
    must(sim.ranks && sim.place_count && (sim.places = calloc(sim.place_count, sizeof *sim.places)), "no jobs");
    for (place *p = sim.places; p < sim.places + sim.place_count; p++) {
        must((p->ranks = calloc(sim.ranks, sizeof *p->ranks)), "out of memory");
        begin_job(p);
    }
    for (bool any = true; any;) {
        double look_s = sim.now_s + LOOK_EVERY_S;
        while (next_delivery_s() < look_s)
            deliver(take_delivery());
        sim.now_s = look_s;
        show_claims();
        any = false;
        for (place *p = sim.places; p < sim.places + sim.place_count; p++)
            any |= attend(p);
    }
    report();
    return 0;
}
