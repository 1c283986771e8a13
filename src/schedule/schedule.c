#include "schedule/schedule.h"

#include <math.h>
#include <stdlib.h>

/* A chunk should last a two-hundredth of the job, within these limits, and less as the end comes near. */
static const double SHORT_CHUNK_S = 0.25, LONG_CHUNK_S = 8, LAST_CHUNK_S = 0.004;
enum { CHUNKS_IN_A_JOB = 200, CHUNKS_TO_THE_END = 8, MOST_RECORDS_A_SECOND = 20000 };

typedef struct {
    nq_range units;
    const nq_lease *lease; /* NULL under a fixed schedule */
    bool needs_tables;     /* it is the first that its thread has in that stretch */
    bool overtaken;        /* other jobs have counted all of it */
} chunk_state;

typedef struct {
    nq_lease *lease; /* NULL before its first chunk */
    size_t threads;
} team_state;

typedef struct {
    team_state *team; /* the `own_team` of its team's first thread */
    team_state own_team;
    nq_range fixed_left;            /* what it has left under a fixed schedule */
    chunk_state out[NQ_CHUNKS_OUT]; /* oldest first */
    int out_count;
    const nq_lease *last_lease; /* that it has had a chunk from */
    bool has_reported;
} thread_state;

struct nq_schedule {
    const nq_plan *plan;
    const nq_ranges *todo;
    nq_leases leases;
    nq_scheduling fixed;
    uint64_t given_in_order;        /* by a fixed schedule */
    uint64_t unsent, awaited, done; /* units: in no chunk yet, in one that is out, and with a record of this job */
    double done_s, weighted_s;      /* the sums of seconds, and of seconds times seconds a unit */
    size_t thread_count, threads_reported;
    thread_state threads[];
};

nq_schedule *nq_schedule_create(const nq_plan *plan, const nq_ranges *todo, size_t threads)
{
    nq_schedule *s = calloc(1, sizeof *s + threads * sizeof *s->threads);
    if (!s)
        return NULL;
    *s = (nq_schedule){.plan = plan, .todo = todo, .unsent = todo->units, .thread_count = threads};
    if (!nq_leases_create(&s->leases, plan, todo)) {
        nq_schedule_free(s);
        return NULL;
    }
    for (thread_state *thread = s->threads; thread < s->threads + threads; thread++)
        *thread = (thread_state){.team = &thread->own_team, .own_team.threads = 1};
    return s;
}

void nq_schedule_share(nq_schedule *schedule, uint64_t seed)
{
    schedule->leases.shared = true;
    schedule->leases.seed = schedule->leases.random = seed;
}

void nq_schedule_add_to_team(nq_schedule *schedule, size_t thread)
{
    schedule->threads[thread].team = schedule->threads[thread - 1].team;
    schedule->threads[thread].team->threads++;
}

void nq_schedule_fix(nq_schedule *s, nq_scheduling scheduling)
{
    s->fixed = scheduling;
    for (size_t i = 0; scheduling.is_static && i < s->thread_count; i++) {
        uint64_t end = (uint64_t)((nq_u128)s->todo->units * (i + 1) / s->thread_count);
        s->threads[i].fixed_left = (nq_range){s->given_in_order, end};
        s->given_in_order = end;
    }
}

void nq_schedule_free(nq_schedule *schedule)
{
    if (schedule)
        nq_leases_free(&schedule->leases);
    free(schedule);
}

static double mean_unit_s(const nq_schedule *s)
{
    return s->done ? fmax(s->done_s / (double)s->done, 1e-9) : 1;
}

/* For the size of a chunk, where too low a guess does more harm than too high a one. So it is never much below the cost
 * of the units on which the job's time is being spent. */
static double unit_s(const nq_schedule *s, const nq_lease *lease)
{
    return s->done_s > 0 ? fmax(nq_leases_unit_s(&s->leases, lease), s->weighted_s / s->done_s / 2) : 1e-9;
}

/* How long so many units keep all threads busy. */
static double wall_s(const nq_schedule *s, uint64_t units)
{
    return (double)units * mean_unit_s(s) / (double)s->thread_count;
}

/* Thousands of threads must not flood the master with short chunks. */
static double shortest_s(const nq_schedule *s)
{
    return fmax(LAST_CHUNK_S, (double)s->thread_count / MOST_RECORDS_A_SECOND);
}

static uint64_t chunk_units(const nq_schedule *s, const nq_lease *lease)
{
    if (4 * s->threads_reported < 3 * s->thread_count)
        return 1; /* cheap units come back first, and say nothing of the rest */
    if (lease->threads > 1 && !lease->timed_units)
        return 1; /* its first units are still out, so they may be very long */
    double target_s = fmin(fmax(wall_s(s, s->todo->units) / CHUNKS_IN_A_JOB, SHORT_CHUNK_S), LONG_CHUNK_S);
    target_s = fmax(fmin(target_s, wall_s(s, s->unsent) / CHUNKS_TO_THE_END), shortest_s(s));
    /* Where timings mislead all the same, these two bound the harm. */
    double fair_share = (double)s->unsent / (double)s->thread_count / 2,
           tried = (double)s->done / (double)s->thread_count;
    if (lease->threads > 1) /* its threads leave it together */
        fair_share = fmin(fair_share, (double)nq_lease_units(lease) / (double)lease->threads / 2);
    return (uint64_t)fmax(fmin(target_s / unit_s(s, lease), fmin(fair_share, tried)), 1);
}

/* A waiting chunk hides the time that a message takes. But it cannot be stolen, so near the end it must not wait
 * behind long work. Where units are few the end is near from the start, before any has been timed. In a team it could
 * keep a thread in a stretch that the others have left. */
static bool may_queue(const nq_schedule *s, const thread_state *thread)
{
    if (!s->done && s->unsent < CHUNKS_TO_THE_END * s->thread_count)
        return false;
    const chunk_state *ahead = thread->out;
    double ahead_s = (double)nq_range_size(ahead->units) * unit_s(s, ahead->lease) +
                     (ahead->needs_tables ? ahead->lease->tables_s : 0);
    return thread->team->threads == 1 &&
           (ahead_s < 5 * LAST_CHUNK_S || ahead_s * CHUNKS_TO_THE_END / 2 < wall_s(s, s->unsent));
}

/* How many units of its team's lease a thread should get now, which may be none. It replaces a lease that has run out.
 */
static uint64_t wanted_adaptively(nq_schedule *s, const thread_state *thread)
{
    if (thread->out_count && !may_queue(s, thread))
        return 0;
    nq_lease *lease = nq_leases_next(&s->leases, thread->team->lease, thread->team->threads);
    if (!lease)
        return 0;
    thread->team->lease = lease;
    return chunk_units(s, lease);
}

/* The same under a fixed schedule. */
static uint64_t wanted_as_fixed(nq_schedule *s, thread_state *thread)
{
    nq_range *left = &thread->fixed_left;
    if (!nq_range_size(*left) && !thread->out_count) {
        left->begin = s->given_in_order;
        left->end = s->given_in_order += NQ_MIN(s->fixed.chunk_units, s->todo->units - s->given_in_order);
    }
    return s->fixed.chunk_units ? NQ_MIN(s->fixed.chunk_units, nq_range_size(*left)) : nq_range_size(*left);
}

/* Where a chunk that begins with this unit must end at the latest. */
static uint64_t next_boundary(const nq_plan *plan, uint64_t unit)
{
    uint64_t stretch_end = plan->stretch_begin[nq_plan_stretch(plan, unit) + 1];
    return NQ_MIN(unit - unit % plan->record_units + plan->record_units, stretch_end);
}

bool nq_schedule_next(nq_schedule *s, size_t thread_number, nq_range *chunk)
{
    thread_state *thread = &s->threads[thread_number];
    if (!s->unsent || thread->out_count == NQ_CHUNKS_OUT)
        return false;
    uint64_t wanted = nq_scheduling_is_fixed(s->fixed) ? wanted_as_fixed(s, thread) : wanted_adaptively(s, thread);
    if (!wanted)
        return false;
    nq_lease *lease = thread->team->lease;
    nq_range *left = lease ? &lease->left : &thread->fixed_left;
    *chunk = nq_leases_units_at(&s->leases, left->begin);
    uint64_t room = NQ_MIN(nq_range_size(*left), nq_range_size(*chunk));
    uint64_t to_boundary = next_boundary(s->plan, chunk->begin) - chunk->begin;
    uint64_t units = NQ_MIN(NQ_MIN(wanted, room), to_boundary);
    chunk->end = chunk->begin + units;
    left->begin += units;
    s->unsent -= units;
    s->awaited += units;
    thread->out[thread->out_count++] = (chunk_state){*chunk, lease, lease != thread->last_lease, false};
    thread->last_lease = lease;
    return true;
}

bool nq_schedule_accept(nq_schedule *s, size_t thread_number, nq_range units, double counting_s, double tables_s)
{
    thread_state *thread = &s->threads[thread_number];
    chunk_state *oldest = thread->out;
    if (!thread->out_count || units.begin != oldest->units.begin || units.end <= units.begin ||
        units.end > oldest->units.end)
        return false;
    s->done += nq_range_size(units);
    s->awaited -= oldest->overtaken ? 0 : nq_range_size(units);
    s->done_s += counting_s;
    s->weighted_s += counting_s * counting_s / (double)nq_range_size(units);
    nq_leases_note_time(&s->leases, units, counting_s, tables_s);
    s->threads_reported += !thread->has_reported;
    thread->has_reported = true;
    oldest->units.begin = units.end;
    if (!nq_range_size(oldest->units)) {
        *oldest = thread->out[1];
        thread->out_count--;
    }
    return true;
}

uint64_t nq_schedule_left(const nq_schedule *schedule)
{
    return schedule->unsent + schedule->awaited;
}

nq_ranges nq_schedule_take_claims(nq_schedule *schedule)
{
    nq_ranges claims = schedule->leases.claims;
    schedule->leases.claims = (nq_ranges){0};
    return claims;
}

bool nq_schedule_learn(nq_schedule *s, const nq_news *news)
{
    for (thread_state *thread = s->threads; thread < s->threads + s->thread_count; thread++)
        for (chunk_state *chunk = thread->out; chunk < thread->out + thread->out_count; chunk++)
            if (!chunk->overtaken && nq_ranges_hold(&news->done, chunk->units)) {
                chunk->overtaken = true;
                s->awaited -= nq_range_size(chunk->units);
            }
    return nq_leases_learn(&s->leases, news, &s->unsent);
}
