/* Keeps the tables of a family for a team of threads (core/team.h), which build them together and then only read them.
 *
 * The shelf has one bay, or two, so that the first threads can go on to the next family while the last finish theirs.
 * A thread that finds no bay free waits. That ends, as a thread holds a bay only while it has units to count there. */
#pragma once

#include "core/join/join.h"
#include "core/split/tables.h"

typedef struct {
    nq_tables tables;
    nq_stock stock;
    uint64_t first_unit; /* of its family */
    bool valid;          /* it is built, or being built */
    int holders;
    int panels_left, panels_building; /* that no thread has begun to lay out, and that some thread has */
} nq_bay;

typedef struct {
    pthread_mutex_t mutex; /* guards all but the tables and the stocks */
    pthread_cond_t changed;
    int bay_count;
    nq_bay bays[];
} nq_shelf;

/* Each bay keeps lanes in about so many bytes at most. NULL when out of memory. */
nq_shelf *nq_shelf_create(int n, int bays, size_t bay_bytes);
void nq_shelf_free(nq_shelf *shelf);

/* Returns the bay with the family's tables, which stay until it is left. The thread must hold no other. If they are
 * not built yet, it helps, with its joiner and quarter. NULL when out of memory, or cancelled. */
nq_bay *nq_shelf_hold(nq_shelf *shelf, const nq_keys *keys, const nq_family *family, nq_joiner *joiner,
                      nq_quarter *quarter);
void nq_shelf_leave(nq_shelf *shelf, nq_bay *bay);
