#include "verify/draw.h"

#include <stdlib.h>

/* The candidates that agree in all three traits. */
typedef struct {
    size_t values[NQ_TRAITS];
    size_t records;
    size_t delegate; /* one of them, at random */
    double rarity;
    uint64_t lot; /* settles ties */
} kind;

/* One value of a trait. */
typedef struct {
    size_t kinds; /* that have it */
    bool covered;
} value;

typedef struct {
    const nq_traits *traits;
    nq_draw_request request;
    size_t candidates;
    kind *kinds;
    size_t kind_count;
    value *values[NQ_TRAITS];
    bool *taken; /* for each of the ledger's records */
    uint64_t taken_count;
} drawer;

static bool is_candidate(const drawer *d, size_t record)
{
    const nq_ledger *ledger = d->traits->ledger;
    nq_part part = d->request.part;
    const nq_filed_record *filed = &ledger->records[record];
    return nq_part_has_unit(part, ledger->manifest.block_units, filed->units.begin) && nq_ledger_wants(ledger, filed);
}

static void add_to_kind(drawer *d, size_t record)
{
    size_t values[NQ_TRAITS], index = 0;
    for (nq_trait trait = 0; trait < NQ_TRAITS; trait++)
        index = index * d->traits->values[trait] + (values[trait] = nq_trait_of(d->traits, record, trait));
    kind *k = &d->kinds[index];
    for (nq_trait trait = 0; !k->records && trait < NQ_TRAITS; trait++)
        d->values[trait][k->values[trait] = values[trait]].kinds++;
    if (!nq_random(&d->request.seed, ++k->records))
        k->delegate = record;
    d->candidates++;
}

static int rarest_first(const void *a, const void *b)
{
    const kind *x = a, *y = b;
    return x->rarity != y->rarity ? NQ_COMPARE(y->rarity, x->rarity) : NQ_COMPARE(x->lot, y->lot);
}

/* Leaves the kinds that have records. Those with a value that few others have come first, as the others can wait. */
static void sort_kinds(drawer *d)
{
    size_t count = 0;
    for (const kind *k = d->kinds; k < d->kinds + d->kind_count; k++)
        if (k->records)
            d->kinds[count++] = *k;
    d->kind_count = count;
    for (kind *k = d->kinds; k < d->kinds + count; k++) {
        k->lot = nq_random(&d->request.seed, UINT64_MAX);
        for (nq_trait trait = 0; trait < NQ_TRAITS; trait++)
            k->rarity += 1 / (double)d->values[trait][k->values[trait]].kinds;
    }
    qsort(d->kinds, count, sizeof *d->kinds, rarest_first);
}

/* A bit for each trait in which the kind has a value that is not covered yet. */
static unsigned news_in(const drawer *d, const kind *k)
{
    unsigned news = 0;
    for (nq_trait trait = 0; trait < NQ_TRAITS; trait++)
        news |= (unsigned)!d->values[trait][k->values[trait]].covered << trait;
    return news;
}

/* First come records that are new in all three traits, then in two, and then in one. */
static void cover(drawer *d)
{
    enum { HOST = 1 << NQ_HOST, KERNEL = 1 << NQ_KERNEL, LAYER = 1 << NQ_LAYER };
    static const unsigned goals[] = {
        HOST | KERNEL | LAYER, HOST | KERNEL, HOST | LAYER, KERNEL | LAYER, HOST, KERNEL, LAYER};
    for (size_t goal = 0; goal < NQ_LENGTH(goals); goal++)
        for (const kind *k = d->kinds; k < d->kinds + d->kind_count && d->taken_count < d->request.wanted; k++) {
            if (news_in(d, k) != goals[goal])
                continue;
            for (nq_trait trait = 0; trait < NQ_TRAITS; trait++)
                d->values[trait][k->values[trait]].covered = true;
            d->taken[k->delegate] = true;
            d->taken_count++;
        }
}

/* Selection sampling: each of the others is taken with the chance that leaves exactly as many as are wanted. */
static bool fill_up(drawer *d, nq_ranges *drawn)
{
    uint64_t others = d->candidates - d->taken_count, wanted = d->request.wanted - d->taken_count;
    for (size_t i = 0; i < d->traits->ledger->record_count; i++) {
        if (!is_candidate(d, i))
            continue;
        if (!d->taken[i] && nq_random(&d->request.seed, others--) < wanted) {
            d->taken[i] = true;
            wanted--;
        }
        if (d->taken[i] && !nq_ranges_add(drawn, d->traits->ledger->records[i].units))
            return false;
    }
    return true;
}

bool nq_draw_records(const nq_traits *traits, nq_draw_request request, nq_ranges *drawn)
{
    drawer d = {.traits = traits,
                .request = request,
                .kind_count = traits->values[NQ_HOST] * traits->values[NQ_KERNEL] * traits->values[NQ_LAYER]};
    d.kinds = calloc(d.kind_count + 1, sizeof *d.kinds);
    d.taken = calloc(traits->ledger->record_count + 1, sizeof *d.taken);
    bool fine = d.kinds && d.taken;
    for (nq_trait trait = 0; trait < NQ_TRAITS; trait++)
        fine &= (d.values[trait] = calloc(traits->values[trait] + 1, sizeof(value))) != NULL;
    if (fine) {
        for (size_t i = 0; i < traits->ledger->record_count; i++)
            if (is_candidate(&d, i))
                add_to_kind(&d, i);
        sort_kinds(&d);
        cover(&d);
        fine = fill_up(&d, drawn);
    }
    for (nq_trait trait = 0; trait < NQ_TRAITS; trait++)
        free(d.values[trait]);
    free(d.kinds);
    free(d.taken);
    return fine;
}
