#include "schedule/leases.h"

#include <math.h>
#include <stdlib.h>

/* A range counts for so many times less, for each job whose turn comes before this one's. */
static const double TURN_PENALTY = 4;

/* Work that is taken from another job begins in the middle of its claim, or up to so much of the back half later. */
static const double STEALING_SPREAD = 0.9;

/* The units of a family grow dearer from first to last, so a lease's timing follows about its latest few. */
static const double RECENT_UNITS = 4;

/* A team that looks for a lease to join compares only so many, and the next team goes on from there. */
enum { MOST_COMPARED = 256 };

/* How many units to do lie before this one. */
static uint64_t position_of(const nq_leases *leases, uint64_t unit)
{
    if (!leases->todo->count)
        return 0;
    size_t i = nq_ranges_find(leases->todo, unit);
    nq_range range = leases->todo->items[i];
    return leases->first_position[i] + NQ_MIN(NQ_MAX(unit, range.begin), range.end) - range.begin;
}

static nq_range positions_of(const nq_leases *leases, nq_range units)
{
    return (nq_range){position_of(leases, units.begin), position_of(leases, units.end)};
}

static nq_range stretch_positions(const nq_leases *leases, size_t stretch)
{
    return positions_of(leases,
                        (nq_range){leases->plan->stretch_begin[stretch], leases->plan->stretch_begin[stretch + 1]});
}

nq_range nq_leases_units_at(const nq_leases *leases, uint64_t position)
{
    size_t i = nq_last_at_most(leases->first_position, leases->todo->count, sizeof *leases->first_position, position);
    return (nq_range){leases->todo->items[i].begin + (position - leases->first_position[i]),
                      leases->todo->items[i].end};
}

static size_t gcd(size_t a, size_t b)
{
    return b ? gcd(b, a % b) : a;
}

bool nq_leases_create(nq_leases *leases, const nq_plan *plan, const nq_ranges *todo)
{
    *leases = (nq_leases){.plan = plan, .todo = todo};
    leases->first_position = calloc(todo->count + 1, sizeof *leases->first_position);
    leases->items = calloc(plan->stretches + 1, sizeof *leases->items);
    if (!leases->first_position || !leases->items)
        return false;
    for (size_t i = 0; i < todo->count; i++)
        leases->first_position[i + 1] = leases->first_position[i] + nq_range_size(todo->items[i]);
    /* Steps of the golden ratio spread every run of them evenly. */
    leases->stride = (size_t)(0.618034 * (double)plan->stretches) + 1;
    while (gcd(leases->stride, plan->stretches) != 1)
        leases->stride++;
    bool fine = true;
    for (size_t stretch = 0; fine && stretch < plan->stretches; stretch++)
        fine = nq_ranges_add(&leases->unclaimed, stretch_positions(leases, stretch));
    return fine;
}

void nq_leases_free(nq_leases *leases)
{
    nq_ranges_free(&leases->unclaimed);
    nq_ranges_free(&leases->claimed);
    nq_ranges_free(&leases->claims);
    free(leases->turns);
    free(leases->items);
    free(leases->first_position);
}

static size_t stretch_at(const nq_leases *leases, uint64_t position)
{
    return nq_plan_stretch(leases->plan, nq_leases_units_at(leases, position).begin);
}

void nq_leases_note_time(nq_leases *leases, nq_range units, double counting_s, double tables_s)
{
    size_t stretch = nq_plan_stretch(leases->plan, units.begin);
    nq_lease *lease = &leases->items[stretch];
    double count = (double)nq_range_size(units);
    lease->timed_units += nq_range_size(units);
    double weight = fmin(count / fmin((double)lease->timed_units, RECENT_UNITS), 1);
    lease->unit_s += weight * (counting_s / count - lease->unit_s);
    lease->tables_s = fmax(lease->tables_s, tables_s);
    leases->timed_s += counting_s;
    leases->timed_cost += count * nq_plan_unit_cost(leases->plan, stretch);
}

/* Its units so far can mislead: a stretch often begins with many that are ruled out at once. So the answer is never
 * much below what the plan expects. */
double nq_leases_unit_s(const nq_leases *leases, const nq_lease *lease)
{
    double cost = nq_plan_unit_cost(leases->plan, lease - leases->items);
    double expected_s = leases->timed_cost > 0 ? cost * leases->timed_s / leases->timed_cost : cost;
    return lease->timed_units ? NQ_MAX(lease->unit_s, expected_s / 2) : expected_s;
}

/* Cuts a range at `from`, and gives what lies beyond. */
static nq_range take_back(nq_range *range, uint64_t from)
{
    nq_range back = {from, range->end};
    range->end = from;
    return back;
}

static uint32_t turn_in(const nq_leases *leases, size_t stretch)
{
    return leases->turns ? leases->turns[stretch] : 0;
}

/* Whether a stretch's lease can take another range. */
static bool has_room(const nq_leases *leases, size_t stretch)
{
    return !nq_range_size(leases->items[stretch].next);
}

/* The first range of a stretch that nobody has claimed. NULL if there is none, or no room for it in the lease. */
static nq_range *unclaimed_in(const nq_leases *leases, size_t stretch)
{
    if (!has_room(leases, stretch))
        return NULL;
    nq_range all = stretch_positions(leases, stretch);
    for (size_t i = nq_ranges_from(&leases->unclaimed, all.begin);
         i < leases->unclaimed.count && leases->unclaimed.items[i].begin < all.end; i++)
        if (nq_range_size(leases->unclaimed.items[i]))
            return &leases->unclaimed.items[i];
    return NULL;
}

/* The next unclaimed range in a stretch where this job has the first turn, or NULL. Stretch 0 goes first: for the
 * prefix method it holds the corner classes, whose units are by far the longest. Jobs that start together do not know
 * of each other yet, so in a shared run each goes on from a random stretch. */
static nq_range *next_unclaimed(nq_leases *leases)
{
    nq_range *range = NULL;
    for (size_t tries = 0; !range && leases->unclaimed.units && tries <= leases->plan->stretches; tries++) {
        range = turn_in(leases, leases->next_stretch) ? NULL : unclaimed_in(leases, leases->next_stretch);
        leases->next_stretch += leases->shared && !leases->has_jumped
                                    ? nq_random(&leases->random, leases->plan->stretches)
                                    : leases->stride;
        leases->next_stretch %= leases->plan->stretches;
        leases->has_jumped = true;
    }
    return range;
}

/* A claim that is lost for lack of memory only costs time. */
static void claim(nq_leases *leases, nq_range range)
{
    if (leases->shared && nq_range_size(range))
        nq_ranges_add(&leases->claims, (nq_range){nq_leases_units_at(leases, range.begin).begin,
                                                  nq_leases_units_at(leases, range.end - 1).begin + 1});
}

/* The lease must have room. */
static nq_lease *add_to_lease(nq_leases *leases, nq_lease *lease, nq_range range)
{
    if (nq_range_size(lease->left)) {
        lease->next = range;
    } else {
        lease->left = range;
        lease->origin = range.begin;
    }
    claim(leases, range);
    leases->knows_best = false;
    return lease;
}

/* Jobs that start together may choose the same range. So a shared job enters it at a random unit, and comes back to its
 * front. */
static nq_lease *lease_unclaimed(nq_leases *leases, nq_range *range)
{
    nq_lease *lease = &leases->items[stretch_at(leases, range->begin)];
    bool is_in_order = !leases->shared || nq_range_size(lease->left) || range->begin < stretch_positions(leases, 0).end;
    leases->unclaimed.units -= nq_range_size(*range);
    if (!is_in_order)
        add_to_lease(leases, lease, take_back(range, range->begin + nq_random(&leases->random, nq_range_size(*range))));
    return add_to_lease(leases, lease, take_back(range, range->begin));
}

static nq_lease *lease_claimed(nq_leases *leases, nq_range *range)
{
    uint64_t half = nq_range_size(*range) / 2;
    nq_range left = take_back(range, range->begin + half +
                                         nq_random(&leases->random, (uint64_t)((double)half * STEALING_SPREAD) + 1));
    leases->claimed.units -= nq_range_size(left);
    return add_to_lease(leases, &leases->items[stretch_at(leases, left.begin)], left);
}

/* The longest of some ranges, among those for which there is room. One counts for the less, the more jobs
 * have their turn before this one. */
static nq_offer longest_in_turn(const nq_leases *leases, const nq_ranges *ranges)
{
    nq_offer best = {0};
    for (size_t i = 0; ranges->units && i < ranges->count; i++) {
        nq_offer offer = {&ranges->items[i], (double)nq_range_size(ranges->items[i])};
        if (offer.units <= best.units)
            continue;
        size_t stretch = stretch_at(leases, offer.range->begin);
        offer.units /= 1 + TURN_PENALTY * turn_in(leases, stretch);
        if (offer.units > best.units && has_room(leases, stretch))
            best = offer;
    }
    return best;
}

/* The lease that needs help most, or NULL. Its need is how long it would last, times the square root of the time of its
 * tables and one unit. So one that is four times as dear is helped until it lasts half as long. Without that factor all
 * would end together, and with a stronger one teams would change their tables more often.
 *
 * At the job's end, a lease that will be over before a newcomer has its tables needs no help. */
static nq_lease *neediest(nq_leases *leases)
{
    bool is_all_leased = !leases->unclaimed.units && !leases->claimed.units;
    nq_lease *best = NULL;
    double most_need = -1;
    for (size_t seen = 0, compared = 0; seen < leases->plan->stretches && compared < MOST_COMPARED; seen++) {
        nq_lease *lease = &leases->items[leases->next_compared++];
        if (leases->next_compared == leases->plan->stretches)
            leases->next_compared = 0;
        if (!nq_lease_units(lease))
            continue;
        double unit_s = nq_leases_unit_s(leases, lease);
        double lasts_s = (double)nq_lease_units(lease) * unit_s / (double)lease->threads;
        if (is_all_leased && lasts_s < lease->tables_s)
            continue;
        compared++;
        double need = lasts_s * sqrt(lease->tables_s + unit_s);
        if (need > most_need) {
            most_need = need;
            best = lease;
        }
    }
    return best;
}

/* When no unclaimed range is this job's turn, a team takes what is worth most: an unclaimed range all the same, a place
 * in a lease of this job, or some of the back half of another job's claim. A claim does not say how many threads work
 * on it, so it is compared with the whole lease. */
static nq_lease *choose_lease(nq_leases *leases)
{
    if (!leases->knows_best) {
        nq_range *in_turn = next_unclaimed(leases);
        if (in_turn)
            return lease_unclaimed(leases, in_turn);
        leases->best_unclaimed = longest_in_turn(leases, &leases->unclaimed);
        leases->best_claimed = longest_in_turn(leases, &leases->claimed);
        leases->knows_best = true;
    }
    nq_offer unclaimed = leases->best_unclaimed, claimed = leases->best_claimed;
    nq_lease *own = neediest(leases);
    double own_units = own ? (double)nq_lease_units(own) : 0, units_each = own ? own_units / (double)own->threads : 0;
    if (unclaimed.range && unclaimed.units >= fmax(units_each, claimed.units))
        return lease_unclaimed(leases, unclaimed.range);
    return claimed.range && claimed.units > own_units ? lease_claimed(leases, claimed.range) : own;
}

nq_lease *nq_leases_next(nq_leases *leases, nq_lease *present, size_t threads)
{
    nq_lease *lease = present;
    if (!present || !nq_lease_units(present)) {
        leases->knows_best &= !present; /* its stretch is open to a new lease */
        if (!(lease = choose_lease(leases)))
            return NULL;
        lease->threads += threads;
        if (present)
            present->threads -= threads;
    }
    if (!nq_range_size(lease->left)) {
        lease->left = take_back(&lease->next, lease->next.begin);
        lease->origin = lease->left.begin;
        leases->knows_best = false;
    }
    return lease;
}

void nq_news_free(nq_news *news)
{
    nq_ranges_free(&news->done);
    nq_ranges_free(&news->new_claims);
    nq_ranges_free(&news->claimed);
    free(news->seeds);
    *news = (nq_news){0};
}

/* What other jobs have done and claimed, in positions. */
typedef struct {
    nq_ranges done, claims;
    nq_ranges heads; /* the first position of each claim, which is where a thread of its job began */
} placed_news;

static bool place(const nq_leases *leases, const nq_news *news, placed_news *placed)
{
    bool fine = true;
    for (size_t i = 0; i < news->done.count; i++)
        fine &= nq_ranges_add(&placed->done, positions_of(leases, news->done.items[i]));
    for (size_t i = 0; i < news->claimed.count; i++)
        fine &= nq_ranges_add(&placed->claims, positions_of(leases, news->claimed.items[i]));
    for (size_t i = 0; i < news->new_claims.count; i++) {
        nq_range claim = positions_of(leases, news->new_claims.items[i]);
        fine &= nq_ranges_add(&placed->heads, (nq_range){claim.begin, NQ_MIN(claim.begin + 1, claim.end)});
    }
    nq_ranges_tidy(&placed->heads, false);
    return fine;
}

static uint64_t lot(uint64_t seed, size_t stretch)
{
    seed ^= nq_random(&(uint64_t){stretch}, UINT64_MAX);
    return nq_random(&seed, UINT64_MAX);
}

/* Each job draws a lot for each stretch, and the highest has the first turn there. So jobs that know of each other
 * choose different stretches, without having to hear of each other's choices first. This is rendezvous hashing. */
static bool draw_lots(nq_leases *leases, const nq_news *news)
{
    if (!leases->turns && !(leases->turns = calloc(leases->plan->stretches, sizeof *leases->turns)))
        return false;
    for (size_t stretch = 0; stretch < leases->plan->stretches; stretch++) {
        uint64_t own = lot(leases->seed, stretch);
        leases->turns[stretch] = 0;
        for (size_t job = 0; job < news->job_count; job++)
            leases->turns[stretch] += lot(news->seeds[job], stretch) > own;
    }
    return true;
}

/* The first position of the set within a range, or else the range's end. */
static uint64_t first_within(const nq_ranges *set, nq_range range)
{
    size_t i = nq_ranges_from(set, range.begin);
    return i < set->count ? NQ_MIN(NQ_MAX(set->items[i].begin, range.begin), range.end) : range.end;
}

/* A lease ends where another job has begun. If this one has passed that place unawares, the two are counting the same
 * units; then the one that began further back, which is this one, gives up the rest. */
static bool give_way(nq_leases *leases, nq_lease *lease, const placed_news *news)
{
    uint64_t head = first_within(&news->heads, (nq_range){lease->origin, lease->left.end});
    uint64_t end = NQ_MIN(NQ_MAX(head, lease->left.begin), first_within(&news->done, lease->left));
    bool next_is_taken = nq_ranges_units_in(&news->heads, lease->next) || nq_ranges_units_in(&news->done, lease->next);
    return nq_ranges_add(&leases->claimed, take_back(&lease->left, end)) &&
           (!next_is_taken || nq_ranges_add(&leases->claimed, take_back(&lease->next, lease->next.begin)));
}

/* Sorts all that no lease has into claimed and unclaimed ranges afresh, and cuts them at each new head. */
static bool sort_out(nq_leases *leases, const placed_news *news)
{
    nq_ranges open = leases->claimed;
    bool fine = true;
    leases->claimed = (nq_ranges){0};
    for (size_t i = 0; i < leases->unclaimed.count; i++)
        fine &= nq_ranges_add(&open, leases->unclaimed.items[i]);
    nq_ranges_free(&leases->unclaimed);
    nq_ranges_tidy(&open, false);
    fine = fine && nq_ranges_subtract(&open, &news->done);
    for (size_t i = 0; fine && i < open.count; i++)
        for (nq_range rest = open.items[i]; fine && nq_range_size(rest);) {
            nq_range piece = {rest.begin, first_within(&news->heads, (nq_range){rest.begin + 1, rest.end})};
            fine =
                nq_ranges_add(nq_ranges_units_in(&news->claims, piece) ? &leases->claimed : &leases->unclaimed, piece);
            rest.begin = piece.end;
        }
    nq_ranges_free(&open);
    return fine;
}

bool nq_leases_learn(nq_leases *leases, const nq_news *news, uint64_t *left)
{
    placed_news placed = {{0}, {0}, {0}};
    bool fine = place(leases, news, &placed);
    leases->knows_best = false;
    *left = 0;
    for (nq_lease *lease = leases->items; fine && lease < leases->items + leases->plan->stretches; lease++) {
        fine = give_way(leases, lease, &placed);
        *left += nq_lease_units(lease);
    }
    fine = fine && sort_out(leases, &placed) && draw_lots(leases, news);
    *left += leases->claimed.units + leases->unclaimed.units;
    nq_ranges_free(&placed.done);
    nq_ranges_free(&placed.claims);
    nq_ranges_free(&placed.heads);
    return fine;
}
