/* What a count prints when it ends: the number on stdout, and on stderr a summary, or why it stopped. */
#pragma once

#include "cli/options.h"
#include "job/count.h"

/* How a total stands to the published ones, in a few words. */
const char *nq_verdict_text(const nq_totals *totals, bool unique);

/* What stands in the place of a total that was rejected. */
const char *nq_rejection_text(const nq_totals *totals);

/* Its result on stdout, if it has one. */
nq_status nq_print_count(const nq_counted *counted, nq_error *err);

/* Of one N that is not part of a range. */
void nq_say_summary(const nq_options *options, const nq_counted *counted);

/* What the current job has used, over one N or several. */
typedef struct {
    int ranks, threads;     /* 0 if every N was finished earlier */
    double seconds, used_s; /* wall time, and that weighted by utilisation */
    double cpu_s;           /* spent counting */
} nq_usage;

/* What the N of a range have come to so far. Starts zeroed. */
typedef struct {
    const char *match;   /* the verdict on those that match the OEIS, or NULL if none does */
    int first_n, last_n; /* of those */
    nq_usage usage;
} nq_range_summary;

/* Adds an N. In a log it gets a short line; on a terminal its result is all that is shown of it. */
void nq_range_summary_add(nq_range_summary *summary, const nq_options *options, const nq_counted *counted);

/* Says nothing if no N was added. */
void nq_say_range_summary(const nq_range_summary *summary, const nq_options *options);

/* Says why the job stopped, and for one that is kept the command that continues it. The totals may be NULL.
 * After a planned stop it creates the file that NQ_STOP_MARK names, as no exit code tells that from a lost rank. */
void nq_say_stopped(const nq_options *options, const nq_stop *stop, const nq_totals *totals);
