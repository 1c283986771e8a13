#include "run/work/schedule.h"

#include <math.h>
#include <stdlib.h>

/* A chunk should last a two-hundredth of the job, within these limits, and less as the end comes near. */
static const double SHORT_CHUNK_S = 0.25, LONG_CHUNK_S = 8, LAST_CHUNK_S = 0.004;
enum { CHUNKS_IN_A_JOB = 200, CHUNKS_TO_THE_END = 8, MOST_RECORDS_A_SECOND = 20000 };

/* The units to do are numbered again without gaps, as positions. A lease is a range of positions. */
typedef struct {
    nq_range left;
    size_t slots;   /* of the team that has it */
    double spent_s; /* measured in this lease, over so many units */
    uint64_t units;
    uint64_t renewals; /* how often the team has had a new one */
} lease_state;

typedef struct {
    nq_range units;
    uint64_t renewals; /* of the lease when it went out */
} chunk_state;

typedef struct {
    lease_state *lease; /* the `own` of its team's first slot */
    lease_state own;
    chunk_state out[NQ_CHUNKS_OUT]; /* oldest first */
    int out_count;
    bool has_reported;
} slot_state;

struct nq_schedule {
    const nq_plan *plan;
    const nq_ranges *todo;
    uint64_t *first_position; /* of each range */
    nq_scheduling fixed;
    uint64_t leased_in_order; /* by a fixed schedule */
    size_t stretches_leased, stride;
    uint64_t unsent, done;
    double done_s, weighted_s; /* the sums of seconds, and of seconds times seconds a unit */
    size_t slot_count, slots_reported;
    slot_state slots[];
};

static size_t gcd(size_t a, size_t b)
{
    return b ? gcd(b, a % b) : a;
}

nq_schedule *nq_schedule_create(const nq_plan *plan, const nq_ranges *todo, size_t slots)
{
    nq_schedule *s = calloc(1, sizeof *s + slots * sizeof *s->slots);
    uint64_t *first_position = calloc(todo->count + 1, sizeof *first_position);
    if (!s || !first_position) {
        free(s);
        free(first_position);
        return NULL;
    }
    for (size_t i = 0; i < todo->count; i++)
        first_position[i + 1] = first_position[i] + nq_range_size(todo->items[i]);
    *s = (nq_schedule){
        .plan = plan, .todo = todo, .first_position = first_position, .unsent = todo->units, .slot_count = slots};
    for (slot_state *slot = s->slots; slot < s->slots + slots; slot++)
        *slot = (slot_state){.lease = &slot->own, .own.slots = 1};
    /* Steps of the golden ratio spread every run of them evenly. */
    s->stride = (size_t)(0.618034 * (double)plan->stretches) + 1;
    while (gcd(s->stride, plan->stretches) != 1)
        s->stride++;
    return s;
}

void nq_schedule_join(nq_schedule *schedule, size_t slot)
{
    schedule->slots[slot].lease = schedule->slots[slot - 1].lease;
    schedule->slots[slot].lease->slots++;
}

void nq_schedule_fix(nq_schedule *s, nq_scheduling scheduling)
{
    s->fixed = scheduling;
    for (size_t i = 0; scheduling.is_static && i < s->slot_count; i++) {
        uint64_t end = (uint64_t)((nq_u128)s->todo->units * (i + 1) / s->slot_count);
        s->slots[i].own.left = (nq_range){s->leased_in_order, end};
        s->leased_in_order = end;
    }
}

void nq_schedule_free(nq_schedule *schedule)
{
    if (schedule)
        free(schedule->first_position);
    free(schedule);
}

/* How many units to do lie before this one. */
static uint64_t position_of(const nq_schedule *s, uint64_t unit)
{
    size_t i = nq_ranges_find(s->todo, unit);
    nq_range range = s->todo->items[i];
    return s->first_position[i] + NQ_MIN(NQ_MAX(unit, range.begin), range.end) - range.begin;
}

static double mean_unit_s(const nq_schedule *s)
{
    return s->done ? fmax(s->done_s / (double)s->done, 1e-9) : 1;
}

/* What a unit of this lease may cost. Its units so far can mislead: a stretch often begins with many that are ruled
 * out at once. So the answer is never much below the cost of the units on which the job's time is being spent. */
static double unit_s(const nq_schedule *s, const lease_state *lease)
{
    double typical_s = s->done_s > 0 ? fmax(s->weighted_s / s->done_s, 1e-9) : 1e-9;
    return lease->units ? fmax(lease->spent_s / (double)lease->units, typical_s / 2) : typical_s;
}

/* How long so many units keep all slots busy. */
static double wall_s(const nq_schedule *s, uint64_t units)
{
    return (double)units * mean_unit_s(s) / (double)s->slot_count;
}

/* Stretch 0 goes first. For the prefix method it holds the corner classes, whose units are by far the longest. */
static nq_range lease_stretch(nq_schedule *s)
{
    nq_range lease = {0};
    while (!nq_range_size(lease) && s->stretches_leased < s->plan->stretches) {
        const uint64_t *begin = s->plan->stretch_begin + s->stretches_leased++ * s->stride % s->plan->stretches;
        lease = (nq_range){position_of(s, begin[0]), position_of(s, begin[1])};
    }
    return lease;
}

/* Some lease must have a unit left. */
static nq_range steal(nq_schedule *s)
{
    lease_state *victim = s->slots->lease;
    double longest_s = 0;
    for (slot_state *slot = s->slots; slot < s->slots + s->slot_count; slot++) {
        lease_state *lease = &slot->own;
        double left_s = (double)nq_range_size(lease->left) * unit_s(s, lease) / (double)lease->slots;
        if (left_s > longest_s) {
            longest_s = left_s;
            victim = lease;
        }
    }
    nq_range stolen = {victim->left.begin + nq_range_size(victim->left) / 2, victim->left.end};
    victim->left.end = stolen.begin;
    return stolen;
}

/* Thousands of slots must not flood the master with short chunks. */
static double shortest_s(const nq_schedule *s)
{
    return fmax(LAST_CHUNK_S, (double)s->slot_count / MOST_RECORDS_A_SECOND);
}

static uint64_t chunk_units(const nq_schedule *s, const lease_state *lease)
{
    if (4 * s->slots_reported < 3 * s->slot_count)
        return 1; /* cheap units come back first, and say nothing of the rest */
    double target_s = fmin(fmax(wall_s(s, s->todo->units) / CHUNKS_IN_A_JOB, SHORT_CHUNK_S), LONG_CHUNK_S);
    target_s = fmax(fmin(target_s, wall_s(s, s->unsent) / CHUNKS_TO_THE_END), shortest_s(s));
    /* Where timings mislead all the same, these two bound the harm. */
    double fair_share = (double)s->unsent / (double)s->slot_count / 2, tried = (double)s->done / (double)s->slot_count;
    if (lease->slots > 1) /* a team leaves its stretch together */
        fair_share = fmin(fair_share, (double)nq_range_size(lease->left) / (double)lease->slots / 2);
    return (uint64_t)fmax(fmin(target_s / unit_s(s, lease), fmin(fair_share, tried)), 1);
}

/* A waiting chunk hides the time that a message takes. But it cannot be stolen, so near the end it must not wait
 * behind long work. Where units are few the end is near from the start, before any has been timed. In a team it could
 * keep a thread in a stretch that the others have left. */
static bool may_queue(const nq_schedule *s, const slot_state *slot)
{
    if (!s->done && s->unsent < CHUNKS_TO_THE_END * s->slot_count)
        return false;
    double ahead_s = (double)nq_range_size(slot->out[0].units) * unit_s(s, slot->lease);
    return slot->lease->slots == 1 &&
           (ahead_s < 5 * LAST_CHUNK_S || ahead_s * CHUNKS_TO_THE_END / 2 < wall_s(s, s->unsent));
}

/* How many units of its lease a slot should get now, which may be none. It renews a lease that has run out. */
static uint64_t wanted_adaptively(nq_schedule *s, const slot_state *slot)
{
    if (slot->out_count && !may_queue(s, slot))
        return 0;
    lease_state *lease = slot->lease;
    if (!nq_range_size(lease->left)) {
        nq_range stretch = lease_stretch(s);
        *lease = (lease_state){.left = nq_range_size(stretch) ? stretch : steal(s),
                               .slots = lease->slots,
                               .renewals = lease->renewals + 1};
    }
    return chunk_units(s, lease);
}

/* The same under a fixed schedule. */
static uint64_t wanted_as_fixed(nq_schedule *s, const slot_state *slot)
{
    nq_range *left = &slot->lease->left;
    if (!nq_range_size(*left) && !slot->out_count) {
        left->begin = s->leased_in_order;
        left->end = s->leased_in_order += NQ_MIN(s->fixed.chunk_units, s->todo->units - s->leased_in_order);
    }
    return s->fixed.chunk_units ? NQ_MIN(s->fixed.chunk_units, nq_range_size(*left)) : nq_range_size(*left);
}

/* Where the section or the stretch of a unit ends, whichever comes first. */
static uint64_t next_boundary(const nq_plan *plan, uint64_t unit)
{
    uint64_t stretch_end = plan->stretch_begin[nq_plan_stretch(plan, unit) + 1];
    return NQ_MIN(unit - unit % plan->section_units + plan->section_units, stretch_end);
}

bool nq_schedule_next(nq_schedule *s, size_t slot_number, nq_range *chunk)
{
    slot_state *slot = &s->slots[slot_number];
    if (!s->unsent || slot->out_count == NQ_CHUNKS_OUT)
        return false;
    uint64_t wanted = nq_scheduling_is_fixed(s->fixed) ? wanted_as_fixed(s, slot) : wanted_adaptively(s, slot);
    if (!wanted)
        return false;
    lease_state *lease = slot->lease;
    uint64_t position = lease->left.begin;
    size_t i = nq_last_at_most(s->first_position, s->todo->count, sizeof *s->first_position, position);
    chunk->begin = s->todo->items[i].begin + (position - s->first_position[i]);
    uint64_t room = NQ_MIN(lease->left.end, s->first_position[i + 1]) - position;
    uint64_t to_boundary = next_boundary(s->plan, chunk->begin) - chunk->begin;
    uint64_t units = NQ_MIN(NQ_MIN(wanted, room), to_boundary);
    chunk->end = chunk->begin + units;
    lease->left.begin += units;
    s->unsent -= units;
    slot->out[slot->out_count++] = (chunk_state){*chunk, lease->renewals};
    return true;
}

bool nq_schedule_accept(nq_schedule *s, size_t slot_number, nq_range units, double seconds)
{
    slot_state *slot = &s->slots[slot_number];
    chunk_state *oldest = slot->out;
    if (!slot->out_count || units.begin != oldest->units.begin || units.end <= units.begin ||
        units.end > oldest->units.end)
        return false;
    s->done += nq_range_size(units);
    s->done_s += seconds;
    s->weighted_s += seconds * seconds / (double)nq_range_size(units);
    s->slots_reported += !slot->has_reported;
    slot->has_reported = true;
    if (oldest->renewals == slot->lease->renewals) {
        slot->lease->units += nq_range_size(units);
        slot->lease->spent_s += seconds;
    }
    oldest->units.begin = units.end;
    if (!nq_range_size(oldest->units)) {
        *oldest = slot->out[1];
        slot->out_count--;
    }
    return true;
}

uint64_t nq_schedule_left(const nq_schedule *schedule)
{
    return schedule->todo->units - schedule->done;
}
