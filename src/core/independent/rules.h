/* What each unit of the split counts, written a second time from docs/units.md alone.
 *
 * This folder is the independent recount. It includes nothing of the folders split, plain, format1, join and kernels,
 * and they include nothing of it, so a fault in either shows as a difference. tests/layers.sh checks that. The names
 * F, V, X, Y, m and p are those of docs/units.md. */
#pragma once

#include "core/board.h"

enum {
    NQ_RULE_LINES = NQ_MAX_N / 2, /* of one parity */
    NQ_RULE_SETS = 1 << NQ_RULE_LINES,
    NQ_RULE_MEMBERS = 8,
    NQ_RULE_PATTERNS = NQ_RULE_MEMBERS * NQ_MAX_N /* of one unit */
};

/* Consecutive units that differ only in V. */
typedef struct {
    uint64_t first_unit, units;
    int queens, parity; /* m and p */
    int gap;
    int members;
    unsigned fixed[NQ_RULE_MEMBERS]; /* F of each */
} nq_rule_family;

/* The solutions whose queens of one colour stand in exactly these rows. A unit's count is a sum over a few of these. */
typedef struct {
    nq_colour_name colour;
    uint32_t rows;
    int weight;                   /* of the rows */
    const nq_rule_family *family; /* NULL without symmetry */
    unsigned fixed;
} nq_rule_pattern;

/* The units of one board. Starts zeroed, but for the board. The owner frees the families. */
typedef struct {
    nq_board board;
    uint64_t units;
    nq_rule_family *families;
    size_t family_count, family_room;
    uint16_t image[2][NQ_RULE_SETS]; /* by parity and set: what the numbering makes its keys from */
} nq_rules;

/* One numbering of units. */
typedef struct {
    /* Fills the rules in. False when out of memory. */
    bool (*number)(nq_rules *rules);
    /* Lists those of a unit's patterns that have a weight, and returns how many they are. */
    int (*list)(const nq_rules *rules, uint64_t unit, nq_rule_pattern *patterns);
    /* Of a solution whose queens of the pattern's colour use these even columns, X, and these odd ones, Y. */
    int (*column_weight)(const nq_rules *rules, const nq_rule_pattern *pattern, unsigned x, unsigned y);
} nq_rule_book;

extern const nq_rule_book nq_rules_without_symmetry, nq_rules_of_numbering_1, nq_rules_of_numbering_2;

/* The next larger set with as many lines, by Gosper's rule. After the empty set comes none, which is NQ_RULE_SETS. */
static inline unsigned nq_rule_next_set(unsigned set)
{
    unsigned carried = set + (set & -set);
    return set ? carried | (set ^ carried) >> (nq_lowest(set) + 2) : NQ_RULE_SETS;
}

/* How many rows, or columns, have that parity. */
static inline int nq_rule_lines(int n, int parity)
{
    return (n + 1 - parity) / 2;
}

/* key(S) of numbering 2. */
unsigned nq_rule_key(const nq_rules *rules, const nq_rule_family *family, unsigned set, int parity);
