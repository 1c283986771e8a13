/* The functions rev, not, low and w of docs/units.md, and the numbering of families, which both numberings with
 * symmetry use. A set has bit i for line 2i + parity. */
#pragma once

#include "base/buffer.h"
#include "core/independent/rules.h"

static inline int lines_of(const nq_rules *rules, int parity)
{
    return nq_rule_lines(rules->board.n, parity);
}

static inline bool is_balanced(const nq_rules *rules, const nq_rule_family *family)
{
    return 2 * family->queens == rules->board.n;
}

static inline unsigned set_rev(unsigned set, int lines)
{
    unsigned reversed = 0;
    for (int line = 0; line < lines; line++)
        reversed |= (set >> line & 1) << (lines - 1 - line);
    return reversed;
}

static inline unsigned set_not(unsigned set, int lines)
{
    return set ^ nq_low_bits(lines);
}

static inline unsigned set_low(unsigned set)
{
    return set ? set >> nq_lowest(set) : 0;
}

static inline int w(unsigned a, unsigned b)
{
    return a < b ? 2 : a == b ? 1 : 0;
}

/* Whether a family has a unit with this V. It is asked only of sets that have the right number of lines. */
typedef bool (*varying_rule)(const nq_rules *rules, const nq_rule_family *family, unsigned varying);

/* The least such V from `from` on, which has that number of lines; or NQ_RULE_SETS. */
static inline unsigned varying_from(const nq_rules *rules, const nq_rule_family *family, varying_rule has,
                                    unsigned from)
{
    for (unsigned set = from; set >> lines_of(rules, !family->parity) == 0; set = nq_rule_next_set(set))
        if (has(rules, family, set))
            return set;
    return NQ_RULE_SETS;
}

/* Numbers the family's units after those so far, and keeps it if it has any. False when out of memory. */
static inline bool add_family(nq_rules *rules, nq_rule_family family, varying_rule has)
{
    family.first_unit = rules->units;
    unsigned set = nq_low_bits(family.queens / 2);
    for (; (set = varying_from(rules, &family, has, set)) < NQ_RULE_SETS; set = nq_rule_next_set(set))
        family.units++;
    if (!NQ_RESERVE(rules->families, rules->family_room, rules->family_count + 1))
        return false;
    if (family.units)
        rules->families[rules->family_count++] = family;
    rules->units += family.units;
    return true;
}

/* Gives a unit's family, and its V. */
static inline const nq_rule_family *find_unit(const nq_rules *rules, uint64_t unit, varying_rule has, unsigned *varying)
{
    const nq_rule_family *family =
        &rules->families[nq_last_at_most(rules->families, rules->family_count, sizeof *family, unit)];
    *varying = varying_from(rules, family, has, nq_low_bits(family->queens / 2));
    for (uint64_t passed = family->first_unit; passed < unit; passed++)
        *varying = varying_from(rules, family, has, nq_rule_next_set(*varying));
    return family;
}
