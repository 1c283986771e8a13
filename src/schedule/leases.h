/* Decides where a team of threads works next, among the units that a round has to do.
 *
 * Those units are numbered again without gaps, as positions. A lease is a range of positions within one stretch, or two
 * such ranges, and a job has one lease for each stretch. Any number of teams take their chunks from it. A team stays
 * until it has run out, and so keeps its tables.
 *
 * Stretches go out in a scattered order, so that the work done so far is a fair sample of all. When none is left, a
 * team joins the lease that needs help most. Leases with long units and dear tables get more than their share of help.
 * They end early, and the job ends on cheap ones, where little is lost by joining late or by waiting for the last unit.
 *
 * Other jobs may work on the same run. Each lease is then announced as a claim, and this job learns of their claims and
 * records, however late. A claim forbids nothing: claimed units only come last, and are taken from the far end. So the
 * work gets done whether or not the job that claimed it is still alive. */
#pragma once

#include "core/plan.h"
#include "schedule/ranges.h"

typedef struct {
    nq_range left;
    nq_range next;   /* a second range, which follows when that has run out */
    uint64_t origin; /* where `left` began */
    size_t threads;  /* of the teams that work on it */

    /* What has been measured in its stretch. */
    uint64_t timed_units;
    double unit_s;   /* a running mean, in which the latest units count most */
    double tables_s; /* the longest that a thread has taken to build them */
} nq_lease;

static inline uint64_t nq_lease_units(const nq_lease *lease)
{
    return nq_range_size(lease->left) + nq_range_size(lease->next);
}

/* What other jobs have done. Starts zeroed. */
typedef struct {
    nq_ranges done;       /* all that they have counted since this round began */
    nq_ranges claimed;    /* by those that seem to be at work */
    nq_ranges new_claims; /* since the last news, in any order */
    uint64_t *seeds;      /* of the jobs at work */
    size_t job_count;
} nq_news;

void nq_news_free(nq_news *news);

/* A range that could be leased, or NULL, and how many units it counts for. */
typedef struct {
    nq_range *range;
    double units;
} nq_offer;

typedef struct {
    const nq_plan *plan;
    const nq_ranges *todo;
    uint64_t *first_position; /* of each of its ranges */
    nq_lease *items;          /* one for each stretch */
    /* What no lease has. Each range is within one stretch, and one that is taken stays as an empty range. */
    nq_ranges unclaimed, claimed;
    size_t next_stretch, stride;
    size_t next_compared;       /* the stretch where the next search for a lease to join begins */
    double timed_s, timed_cost; /* of all units so far: the seconds that they took, and their cost by the plan */

    /* The best of each kind. They are kept so that a job's many teams need not all search for them at its start. */
    nq_offer best_unclaimed, best_claimed;
    bool knows_best;

    bool shared, has_jumped;
    uint64_t seed, random;
    uint32_t *turns;  /* for each stretch: how many other jobs come before this one there */
    nq_ranges claims; /* units that were leased, and are not yet announced */
} nq_leases;

/* False when out of memory, and they must be freed even then. */
bool nq_leases_create(nq_leases *leases, const nq_plan *plan, const nq_ranges *todo);
void nq_leases_free(nq_leases *leases);

/* The units from that position to the end of its range of `todo`. */
nq_range nq_leases_units_at(const nq_leases *leases, uint64_t position);

/* Takes note of how long some units of one stretch took, and the tables for them. */
void nq_leases_note_time(nq_leases *leases, nq_range units, double counting_s, double tables_s);

/* How long the next unit of a lease may take. Until some unit has been timed, this is its cost by the plan. */
double nq_leases_unit_s(const nq_leases *leases, const nq_lease *lease);

/* The lease from whose `left` a team of so many threads takes its next chunk, given the one that it has, if any. Some
 * unit must be left. NULL if the other teams will have finished before this one could have built its tables. */
nq_lease *nq_leases_next(nq_leases *leases, nq_lease *present, size_t threads);

/* Gives up what other jobs have counted or begun on. `left` receives how many units are then still to be handed out.
 * False when out of memory. */
bool nq_leases_learn(nq_leases *leases, const nq_news *news, uint64_t *left);
