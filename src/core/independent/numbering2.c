/* "Numbering 2" of docs/units.md. Here rules->image holds ring(S). */
#include <stdlib.h>

#include "core/independent/notation.h"

static unsigned rotated(unsigned set, int by, int lines)
{
    return (set << by | set >> (lines - by)) & nq_low_bits(lines);
}

static unsigned ring(unsigned set, int lines)
{
    unsigned least = set, reversed = set_rev(set, lines);
    for (int by = 0; by < lines; by++)
        least = NQ_MIN(least, NQ_MIN(rotated(set, by, lines), rotated(reversed, by, lines)));
    return least;
}

unsigned nq_rule_key(const nq_rules *rules, const nq_rule_family *family, unsigned set, int parity)
{
    unsigned own = rules->image[parity][set], other = rules->image[parity][set_not(set, lines_of(rules, parity))];
    return is_balanced(rules, family) && own != other ? 65536 + NQ_MIN(own, other) : own;
}

static int u(const nq_rules *rules, const nq_rule_family *family, unsigned fixed)
{
    const uint16_t *rings = rules->image[family->parity];
    int lines = lines_of(rules, family->parity), weight = w(fixed, set_low(set_rev(fixed, lines)));
    return is_balanced(rules, family) ? weight * w(rings[fixed], rings[set_not(fixed, lines)]) : weight;
}

/* G. Each row of the table has it for a surplus of 0 to 3, of 4 to 8, and of more. */
static size_t most_members(int n, int surplus)
{
    static const size_t sizes[][3] = {{4, 8, 8}, {2, 8, 8}, {2, 8, 4}, {2, 4, 3}, {2, 4, 2}, {2, 1, 1}};
    int row = n <= 21 || n == 23 ? 0 : n <= 26 ? 1 : n == 27 ? 2 : n == 28 ? 3 : n <= 30 ? 4 : 5;
    return sizes[row][surplus <= 3 ? 0 : surplus <= 8 ? 1 : 2];
}

static bool has_varying(const nq_rules *rules, const nq_rule_family *family, unsigned varying)
{
    return rules->board.n % 2 || nq_rule_key(rules, family, varying, !family->parity) <=
                                     nq_rule_key(rules, family, family->fixed[family->members - 1], family->parity);
}

static int ascending(const void *a, const void *b)
{
    return NQ_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Adds the families that have the m, p and gap of `like`. Each of the `members` is its key * NQ_RULE_SETS + F. */
static bool add_families(nq_rules *rules, nq_rule_family like, uint64_t *members)
{
    int width = lines_of(rules, like.parity) - like.gap;
    size_t c = 0;
    for (unsigned set = (1U << width) / 2; set < 1U << width; set++)
        if (nq_popcount(set) == (like.queens + 1) / 2 && set == set_low(set) && u(rules, &like, set))
            members[c++] = (uint64_t)nq_rule_key(rules, &like, set, like.parity) * NQ_RULE_SETS + set;
    qsort(members, c, sizeof *members, ascending);
    size_t most = most_members(rules->board.n, 2 * like.queens - rules->board.n), k = (c + most - 1) / most;
    for (size_t i = 0; i < k; i++) {
        nq_rule_family family = like;
        for (size_t member = i * c / k; member < (i + 1) * c / k; member++)
            family.fixed[family.members++] = members[member] % NQ_RULE_SETS;
        if (!add_family(rules, family, has_varying))
            return false;
    }
    return true;
}

static bool number(nq_rules *rules)
{
    int n = rules->board.n;
    for (int parity = 0; parity < 2; parity++)
        for (unsigned set = 0; set < 1U << lines_of(rules, parity); set++)
            rules->image[parity][set] = (uint16_t)ring(set, lines_of(rules, parity));
    uint64_t *members = malloc(NQ_RULE_SETS * sizeof *members);
    bool fine = members != NULL;
    for (int m = (n + 1) / 2; m <= n; m++) {
        nq_rule_family like = {.queens = m, .parity = n % 2 && m % 2 == 0};
        for (; fine && (n % 2 || m % 2 == 0) && like.gap <= lines_of(rules, like.parity); like.gap++)
            fine = add_families(rules, like, members);
    }
    free(members);
    return fine;
}

static uint32_t rotated_rows(const nq_rules *rules, unsigned set, int parity, int offset)
{
    int n = rules->board.n, lines = lines_of(rules, parity);
    uint32_t rows = 0;
    for (int line = 0; line < lines; line++)
        rows |=
            (set >> line & 1) << (n % 2 ? 2 * ((line + offset) % lines) + parity : (2 * line + parity + offset) % n);
    return rows;
}

static int row_weight(const nq_rules *rules, const nq_rule_family *family, unsigned fixed, unsigned varying, int offset)
{
    int weight = u(rules, family, fixed), p = family->parity;
    if (rules->board.n % 2)
        return weight;
    if (is_balanced(rules, family))
        weight = offset % 2 ? weight / 2 : (weight + 1) / 2;
    return weight * w(nq_rule_key(rules, family, varying, !p), nq_rule_key(rules, family, fixed, p));
}

/* The queens of F's rows stand in even columns, so those rows' parity is the colour. */
static int list(const nq_rules *rules, uint64_t unit, nq_rule_pattern *patterns)
{
    unsigned varying;
    const nq_rule_family *family = find_unit(rules, unit, has_varying, &varying);
    bool odd = rules->board.n % 2;
    int p = family->parity, count = 0;
    for (const unsigned *fixed = family->fixed; fixed < family->fixed + family->members; fixed++)
        for (int offset = 0; offset <= (odd ? family->gap : 2 * family->gap + 1); offset++) {
            patterns[count] = (nq_rule_pattern){.colour = (odd ? p : offset % 2) ? NQ_LIGHT : NQ_DARK,
                                                .rows = rotated_rows(rules, *fixed, p, offset) |
                                                        rotated_rows(rules, varying, !p, offset),
                                                .weight = row_weight(rules, family, *fixed, varying, offset),
                                                .family = family,
                                                .fixed = *fixed};
            count += patterns[count].weight > 0;
        }
    return count;
}

static int column_weight(const nq_rules *rules, const nq_rule_pattern *pattern, unsigned x, unsigned y)
{
    const nq_rule_family *family = pattern->family;
    unsigned keys[2] = {nq_rule_key(rules, family, x, 0), nq_rule_key(rules, family, y, 1)};
    return w(rules->board.n % 2 ? keys[family->parity] : NQ_MAX(keys[0], keys[1]),
             nq_rule_key(rules, family, pattern->fixed, family->parity));
}

const nq_rule_book nq_rules_of_numbering_2 = {number, list, column_weight};
