/* A group is some units of the plain split that have the same lanes (roles.h). Its tables are built once, and then
 * each of its units is one product of the two colours.
 *
 * A placed queen takes no part. It has taken its row and column out of its quarter, and the board already forbids the
 * cells that it attacks. */
#pragma once

#include "core/join/product.h"
#include "core/plain/roles.h"

/* A unit, and what it has in common with others. */
typedef struct {
    uint64_t unit;
    nq_roles roles;
} nq_member;

/* Starts zeroed. */
typedef struct {
    const nq_board *board;
    nq_multiplier multiplier;
    nq_colour many, few;
    uint16_t many_sets[NQ_MAX_SETS], many_probe_sets[NQ_MAX_SETS];
    uint16_t few_sets[NQ_MAX_SETS], few_probe_sets[NQ_MAX_SETS];
    int row_spread[NQ_MAX_SETS]; /* as in nq_product */
    nq_factors factors;          /* all 1 */
} nq_group_tables;

/* The board and the setup must outlive the tables. */
void nq_group_open(nq_group_tables *tables, const nq_board *board, const nq_setup *setup);
void nq_group_close(nq_group_tables *tables);

/* Builds the tables for these units, of which there is at least one. A portion keeps only some column sets. */
nq_status nq_group_build(nq_group_tables *tables, const nq_member *members, size_t count, nq_portion portion,
                         nq_error *err);

/* Adds the solutions of one of those units to the total. */
nq_status nq_group_count(nq_group_tables *tables, const nq_member *member, nq_u128 *total, nq_error *err);
