/* "Numbering 1" of docs/units.md, which runs of format 1 have. Here rules->image holds rev(S), and a family has one
 * F. */
#include "core/independent/notation.h"

static unsigned key(const nq_rules *rules, const nq_rule_family *family, unsigned set, int parity)
{
    int lines = lines_of(rules, parity);
    unsigned reversed = rules->image[parity][set];
    if (!is_balanced(rules, family))
        return NQ_MIN(set_low(set), set_low(reversed));
    return NQ_MIN(NQ_MIN(set, set_not(set, lines)), NQ_MIN(reversed, set_not(reversed, lines)));
}

/* The factor of the row weight that F alone decides. */
static int fixed_weight(const nq_rules *rules, const nq_rule_family *family)
{
    unsigned fixed = family->fixed[0];
    int p = family->parity;
    if (is_balanced(rules, family))
        return p == 1 ? w(fixed, set_not(fixed, lines_of(rules, p))) : 0;
    if (rules->board.n % 2 && (p + family->queens) % 2 == 0)
        return 0;
    return w(set_low(fixed), set_low(rules->image[p][fixed]));
}

/* The other factor. Line 0 of a set is row 0 or row 1. */
static int varying_weight(const nq_rules *rules, const nq_rule_family *family, unsigned varying)
{
    unsigned fixed = family->fixed[0];
    int p = family->parity;
    if (rules->board.n % 2)
        return (fixed | varying) & 1 ? 1 : 0;
    bool has_row_0 = (p ? varying : fixed) & 1;
    return is_balanced(rules, family) || has_row_0 ? w(key(rules, family, varying, !p), key(rules, family, fixed, p))
                                                   : 0;
}

static bool has_varying(const nq_rules *rules, const nq_rule_family *family, unsigned varying)
{
    return varying_weight(rules, family, varying) > 0;
}

static bool add_families(nq_rules *rules, int m, int p)
{
    for (unsigned set = 0; set < 1U << lines_of(rules, p); set++) {
        nq_rule_family family = {.queens = m, .parity = p, .members = 1, .fixed = {set}};
        if (nq_popcount(set) == (m + 1) / 2 && fixed_weight(rules, &family) && !add_family(rules, family, has_varying))
            return false;
    }
    return true;
}

static bool number(nq_rules *rules)
{
    int n = rules->board.n;
    for (int parity = 0; parity < 2; parity++)
        for (unsigned set = 0; set < 1U << lines_of(rules, parity); set++)
            rules->image[parity][set] = (uint16_t)set_rev(set, lines_of(rules, parity));
    for (int m = (n + 1) / 2; m <= n; m++)
        if ((n % 2 || m % 2 == 0) && !(add_families(rules, m, 0) && add_families(rules, m, 1)))
            return false;
    return true;
}

/* The set as rows of the board. */
static uint32_t rows_of(unsigned set, int parity)
{
    uint32_t rows = 0;
    for (int line = 0; line < NQ_RULE_LINES; line++)
        rows |= (set >> line & 1) << (2 * line + parity);
    return rows;
}

/* The queens of F's rows stand in even columns, so those rows' parity is the colour. */
static int list(const nq_rules *rules, uint64_t unit, nq_rule_pattern *patterns)
{
    unsigned varying;
    const nq_rule_family *family = find_unit(rules, unit, has_varying, &varying);
    int n = rules->board.n, p = family->parity, count = 0;
    uint32_t rows = rows_of(family->fixed[0], p) | rows_of(varying, !p);
    int most_shift = is_balanced(rules, family) ? 0 : n - 1 - nq_highest(rows);
    for (int shift = 0; shift <= most_shift; shift += 1 + n % 2)
        patterns[count++] =
            (nq_rule_pattern){.colour = (p + shift) % 2 ? NQ_LIGHT : NQ_DARK,
                              .rows = rows << shift,
                              .weight = fixed_weight(rules, family) * varying_weight(rules, family, varying),
                              .family = family,
                              .fixed = family->fixed[0]};
    return count;
}

static int column_weight(const nq_rules *rules, const nq_rule_pattern *pattern, unsigned x, unsigned y)
{
    const nq_rule_family *family = pattern->family;
    int p = family->parity;
    unsigned limit = key(rules, family, pattern->fixed, p), s = p ? y : x, t = p ? x : y;
    if (rules->board.n % 2 == 0)
        return w(NQ_MAX(key(rules, family, x, 0), key(rules, family, y, 1)), limit);
    return w(key(rules, family, s, p), limit) * w(t, rules->image[!p][t]);
}

const nq_rule_book nq_rules_of_numbering_1 = {number, list, column_weight};
