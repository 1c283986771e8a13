#include "core/split/families.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "core/split/symmetry.h"

/* A set of fixed rows, in the order in which families are cut. */
typedef struct {
    int gap;
    unsigned key, set;
} candidate;

/* The sets of one layer. */
typedef struct {
    candidate fixed[NQ_MAX_SETS];
    size_t fixed_count;
    uint64_t varying_keys[NQ_MAX_SETS]; /* ascending */
    size_t varying_count;
} layer;

/* A larger family is faster, the more so the fewer pairs survive. But it takes more memory and longer to build, and its
 * units take longer. These sizes keep a unit under about a minute at N = 28, and ten at N = 30. */
int nq_most_members(int n, int queens)
{
    static const struct {
        int last_n, members[3]; /* for a surplus of up to 3 queens, up to 8, and more */
    } sizes[] = {{21, {4, 8, 8}}, {22, {2, 8, 8}}, {23, {4, 8, 8}}, {26, {2, 8, 8}},
                 {27, {2, 8, 4}}, {28, {2, 4, 3}}, {30, {2, 4, 2}}, {NQ_MAX_N, {2, 1, 1}}};
    int surplus = 2 * queens - n, row = 0;
    while (sizes[row].last_n < n)
        row++;
    return sizes[row].members[(surplus > 3) + (surplus > 8)];
}

static int by_gap_and_key(const void *a, const void *b)
{
    const candidate *x = a, *y = b;
    return x->gap != y->gap   ? x->gap - y->gap
           : x->key != y->key ? NQ_COMPARE(x->key, y->key)
                              : NQ_COMPARE(x->set, y->set);
}

static int by_value(const void *a, const void *b)
{
    return NQ_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void list_sets(const nq_keys *keys, int queens, int parity, layer *sets)
{
    int n = keys->n;
    sets->fixed_count = sets->varying_count = 0;
    for (nq_line_set rows = {0, parity}; rows.set < 1U << nq_lines(n, parity); rows.set++)
        if (nq_popcount(rows.set) == (queens + 1) / 2 && nq_is_member(keys, queens, rows))
            sets->fixed[sets->fixed_count++] =
                (candidate){nq_gap(rows.set, nq_lines(n, parity)), nq_key(keys, queens, rows), rows.set};
    for (nq_line_set rows = {0, !parity}; rows.set < 1U << nq_lines(n, !parity); rows.set++)
        if (nq_popcount(rows.set) == queens / 2)
            sets->varying_keys[sets->varying_count++] = nq_key(keys, queens, rows);
    qsort(sets->fixed, sets->fixed_count, sizeof *sets->fixed, by_gap_and_key);
    qsort(sets->varying_keys, sets->varying_count, sizeof *sets->varying_keys, by_value);
}

/* The largest key of varying rows that some member gives a weight. */
static unsigned most_varying_key(const nq_keys *keys, const nq_family *family)
{
    return keys->n % 2 ? UINT32_MAX : nq_member_key(keys, family, family->members - 1);
}

/* Cuts fixed rows that have one gap into families, as few and as even as can be. */
static bool add_families(nq_families *families, nq_family like, const layer *sets, const candidate *fixed, size_t count)
{
    size_t most = nq_most_members(families->keys.n, like.queens), cuts = (count + most - 1) / most;
    if (!NQ_RESERVE(families->items, families->room, families->count + cuts))
        return false;
    for (size_t cut = 0; cut < cuts; cut++) {
        nq_family *family = &families->items[families->count++];
        *family = like;
        family->gap = fixed->gap;
        for (size_t i = cut * count / cuts; i < (cut + 1) * count / cuts; i++)
            family->fixed[family->members++] = (uint16_t)fixed[i].set;
        family->first_unit = families->units;
        family->units = 1 + (uint32_t)nq_last_at_most(sets->varying_keys, sets->varying_count, sizeof(uint64_t),
                                                      most_varying_key(&families->keys, family));
        families->units += family->units;
    }
    return true;
}

/* On an odd board the dark queens are odd in number, and the light ones even. Dark queens in even columns stand in even
 * rows, so there the number of queens decides the parity of the fixed rows. */
static bool add_layer(nq_families *families, int queens, layer *sets)
{
    nq_family like = {.queens = queens, .parity = families->keys.n % 2 && queens % 2 == 0};
    list_sets(&families->keys, queens, like.parity, sets);
    for (size_t first = 0, end = 0; first < sets->fixed_count; first = end) {
        while (end < sets->fixed_count && sets->fixed[end].gap == sets->fixed[first].gap)
            end++;
        if (!add_families(families, like, sets, sets->fixed + first, end - first))
            return false;
    }
    return true;
}

nq_status nq_families_create(nq_families *families, int n, nq_error *err)
{
    nq_keys_init(&families->keys, n);
    layer *sets = malloc(sizeof *sets);
    bool fine = sets != NULL;
    for (int queens = (n + 1) / 2; fine && queens <= n; queens++)
        if (n % 2 || queens % 2 == 0) /* on an even board each colour has an even number of queens */
            fine = add_layer(families, queens, sets);
    free(sets);
    return fine ? NQ_OK : nq_fail_memory(err);
}

void nq_families_free(nq_families *families)
{
    free(families->items);
}

size_t nq_families_find(const nq_families *families, uint64_t unit)
{
    return nq_last_at_most(families->items, families->count, sizeof *families->items, unit);
}

void nq_family_rows(const nq_keys *keys, const nq_family *family, uint16_t *sets)
{
    unsigned most = most_varying_key(keys, family);
    for (nq_line_set rows = {0, !family->parity}; rows.set < 1U << nq_lines(keys->n, rows.parity); rows.set++)
        if (nq_popcount(rows.set) == family->queens / 2 && nq_key(keys, family->queens, rows) <= most)
            *sets++ = (uint16_t)rows.set;
}
