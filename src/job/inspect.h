/* Opens runs for the commands that only read them. It takes no lock and writes nothing. */
#pragma once

#include "job/job.h"
#include "store/directory_info.h"
#include "store/totals.h"

/* One run, as it stands. */
typedef struct {
    const char *directory;
    const nq_directory_info *info;
    nq_ledger ledger;
    nq_totals totals;
} nq_inspection;

/* What becomes of the directory of a range of N: it is refused, or an N that is missing between its first and its
 * last gets a warning, or that fails a check. */
typedef enum { NQ_NO_RANGES, NQ_ANY_RANGES, NQ_WHOLE_RANGES } nq_range_rule;

/* What else the directory may be: that of a count, that of an audit, and the own folder of one part of those. */
enum { NQ_TAKES_COUNT = 1, NQ_TAKES_AUDIT = 2, NQ_TAKES_FOLDER = 4 };

typedef struct {
    const char *directory;
    unsigned takes; /* NQ_TAKES_... */
    nq_range_rule ranges;
    nq_parts parts;          /* that the totals are to be of */
    bool only_own_parts;     /* they are of the whole run, unless that has folders of so many parts */
    nq_number_list sections; /* that the totals are to be of */
    bool all_ranks;          /* their table of ranks is never folded */
    nq_status (*visit)(void *context, nq_inspection *run, nq_error *err);
    void *context;
} nq_inspect_request;

/* Visits the run in the directory, or each run of a range. One that fails a check does not keep the later ones from
 * their turn. */
nq_status nq_job_inspect(const nq_job *job, const nq_inspect_request *request, nq_error *err);

/* The first step of that: finds what the directory holds, and refuses what the request does not take. The manifest of
 * a run names the parts and the sections that are meant. */
nq_status nq_job_identify(const nq_job *job, const nq_inspect_request *request, nq_directory_info *info, nq_error *err);
