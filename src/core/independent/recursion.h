/* Counts the solutions of one pattern by plain recursion, straight from the formula in docs/split.md. For each colour,
 * it places the queens row by row and counts the placements by the columns that they use. Then it multiplies the counts
 * of each dark set of columns and of the light set that is left. */
#pragma once

#include "base/buffer.h"
#include "base/cancel.h"
#include "core/independent/rules.h"

typedef struct {
    const nq_rule_book *book;
    const nq_rules *rules;
    const atomic_bool *cancel;
    uint16_t place[NQ_RULE_SETS]; /* of a set of columns, among those of its size in ascending order */
    nq_buffer tallies;
} nq_recursion;

/* It must be zeroed before. */
void nq_recursion_open(nq_recursion *recursion, const nq_rule_book *book, const nq_rules *rules,
                       const atomic_bool *cancel);
void nq_recursion_close(nq_recursion *recursion);

/* The most that the tallies of a board take. */
uint64_t nq_recursion_bytes(int n);

/* Adds the pattern's solutions, each with its weights, to the total. That is meaningless once it is cancelled. */
nq_status nq_recursion_count(nq_recursion *recursion, const nq_rule_pattern *pattern, nq_u128 *total, nq_error *err);

/* Roughly how many steps that takes, from a few random descents. A step is a queen placed, or some tallies read. */
double nq_recursion_steps(const nq_recursion *recursion, const nq_rule_pattern *pattern, uint64_t *seed);
