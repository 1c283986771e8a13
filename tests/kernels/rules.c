#include "kernels/rules.h"

#include <stdbool.h>
#include <stdlib.h>

enum { MOST_SETS = 12870, MOST_FAMILIES = 1 << 14 };

static int lines(int n, int parity)
{
    return parity ? n / 2 : (n + 1) / 2;
}

static unsigned all(int width)
{
    return (1U << width) - 1;
}

static int width_of(unsigned set)
{
    return set ? 32 - __builtin_clz(set) : 0;
}

static unsigned reverse(unsigned set, int width)
{
    unsigned reversed = 0;
    for (int i = 0; i < width; i++)
        reversed |= (set >> i & 1) << (width - 1 - i);
    return reversed;
}

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static unsigned bracelet(unsigned set, int width)
{
    unsigned best = set, reversed = reverse(set, width);
    for (int by = 0; by < width; by++)
        best = least(best, least((set << by | set >> (width - by)) & all(width),
                                 (reversed << by | reversed >> (width - by)) & all(width)));
    return best;
}

static int w(unsigned a, unsigned b)
{
    return a < b ? 2 : a == b ? 1 : 0;
}

unsigned rule_key(const rule_family *family, unsigned set, int parity)
{
    int width = lines(family->n, parity);
    unsigned own = bracelet(set, width),
             other = 2 * family->queens == family->n ? bracelet(set ^ all(width), width) : own;
    return own == other ? own : least(own, other) + 65536;
}

static int fixed_weight(const rule_family *family, unsigned set)
{
    int width = lines(family->n, family->parity), weight = w(set, reverse(set, width_of(set)));
    return 2 * family->queens == family->n ? weight * w(bracelet(set, width), bracelet(set ^ all(width), width))
                                           : weight;
}

static int family_size(int n, int lead)
{
    static const int sizes[][3] = {{2, 8, 8}, {2, 8, 4}, {2, 4, 3}, {2, 4, 2}, {2, 1, 1}};
    if (lead < 4 && (n < 22 || n == 23))
        return 4;
    return sizes[n <= 26 ? 0 : n <= 28 ? n - 26 : n <= 30 ? 3 : 4][lead < 4 ? 0 : lead < 9 ? 1 : 2];
}

static int ascending(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Lists the sets of a parity that have so many lines, each as its key * 65536 + itself. */
static size_t list_sets(const rule_family *family, int parity, int size, uint64_t *sets)
{
    size_t count = 0;
    for (unsigned set = 0; set <= all(lines(family->n, parity)); set++)
        if (__builtin_popcount(set) == size)
            sets[count++] = (uint64_t)rule_key(family, set, parity) << 16 | set;
    return count;
}

static bool has_varying(const rule_family *family, unsigned last_key, uint64_t keyed_set)
{
    return family->n % 2 || keyed_set >> 16 <= last_key;
}

static size_t add_layer(rule_family like, rule_family *families, size_t count)
{
    static uint64_t fixed[MOST_SETS], varying[MOST_SETS], members[MOST_SETS];
    size_t fixed_count = list_sets(&like, like.parity, (like.queens + 1) / 2, fixed);
    size_t varying_count = list_sets(&like, !like.parity, like.queens / 2, varying);
    qsort(fixed, fixed_count, sizeof *fixed, ascending);
    for (int width = lines(like.n, like.parity); like.gap <= width; like.gap++) {
        size_t c = 0, most = family_size(like.n, 2 * like.queens - like.n);
        for (size_t i = 0; i < fixed_count; i++) {
            unsigned set = fixed[i] & 65535;
            if ((set % 2 || !set) && width - width_of(set) == like.gap && fixed_weight(&like, set))
                members[c++] = fixed[i];
        }
        for (size_t k = (c + most - 1) / most, i = 0; i < k; i++, count++) {
            rule_family *family = &families[count];
            *family = like;
            family->first_unit = count ? family[-1].first_unit + family[-1].units : 0;
            size_t end = (i + 1) * c / k;
            for (size_t member = i * c / k; member < end; member++)
                family->fixed[family->members++] = members[member] & 65535;
            for (size_t v = 0; v < varying_count; v++)
                family->units += has_varying(family, (unsigned)(members[end - 1] >> 16), varying[v]);
        }
    }
    return count;
}

rule_family *rule_families(int n, size_t *count)
{
    rule_family *families = calloc(MOST_FAMILIES, sizeof *families);
    if (!families)
        abort();
    *count = 0;
    for (int m = (n + 1) / 2; m <= n; m++)
        if (n % 2 || m % 2 == 0)
            *count = add_layer((rule_family){.n = n, .queens = m, .parity = n % 2 && m % 2 == 0}, families, *count);
    return families;
}

static unsigned varying_of(const rule_family *family, uint64_t unit)
{
    static uint64_t sets[MOST_SETS];
    unsigned last_key = rule_key(family, family->fixed[family->members - 1], family->parity);
    size_t count = list_sets(family, !family->parity, family->queens / 2, sets);
    for (size_t i = 0, next = family->first_unit; i < count; i++)
        if (has_varying(family, last_key, sets[i]) && next++ == unit)
            return sets[i] & 65535;
    abort();
}

static uint32_t turned_rows(int n, unsigned set, int parity, int turn)
{
    uint32_t rows = 0;
    for (int line = 0; line < lines(n, parity); line++)
        rows |= (set >> line & 1) << (n % 2 ? (line + turn) % lines(n, parity) * 2 + parity
                                            : (2 * line + parity + turn) % n);
    return rows;
}

int rule_patterns(const rule_family *family, uint64_t unit, rule_pattern *patterns)
{
    int n = family->n, p = family->parity, count = 0;
    unsigned varying = varying_of(family, unit);
    for (int member = 0; member < family->members; member++)
        for (int turn = 0; turn < (family->gap + 1) * (2 - n % 2); turn++) {
            unsigned fixed = family->fixed[member];
            int weight = fixed_weight(family, fixed);
            if (2 * family->queens == n)
                weight = (weight + 1 - turn % 2) / 2;
            if (n % 2 == 0)
                weight *= w(rule_key(family, varying, !p), rule_key(family, fixed, p));
            if (weight)
                patterns[count++] = (rule_pattern){family, member, weight, n % 2 ? p : turn % 2,
                                                   turned_rows(n, fixed, p, turn) | turned_rows(n, varying, !p, turn)};
        }
    return count;
}

int rule_column_weight(const rule_pattern *pattern, unsigned columns, int parity)
{
    const rule_family *family = pattern->family;
    if (family->n % 2 && parity != family->parity)
        return 2;
    return w(rule_key(family, columns, parity), rule_key(family, family->fixed[pattern->member], family->parity));
}
