#include "core/counter.h"

#include <stdlib.h>

#include "base/buffer.h"

nq_status nq_counter_create(nq_counter **counter, const nq_problem *problem, const nq_setup *setup, nq_error *err)
{
    const nq_method_spec *method = nq_problem_spec(problem);
    nq_buffer memory = {0};
    *counter = nq_buffer_zeroed(&memory, method->counter_size);
    if (!*counter)
        return nq_fail_memory(err);
    **counter = (nq_counter){.problem = *problem, .setup = *setup};
    nq_status status = method->open ? method->open(*counter, err) : NQ_OK;
    if (status == NQ_OK && method->sharing && !setup->shared) {
        (*counter)->setup.shared = method->share(problem, 1, method->sharing(problem).copy_bytes);
        (*counter)->owns_shared = true;
        status = (*counter)->setup.shared ? NQ_OK : nq_fail_memory(err);
    }
    if (status != NQ_OK) {
        nq_counter_free(*counter);
        *counter = NULL;
    }
    return status;
}

void nq_counter_free(nq_counter *counter)
{
    if (counter && nq_problem_spec(&counter->problem)->close)
        nq_problem_spec(&counter->problem)->close(counter);
    if (counter && counter->owns_shared)
        nq_problem_spec(&counter->problem)->unshare(counter->setup.shared);
    free(counter);
}

/* A loop that sees the flag just returns, with part of a count or as if it had failed. The flag is never cleared, so
 * looking at it afterwards catches them all. */
static nq_status unless_cancelled(const nq_counter *counter, nq_status status)
{
    return nq_cancelled(counter->setup.cancel) ? NQ_STOPPED : status;
}

nq_status nq_counter_seek(nq_counter *counter, const nq_start *start, nq_error *err)
{
    return unless_cancelled(counter, nq_problem_spec(&counter->problem)->seek(counter, start, err));
}

nq_status nq_counter_step(nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    nq_tally step = {0};
    NQ_TRY(unless_cancelled(counter, nq_problem_spec(&counter->problem)->step(counter, max_units, &step, err)));
    tally->units += step.units;
    tally->count += step.count;
    return NQ_OK;
}

nq_status nq_counter_run(nq_counter *counter, const nq_start *start, uint64_t units, nq_tally *tally, nq_error *err)
{
    NQ_TRY(nq_counter_seek(counter, start, err));
    for (uint64_t end = tally->units + units; tally->units < end;) {
        uint64_t before = tally->units;
        NQ_TRY(nq_counter_step(counter, end - before, tally, err));
        if (counter->setup.units_done)
            *counter->setup.units_done += tally->units - before;
    }
    return NQ_OK;
}

nq_status nq_counter_sample(nq_counter *counter, uint64_t max_units, nq_sampling *sampling, nq_error *err)
{
    const nq_method_spec *method = nq_problem_spec(&counter->problem);
    if (method->sample && method->sample(counter, sampling))
        return NQ_OK;
    nq_tally tally = {0};
    NQ_TRY(nq_counter_step(counter, max_units, &tally, err));
    sampling->units += tally.units;
    return NQ_OK;
}
