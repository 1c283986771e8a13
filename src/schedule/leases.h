/* Decides where a team of threads works next, among the units that a round has to do.
 *
 * Those units are numbered again without gaps, as positions. A lease is a range of positions within one stretch, so its
 * team keeps its tables. Stretches go out in a scattered order, which makes the share of units done a fair measure of
 * progress. When none is left, a team takes the back half of the lease that would last longest.
 *
 * Other jobs may work on the same run. Each lease is then announced as a claim, and this job learns of their claims and
 * records, however late. A claim forbids nothing: claimed units only come last, and are taken from the far end. So the
 * work gets done whether or not the job that claimed it is still alive. */
#pragma once

#include "core/plan.h"
#include "schedule/ranges.h"

typedef struct {
    nq_range left;
    nq_range front;  /* what lay before it, if it began in the middle of a range: that comes next */
    uint64_t origin; /* where `left` began */
    size_t threads;  /* of the team that has it */
    double spent_s;  /* measured in this lease, over so many units */
    uint64_t units;
    uint64_t renewals; /* how often the team has had a new one */
} nq_lease;

/* What other jobs have done. Starts zeroed. */
typedef struct {
    nq_ranges done;       /* all that they have counted since this round began */
    nq_ranges claimed;    /* by those that seem to be at work */
    nq_ranges new_claims; /* since the last news, in any order */
    uint64_t *seeds;      /* of the jobs at work */
    size_t job_count;
} nq_news;

void nq_news_free(nq_news *news);

typedef struct {
    const nq_plan *plan;
    const nq_ranges *todo;
    uint64_t *first_position; /* of each of its ranges */
    nq_lease *items;          /* one for each thread; a team uses that of its first */
    size_t count;
    /* What no lease has. Each range is within one stretch, and one that is taken stays as an empty range. */
    nq_ranges unclaimed, claimed;
    size_t next_stretch, stride;

    bool shared, has_jumped;
    uint64_t seed, random;
    uint32_t *turns;  /* for each stretch: how many other jobs come before this one there */
    nq_ranges claims; /* units that were leased, and are not yet announced */
} nq_leases;

/* False when out of memory, and they must be freed even then. */
bool nq_leases_create(nq_leases *leases, const nq_plan *plan, const nq_ranges *todo, size_t count);
void nq_leases_free(nq_leases *leases);

/* The units from that position to the end of its range of `todo`. */
nq_range nq_leases_units_at(const nq_leases *leases, uint64_t position);

/* What a unit of a lease may cost, given what units typically do. */
double nq_lease_unit_s(const nq_lease *lease, double typical_s);

/* Gives more units to a lease that has run out. Some must be left. */
void nq_leases_renew(nq_leases *leases, nq_lease *lease, double typical_s);

/* Gives up what other jobs have counted or begun on. `left` receives how many units are then still to be handed out.
 * False when out of memory. */
bool nq_leases_learn(nq_leases *leases, const nq_news *news, uint64_t *left);
