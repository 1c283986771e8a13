#include "boards/solution_set.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

/* Below 32!, which is below 2^118. */
static nq_u128 place_of(const int *columns, int n)
{
    nq_u128 place = 0;
    uint32_t unused = nq_low_bits(n);
    for (int row = 0; row < n; row++) {
        place = place * (unsigned)(n - row) + (unsigned)nq_popcount(unused & nq_low_bits(columns[row]));
        unused ^= 1U << columns[row];
    }
    return place;
}

static nq_u128 place_in(const nq_kept_solution *s)
{
    return (nq_u128)s->high << 64 | s->low;
}

static int compare(const nq_kept_solution *x, const nq_kept_solution *y, bool large)
{
    return large ? memcmp(x->columns, y->columns, x->high * sizeof(int)) : NQ_COMPARE(place_in(x), place_in(y));
}

bool nq_solution_set_add(nq_solution_set *set, const int *columns, nq_notation notation, uint32_t line)
{
    if (!NQ_RESERVE(set->items, set->room, set->count + 1))
        return false;
    nq_kept_solution *s = &set->items[set->count];
    *s = (nq_kept_solution){.notation = (uint8_t)notation, .number = (uint32_t)set->count + 1, .line = line};
    bool large = set->n > NQ_MAX_N;
    if (large) {
        s->high = (uint32_t)set->n;
        if (!(s->columns = malloc(set->n * sizeof *columns)))
            return false;
        memcpy(s->columns, columns, set->n * sizeof *columns);
    } else {
        nq_u128 place = place_of(columns, set->n);
        s->high = (uint64_t)(place >> 64) & ((UINT64_C(1) << 56) - 1);
        s->low = (uint64_t)place;
    }
    set->unsorted |= set->count++ && compare(s - 1, s, large) >= 0;
    return true;
}

static int in_order(const nq_kept_solution *x, const nq_kept_solution *y, bool large)
{
    int order = compare(x, y, large);
    order = order ? order : NQ_COMPARE(x->notation, y->notation);
    return order ? order : NQ_COMPARE(x->number, y->number);
}

static int small_in_order(const void *a, const void *b)
{
    return in_order(a, b, false);
}

static int large_in_order(const void *a, const void *b)
{
    return in_order(a, b, true);
}

const nq_kept_solution *nq_solution_set_find_repeat(nq_solution_set *set)
{
    if (!set->unsorted)
        return NULL;
    bool large = set->n > NQ_MAX_N;
    qsort(set->items, set->count, sizeof *set->items, large ? large_in_order : small_in_order);
    const nq_kept_solution *first = NULL;
    for (const nq_kept_solution *s = set->items + 1; s < set->items + set->count; s++)
        if (!compare(s - 1, s, large) && s[-1].notation == s->notation && (!first || s->number < first->number))
            first = s;
    set->unsorted = first;
    return first;
}

size_t nq_solution_set_merge_notations(nq_solution_set *set)
{
    bool large = set->n > NQ_MAX_N;
    size_t all = set->count, kept = all > 0;
    for (size_t i = 1; i < all; i++)
        if (compare(&set->items[kept - 1], &set->items[i], large))
            set->items[kept++] = set->items[i];
        else if (large)
            free(set->items[i].columns);
    set->count = kept;
    return all - kept;
}

bool nq_solution_set_has_at(const nq_solution_set *set, size_t index, const int *columns)
{
    return index < set->count && place_in(&set->items[index]) == place_of(columns, set->n);
}

void nq_solution_set_free(nq_solution_set *set)
{
    for (size_t i = 0; set->n > NQ_MAX_N && i < set->count; i++)
        free(set->items[i].columns);
    free(set->items);
}

/* Bit 0 of an image mirrors the columns, bit 1 the rows, and bit 2 swaps rows and columns first. */
static int column_in_image(const int *const sources[2], int n, int image, int row)
{
    int column = sources[image >> 2][image & 2 ? n - 1 - row : row];
    return image & 1 ? n - 1 - column : column;
}

void nq_make_least(int *columns, int n, int *scratch)
{
    int *rows = scratch + n;
    const int *const sources[] = {memcpy(scratch, columns, n * sizeof *columns), rows};
    for (int row = 0; row < n; row++)
        rows[columns[row]] = row;
    for (int image = 1; image < 8; image++) {
        int row = 0;
        while (row < n && column_in_image(sources, n, image, row) == columns[row])
            row++;
        if (row < n && column_in_image(sources, n, image, row) < columns[row])
            for (; row < n; row++)
                columns[row] = column_in_image(sources, n, image, row);
    }
}
