#include "unit/jobs.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "job/merge.h"
#include "job/verify.h"

static void hear(void *context, bool warning, const char *sentence)
{
    test_outcome *outcome = context;
    size_t length = strlen(outcome->warnings);
    if (warning)
        snprintf(outcome->warnings + length, sizeof outcome->warnings - length, "%s\n", sentence);
}

static nq_status deliver(void *context, const nq_counted *counted, nq_error *err)
{
    (void)err;
    test_outcome *outcome = context;
    outcome->delivered = true;
    outcome->unread = counted->totals.unread;
    outcome->lacks_count = counted->totals.lacks_count;
    outcome->result = counted->result;
    return NQ_OK;
}

static nq_job job_with(nq_stop *stop)
{
    return (nq_job){.name = nq_job_name_create(), .kernel = "auto", .threads = 1, .silence_s = 60, .stop = stop};
}

test_outcome count_in(const char *directory, test_run run)
{
    test_outcome outcome = {0};
    nq_stop stop = {.limit_s = nq_now_s() + 1000}; /* so distant that no wait is given up */
    if (run.stopped)
        nq_stop_request(&stop, NQ_BY_TIME_LIMIT);
    nq_job job = job_with(&stop);
    job.listener = (nq_listener){hear, &outcome};
    job.scheduling.chunk_units = run.chunk_units;
    outcome.job = job.name;
    nq_board boards[NQ_MAX_N + 1];
    boards[run.n] = nq_board_empty(run.n);
    nq_count_request request = {.boards = boards,
                                .first_n = run.n,
                                .last_n = run.n,
                                .choices = {.depth = NQ_DEPTH_AUTO, .listed = run.shards},
                                .parts = run.parts,
                                .sections = run.sections,
                                .directory = directory};
    outcome.status = nq_job_count(&job, &request, (nq_recipient){deliver, &outcome}, &outcome.error);
    return outcome;
}

test_outcome merge_into(const char *directory, const char *other)
{
    test_outcome outcome = {0};
    nq_stop stop = {0};
    nq_job job = job_with(&stop);
    job.listener = (nq_listener){hear, &outcome};
    outcome.status = nq_job_merge(&job, &(nq_merge_request){directory, &other, other != NULL},
                                  (nq_recipient){deliver, &outcome}, &outcome.error);
    return outcome;
}

static nq_status verify(void *job, nq_inspection *run, nq_error *err)
{
    nq_verification verification = {0};
    NQ_TRY(nq_job_verify(job, run, &(nq_verify_request){.recount.sample = NQ_SAMPLE_ALL}, &verification, err));
    return verification.findings.count ? NQ_ERR_CHECK : NQ_OK;
}

bool passes_verify(const char *directory)
{
    nq_stop stop = {0};
    nq_job job = job_with(&stop);
    nq_inspect_request request = {.directory = directory, .takes = NQ_TAKES_COUNT, .visit = verify, .context = &job};
    return nq_job_inspect(&job, &request, &(nq_error){""}) == NQ_OK;
}
