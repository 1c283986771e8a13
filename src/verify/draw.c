#include "verify/draw.h"

#include <stdlib.h>

/* The candidates that agree in all three factors. */
typedef struct {
    size_t levels[NQ_FACTORS];
    size_t records;
    size_t pick; /* one of them, at random */
    double rarity;
    uint64_t tie_breaker;
} stratum;

/* One level of a factor. */
typedef struct {
    size_t strata; /* that have it */
    bool covered;
} level;

typedef struct {
    const nq_factors *factors;
    nq_draw_request request;
    size_t candidates;
    stratum *strata;
    size_t stratum_count;
    level *levels[NQ_FACTORS];
    bool *taken; /* for each of the ledger's records */
    uint64_t taken_count;
} drawer;

static bool is_candidate(const drawer *d, size_t record)
{
    const nq_ledger *ledger = d->factors->ledger;
    nq_part part = d->request.part;
    const nq_filed_record *filed = &ledger->records[record];
    return nq_part_has_unit(part, ledger->manifest.block_units, filed->units.begin) && nq_ledger_wants(ledger, filed);
}

static void add_to_stratum(drawer *d, size_t record)
{
    size_t levels[NQ_FACTORS], index = 0;
    for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
        index = index * d->factors->levels[factor] + (levels[factor] = nq_factor_level(d->factors, record, factor));
    stratum *s = &d->strata[index];
    for (nq_factor factor = 0; !s->records && factor < NQ_FACTORS; factor++)
        d->levels[factor][s->levels[factor] = levels[factor]].strata++;
    if (!nq_random(&d->request.seed, ++s->records))
        s->pick = record;
    d->candidates++;
}

static int rarest_first(const void *a, const void *b)
{
    const stratum *x = a, *y = b;
    return x->rarity != y->rarity ? NQ_COMPARE(y->rarity, x->rarity) : NQ_COMPARE(x->tie_breaker, y->tie_breaker);
}

/* Leaves the strata that have records. Those with a level that few others have come first, as the others can wait. */
static void sort_strata(drawer *d)
{
    size_t count = 0;
    for (const stratum *s = d->strata; s < d->strata + d->stratum_count; s++)
        if (s->records)
            d->strata[count++] = *s;
    d->stratum_count = count;
    for (stratum *s = d->strata; s < d->strata + count; s++) {
        s->tie_breaker = nq_random(&d->request.seed, UINT64_MAX);
        for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
            s->rarity += 1 / (double)d->levels[factor][s->levels[factor]].strata;
    }
    qsort(d->strata, count, sizeof *d->strata, rarest_first);
}

/* A bit for each factor in which the stratum has a level that is not covered yet. */
static unsigned uncovered_in(const drawer *d, const stratum *s)
{
    unsigned uncovered = 0;
    for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
        uncovered |= (unsigned)!d->levels[factor][s->levels[factor]].covered << factor;
    return uncovered;
}

/* First come records that are new in all three factors, then in two, and then in one. */
static void cover(drawer *d)
{
    enum { HOST = 1 << NQ_HOST, KERNEL = 1 << NQ_KERNEL, LAYER = 1 << NQ_LAYER };
    static const unsigned goals[] = {
        HOST | KERNEL | LAYER, HOST | KERNEL, HOST | LAYER, KERNEL | LAYER, HOST, KERNEL, LAYER};
    for (size_t goal = 0; goal < NQ_LENGTH(goals); goal++)
        for (const stratum *s = d->strata; s < d->strata + d->stratum_count && d->taken_count < d->request.wanted;
             s++) {
            if (uncovered_in(d, s) != goals[goal])
                continue;
            for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
                d->levels[factor][s->levels[factor]].covered = true;
            d->taken[s->pick] = true;
            d->taken_count++;
        }
}

/* Selection sampling: each of the others is taken with the chance that leaves exactly as many as are wanted. */
static bool fill_up(drawer *d, nq_ranges *drawn)
{
    uint64_t others = d->candidates - d->taken_count, wanted = d->request.wanted - d->taken_count;
    for (size_t i = 0; i < d->factors->ledger->record_count; i++) {
        if (!is_candidate(d, i))
            continue;
        if (!d->taken[i] && nq_random(&d->request.seed, others--) < wanted) {
            d->taken[i] = true;
            wanted--;
        }
        if (d->taken[i] && !nq_ranges_add(drawn, d->factors->ledger->records[i].units))
            return false;
    }
    return true;
}

bool nq_draw_records(const nq_factors *factors, nq_draw_request request, nq_ranges *drawn)
{
    drawer d = {.factors = factors,
                .request = request,
                .stratum_count = factors->levels[NQ_HOST] * factors->levels[NQ_KERNEL] * factors->levels[NQ_LAYER]};
    d.strata = calloc(d.stratum_count + 1, sizeof *d.strata);
    d.taken = calloc(factors->ledger->record_count + 1, sizeof *d.taken);
    bool fine = d.strata && d.taken;
    for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
        fine &= (d.levels[factor] = calloc(factors->levels[factor] + 1, sizeof(level))) != NULL;
    if (fine) {
        for (size_t i = 0; i < factors->ledger->record_count; i++)
            if (is_candidate(&d, i))
                add_to_stratum(&d, i);
        sort_strata(&d);
        cover(&d);
        fine = fill_up(&d, drawn);
    }
    for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
        free(d.levels[factor]);
    free(d.strata);
    free(d.taken);
    return fine;
}
