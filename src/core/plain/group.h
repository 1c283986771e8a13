/* A group is some units of the plain split that have the same lanes (roles.h). Its tables are built once, and then each
 * of its units is one join of each colour.
 *
 * Placed queens are left out of the joins. Their rows and columns are taken out of the quarters, and the board already
 * forbids the cells that they attack. */
#pragma once

#include "core/join/join.h"
#include "core/plain/roles.h"

/* A unit, and what it has in common with others. */
typedef struct {
    uint64_t unit;
    nq_roles roles;
} nq_group_unit;

/* One colour of a group: a panel with one member. */
typedef struct {
    nq_panel panel;
    nq_quarter quarter;
    nq_cell_map map;
    nq_lane_columns lane_sets[NQ_MAX_SETS];
    uint16_t probe_sets[NQ_MAX_SETS];
} nq_group_colour;

/* Starts zeroed. */
typedef struct {
    const nq_board *board;
    nq_joiner joiner;
    nq_arena arena;
    nq_group_colour many, few;
    bool has_lanes;                          /* in both colours */
    uint8_t set_weights[2][NQ_MAX_SETS + 1]; /* of many's sets, for the fold: its lanes' and its probes' */
    int row_spread[NQ_MAX_SETS];             /* for each of its rows, the widest column pattern that it is part of */
    bool wanted_rows[NQ_MAX_SETS];

    /* As in nq_fold. After nq_group_open every set and every solution weighs 1, unless these are changed. */
    int (*weigh_columns)(const void *context, nq_line_set columns);
    const void *context;
    uint8_t weight[NQ_SET_WEIGHTS][NQ_SET_WEIGHTS];
} nq_group_tables;

/* The board and the setup must outlive the tables. */
void nq_group_open(nq_group_tables *tables, const nq_board *board, const nq_setup *setup);
void nq_group_close(nq_group_tables *tables);

/* Builds the tables for these units, of which there is at least one. A portion keeps only some column sets. */
nq_status nq_group_build(nq_group_tables *tables, const nq_group_unit *units, size_t count, nq_portion portion,
                         nq_error *err);

/* Adds the solutions of one of those units to the total. */
nq_status nq_group_count(nq_group_tables *tables, const nq_group_unit *unit, nq_u128 *total, nq_error *err);
