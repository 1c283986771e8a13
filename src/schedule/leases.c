#include "schedule/leases.h"

#include <math.h>
#include <stdlib.h>

/* A range counts for so many times less, for each job whose turn comes before this one's. */
static const double TURN_PENALTY = 4;

/* Work that is taken from another job begins in the middle of its claim, or up to so much of the back half later. */
static const double STEALING_SPREAD = 0.9;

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

bool nq_leases_create(nq_leases *leases, const nq_plan *plan, const nq_ranges *todo, size_t count)
{
    *leases = (nq_leases){.plan = plan, .todo = todo, .count = count};
    leases->first_position = calloc(todo->count + 1, sizeof *leases->first_position);
    leases->items = calloc(count + 1, sizeof *leases->items);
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

/* Its units so far can mislead: a stretch often begins with many that are ruled out at once. So the answer is never
 * much below the typical cost. */
double nq_lease_unit_s(const nq_lease *lease, double typical_s)
{
    return lease->units ? fmax(lease->spent_s / (double)lease->units, typical_s / 2) : typical_s;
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

/* The first range of a stretch that nobody has claimed, or NULL. */
static nq_range *unclaimed_in(const nq_leases *leases, size_t stretch)
{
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

/* For the same reason, a shared job enters a range at a random unit, and comes back to its front. */
static void lease_unclaimed(nq_leases *leases, nq_lease *lease, nq_range *range)
{
    bool is_in_order = !leases->shared || range->begin < stretch_positions(leases, 0).end;
    leases->unclaimed.units -= nq_range_size(*range);
    lease->left =
        take_back(range, range->begin + (is_in_order ? 0 : nq_random(&leases->random, nq_range_size(*range))));
    lease->front = take_back(range, range->begin);
}

/* The range among this job's leases that would last longest, or NULL if they are all empty. */
static nq_range *longest_leased(nq_leases *leases, double typical_s, double *longest_s)
{
    nq_range *longest = NULL;
    *longest_s = 0;
    for (nq_lease *lease = leases->items; lease < leases->items + leases->count; lease++) {
        nq_range *range = nq_range_size(lease->front) > nq_range_size(lease->left) ? &lease->front : &lease->left;
        double left_s =
            (double)nq_range_size(*range) * nq_lease_unit_s(lease, typical_s) / (double)NQ_MAX(lease->threads, 1);
        if (left_s > *longest_s) {
            *longest_s = left_s;
            longest = range;
        }
    }
    return longest;
}

/* The longest of some ranges, where one counts for the less the more jobs have their turn before this one. NULL if they
 * are all empty. */
static nq_range *longest_in_turn(const nq_leases *leases, const nq_ranges *ranges, double *most)
{
    nq_range *longest = NULL;
    *most = 0;
    for (size_t i = 0; i < ranges->count; i++) {
        double units = (double)nq_range_size(ranges->items[i]);
        if (units > *most)
            units /= 1 + TURN_PENALTY *
                             turn_in(leases, nq_plan_stretch(leases->plan,
                                                             nq_leases_units_at(leases, ranges->items[i].begin).begin));
        longest = units > *most ? &ranges->items[i] : longest;
        *most = fmax(*most, units);
    }
    return longest;
}

/* When no unclaimed range is this job's turn, it takes what is worth most: an unclaimed range all the same, the back
 * half of a lease of its own, or some of the back half of another job's claim. Some unit must be left. */
static void lease_the_best(nq_leases *leases, nq_lease *lease, double typical_s)
{
    double own_s, unclaimed_units, claimed_units;
    nq_range *own = longest_leased(leases, typical_s, &own_s),
             *unclaimed = longest_in_turn(leases, &leases->unclaimed, &unclaimed_units),
             *claimed = longest_in_turn(leases, &leases->claimed, &claimed_units);
    double own_units = own_s / typical_s;
    if (unclaimed && unclaimed_units >= fmax(own_units, claimed_units)) {
        lease_unclaimed(leases, lease, unclaimed);
    } else if (claimed && claimed_units > own_units) {
        uint64_t half = nq_range_size(*claimed) / 2;
        lease->left =
            take_back(claimed, claimed->begin + half +
                                   nq_random(&leases->random, (uint64_t)((double)half * STEALING_SPREAD) + 1));
        leases->claimed.units -= nq_range_size(lease->left);
    } else if (own) {
        lease->left = take_back(own, own->begin + nq_range_size(*own) / 2);
    }
}

/* A claim that is lost for lack of memory only costs time. */
static void claim(nq_leases *leases, nq_range range)
{
    if (leases->shared && nq_range_size(range))
        nq_ranges_add(&leases->claims, (nq_range){nq_leases_units_at(leases, range.begin).begin,
                                                  nq_leases_units_at(leases, range.end - 1).begin + 1});
}

void nq_leases_renew(nq_leases *leases, nq_lease *lease, double typical_s)
{
    if (nq_range_size(lease->front)) {
        lease->left = take_back(&lease->front, lease->front.begin);
    } else {
        *lease = (nq_lease){.threads = lease->threads, .renewals = lease->renewals + 1};
        nq_range *unclaimed = next_unclaimed(leases);
        if (unclaimed)
            lease_unclaimed(leases, lease, unclaimed);
        else
            lease_the_best(leases, lease, typical_s);
        claim(leases, lease->left);
        claim(leases, lease->front);
    }
    lease->origin = lease->left.begin;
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
    bool front_is_taken =
        nq_ranges_units_in(&news->heads, lease->front) || nq_ranges_units_in(&news->done, lease->front);
    return nq_ranges_add(&leases->claimed, take_back(&lease->left, end)) &&
           (!front_is_taken || nq_ranges_add(&leases->claimed, take_back(&lease->front, lease->front.begin)));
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
    *left = 0;
    for (nq_lease *lease = leases->items; fine && lease < leases->items + leases->count; lease++) {
        fine = give_way(leases, lease, &placed);
        *left += nq_range_size(lease->left) + nq_range_size(lease->front);
    }
    fine = fine && sort_out(leases, &placed) && draw_lots(leases, news);
    *left += leases->claimed.units + leases->unclaimed.units;
    nq_ranges_free(&placed.done);
    nq_ranges_free(&placed.claims);
    nq_ranges_free(&placed.heads);
    return fine;
}
