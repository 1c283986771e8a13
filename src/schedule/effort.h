/* How well threads were used, and which hosts held the work back. docs/load-balancing.md defines each figure.
 *
 * A host is judged only by its records, so a job and `status` can use the same rules. The memory that this takes does
 * not grow with the number of records. */
#pragma once

#include "base/name_index.h"
#include "base/text.h"
#include "schedule/record.h"

/* Units differ in cost by orders of magnitude, but far less from their neighbours. So they are cut into this many bins
 * of consecutive units, and hosts are compared only where they have worked side by side. */
enum { NQ_EFFORT_BINS = 512 };

typedef struct {
    double units, cpu_s;
} nq_effort_bin;

typedef struct {
    char name[NQ_HOST_CHARS];
    double cpu_s;                       /* of its records */
    double first_s, last_s;             /* Unix time, when the first began and the last ended */
    double recent_busy_s, recent_cpu_s; /* of the recent ones: the time on the clock, and on a CPU */
    nq_effort_bin bins[NQ_EFFORT_BINS];
} nq_host_effort;

/* Starts zeroed. */
typedef struct {
    uint64_t threads; /* of all ranks together */
    double cpu_s;     /* of all records */
    bool is_whole;    /* they cover all units of a run, part or section */
    double since_s;   /* Unix time. Records that end later are recent, and tell whether a host is oversubscribed */
    nq_host_effort *hosts;
    size_t host_count, host_room;
    nq_name_index host_names;
    nq_effort_bin bins[NQ_EFFORT_BINS]; /* of all hosts together */
} nq_effort;

/* Finds the index of the host with that name, and adds it if it is new. False when out of memory. */
bool nq_effort_find_host(nq_effort *effort, const char *name, size_t *host);

/* Stands for any host that is not to be judged. */
#define NQ_NO_HOST SIZE_MAX

/* `all_units` is the number of the problem's units, and the same in every call. */
void nq_effort_add(nq_effort *effort, size_t host, const nq_record *record, uint64_t all_units);

void nq_effort_free(nq_effort *effort);

/* The share of so much wall time, on all threads, that went into counting: from 0 to 1. */
double nq_effort_utilisation(const nq_effort *effort, double seconds);

/* Says what is wrong with a host: "host a7 is slow: ...". The text is empty if nothing is, or if its records are too
 * few to tell. */
nq_phrase nq_effort_complaint(const nq_effort *effort, size_t host);
