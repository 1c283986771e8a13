/* How much of a run each rank has done: `per_rank` in result.json, and the table of ranks in `status`.
 *
 * A run of a hundred large jobs would have hundreds of thousands of entries. So a table with more than
 * NQ_MOST_RANK_ENTRIES is folded: it then has one entry for each host and kernel, and no longer tells ranks apart. */
#pragma once

#include "store/ledger.h"

enum { NQ_MOST_RANK_ENTRIES = 2048 };

/* The work that was done under one rank number in one part, on one host and by one kernel. */
typedef struct {
    nq_origin origin;
    uint64_t units;
    nq_u128 count;
    double busy_s;
    int threads;
} nq_rank_total;

/* Starts zeroed, but for the first. The owner frees the entries. */
typedef struct {
    bool never_folds;
    bool is_folded; /* the ranks and parts of its entries mean nothing */
    nq_rank_total *entries;
    size_t count, room;
} nq_rank_table;

/* Each is false when out of memory. The first appends an entry, and the second adds the wanted records and tidies. */
bool nq_rank_table_add(nq_rank_table *table, const nq_rank_total *more);
bool nq_rank_table_add_ledger(nq_rank_table *table, const nq_ledger *ledger);

/* Sorts by part, rank, host and kernel, leaves one entry for each, and folds the table if that leaves too many. */
void nq_rank_table_tidy(nq_rank_table *table);

/* A tidy table can still be too long, if it has that many hosts. */
bool nq_rank_table_is_too_long(const nq_rank_table *table);

/* Each makes a new table, whose entries the caller frees, and is false when out of memory. The first has an entry for
 * each kernel. The second has one for each host and kernel that has units, in the order in which they first come. */
bool nq_rank_table_by_kernel(const nq_rank_table *table, nq_rank_table *kernels);
bool nq_rank_table_by_host(const nq_rank_table *table, nq_rank_table *hosts);
