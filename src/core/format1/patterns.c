#include "core/format1/patterns.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

/* Whether both colours have equally many queens. Patterns then describe the light colour, and are not shifted.
 * Mirroring an even board swaps the colours, so it turns each set of rows into its complement. */
static bool is_balanced(int n, int queens)
{
    return 2 * queens == n;
}

/* A set's key is the least of the sets that count as the same: its reverse and its shifts or, when the colours are
 * balanced, its reverse and the complements of both. For example, 0110100 shifts to 1101, whose reverse is 1011, so
 * its key is 1011. Because mirroring changes no key, a rule that compares keys holds for a pattern and its mirror
 * images alike. */
static unsigned key_of(int n, int queens, unsigned set)
{
    if (!is_balanced(n, queens))
        return NQ_MIN(nq_lowered(set), nq_mirrored(set));
    unsigned all = nq_low_bits(n / 2), reverse = nq_reversed(set, n / 2);
    return NQ_MIN(NQ_MIN(set, set ^ all), NQ_MIN(reverse, reverse ^ all));
}

/* The key of the fixed rows. No set whose key is compared with it may have a larger one. */
static unsigned limit_of(int n, const nq_stretch *stretch)
{
    return key_of(n, stretch->queens, stretch->fixed.set);
}

/* The part of a unit's row weight that its fixed rows decide; 0 if no unit has these fixed rows. It stands for the
 * image that is upside down or, when the colours are balanced, for the one that has them swapped. */
static int fixed_weight(int n, const nq_stretch *stretch)
{
    unsigned set = stretch->fixed.set;
    if (is_balanced(n, stretch->queens))
        return stretch->fixed.parity ? nq_lesser_weight(set, nq_complement(n, stretch->fixed).set) : 0;
    /* On an odd board the dark queens are odd in number, and the light ones even. Dark queens in even columns stand in
     * even rows, so the number of queens decides the parity of the fixed rows. */
    if (n % 2 && stretch->fixed.parity == stretch->queens % 2)
        return 0;
    /* On an even board a unit uses row 0, and its shifts are the patterns that do not. Row 0 is an even row. */
    if (n % 2 == 0 && stretch->fixed.parity == 0 && !(set & 1))
        return 0;
    return nq_lesser_weight(nq_lowered(set), nq_mirrored(set));
}

/* A unit is named by the shift of its rows that lies highest on the board, so it uses row 0, or on an odd board row 0
 * or 1. This says whether the fixed rows leave that to the varying rows, which must then include their first line. */
static bool must_hold_top(int n, const nq_stretch *stretch)
{
    if (is_balanced(n, stretch->queens))
        return false;
    return n % 2 ? !(stretch->fixed.set & 1) : stretch->fixed.parity;
}

/* The largest key that a unit's varying rows may have. Mirroring an even board swaps even and odd columns, and with
 * them fixed and varying rows. Of those two images, the one whose fixed rows have the larger key is counted.
 * Mirroring an odd board keeps the parity of each column, so there any key will do. */
static unsigned most_varying_key(int n, const nq_stretch *stretch)
{
    return n % 2 ? nq_low_bits(nq_lines(n, 0)) : limit_of(n, stretch);
}

void nq_stretch_rows(int n, const nq_stretch *stretch, uint16_t *sets)
{
    unsigned top = must_hold_top(n, stretch), most = most_varying_key(n, stretch);
    for (unsigned set = top; set < 1U << nq_lines(n, !stretch->fixed.parity); set += 1 + top)
        if (nq_popcount(set) == stretch->queens / 2 && key_of(n, stretch->queens, set) <= most)
            *sets++ = (uint16_t)set;
}

/* at_most[key][top]: how many varying sets have that key or a lower one; with top, only those that hold line 0. */
static void count_varying(int n, int queens, int parity, uint32_t (*at_most)[2])
{
    size_t keys = (size_t)1 << nq_lines(n, 0);
    memset(at_most, 0, keys * sizeof *at_most);
    for (unsigned set = 0; set < 1U << nq_lines(n, parity); set++)
        if (nq_popcount(set) == queens / 2) {
            at_most[key_of(n, queens, set)][false]++;
            at_most[key_of(n, queens, set)][true] += set & 1;
        }
    for (size_t key = 1; key < keys; key++)
        for (int top = 0; top < 2; top++)
            at_most[key][top] += at_most[key - 1][top];
}

static bool add_stretches(nq_patterns *patterns, size_t *room, int queens, int parity, uint32_t (*at_most)[2])
{
    int n = patterns->n;
    count_varying(n, queens, !parity, at_most);
    for (unsigned set = 0; set < 1U << nq_lines(n, parity); set++) {
        nq_stretch stretch = {.first_unit = patterns->units, .queens = queens, .fixed = {set, parity}};
        if (nq_popcount(set) == (queens + 1) / 2 && fixed_weight(n, &stretch))
            stretch.units = at_most[most_varying_key(n, &stretch)][must_hold_top(n, &stretch)];
        if (!stretch.units)
            continue;
        if (!NQ_RESERVE(patterns->stretches, *room, patterns->stretch_count + 1))
            return false;
        patterns->stretches[patterns->stretch_count++] = stretch;
        patterns->units += stretch.units;
    }
    return true;
}

nq_status nq_patterns_create(nq_patterns *patterns, int n, nq_error *err)
{
    *patterns = (nq_patterns){.n = n};
    uint32_t(*at_most)[2] = malloc(sizeof *at_most << nq_lines(n, 0));
    bool fine = at_most != NULL;
    size_t room = 0;
    for (int queens = (n + 1) / 2; queens <= n; queens++)
        if (n % 2 || queens % 2 == 0) /* on an even board each colour has an even number of queens */
            for (int parity = 0; parity < 2; parity++)
                fine = fine && add_stretches(patterns, &room, queens, parity, at_most);
    free(at_most);
    if (fine)
        return NQ_OK;
    nq_patterns_free(patterns);
    return nq_fail_memory(err);
}

void nq_patterns_free(nq_patterns *patterns)
{
    free(patterns->stretches);
    *patterns = (nq_patterns){0};
}

const nq_stretch *nq_patterns_stretch(const nq_patterns *patterns, uint64_t unit)
{
    return &patterns
                ->stretches[nq_last_at_most(patterns->stretches, patterns->stretch_count, sizeof(nq_stretch), unit)];
}

static int last_line(unsigned set, int parity)
{
    return set ? 2 * nq_highest(set) + parity : 0;
}

int nq_unit_room(int n, const nq_stretch *stretch, unsigned varying)
{
    int parity = stretch->fixed.parity;
    return is_balanced(n, stretch->queens)
               ? 0
               : n - 1 - NQ_MAX(last_line(stretch->fixed.set, parity), last_line(varying, !parity));
}

int nq_unit_weight(int n, const nq_stretch *stretch, unsigned varying)
{
    return fixed_weight(n, stretch) *
           (n % 2 ? 1 : nq_lesser_weight(key_of(n, stretch->queens, varying), limit_of(n, stretch)));
}

/* Transposing swaps a solution's rows and columns. Of the two images, the one whose columns have the smaller key is
 * counted, and twice; if the keys are tied, both are counted once. So a set of columns whose key is above that of the
 * fixed rows gets the weight 0.
 *
 * On an odd board, transposing turns the fixed rows into the columns of the same parity, so only their key is
 * compared. The columns of the other parity pay for the mirror image: the lesser of a set and its reverse counts. */
int nq_weigh_columns(int n, const nq_stretch *stretch, nq_line_set columns)
{
    if (n % 2 && columns.parity != stretch->fixed.parity)
        return nq_lesser_weight(columns.set, nq_reversed(columns.set, nq_lines(n, columns.parity)));
    return nq_lesser_weight(key_of(n, stretch->queens, columns.set), limit_of(n, stretch));
}

/* On an even board the larger of the two keys is compared. On an odd one each set has a symmetry of its own. */
int nq_weigh_pattern(int n, int x_weight, int y_weight)
{
    return n % 2 ? x_weight * y_weight : NQ_MIN(x_weight, y_weight);
}
