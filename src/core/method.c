#include "core/method.h"

#include <stdlib.h>

#include "base/buffer.h"

static const nq_method_table *table_of(const nq_problem *problem)
{
    return problem->method == NQ_METHOD_PREFIX  ? &nq_prefix_method
           : problem->method == NQ_METHOD_SPLIT ? &nq_split_method
                                                : &nq_rotations_method;
}

/* For methods whose units share nothing. */
static nq_status cut_even_stretches(nq_plan *plan, nq_error *err)
{
    enum { LEAST_UNITS = 256, MOST_STRETCHES = 512 };
    plan->stretches = NQ_MIN(plan->units / LEAST_UNITS + 1, MOST_STRETCHES);
    plan->stretch_begin = calloc(plan->stretches + 1, sizeof *plan->stretch_begin);
    if (!plan->stretch_begin)
        return nq_fail_memory(err);
    for (size_t i = 1; i <= plan->stretches; i++)
        plan->stretch_begin[i] = (uint64_t)((nq_u128)plan->units * i / plan->stretches);
    return NQ_OK;
}

nq_status nq_plan_create(nq_plan *plan, const nq_problem *problem, nq_error *err)
{
    *plan = (nq_plan){.problem = *problem, .block_units = 1};
    nq_status status = table_of(problem)->plan(plan, err);
    if (status == NQ_OK && !plan->stretch_begin)
        status = cut_even_stretches(plan, err);
    if (status != NQ_OK)
        nq_plan_free(plan);
    return status;
}

void nq_plan_free(nq_plan *plan)
{
    free(plan->stretch_begin);
    free(plan->index);
    *plan = (nq_plan){0};
}

nq_start nq_plan_locate(const nq_plan *plan, uint64_t unit)
{
    nq_start start = {.unit = unit};
    if (table_of(&plan->problem)->locate)
        table_of(&plan->problem)->locate(plan, &start);
    return start;
}

size_t nq_plan_stretch(const nq_plan *plan, uint64_t unit)
{
    return nq_last_at_most(plan->stretch_begin, plan->stretches, sizeof *plan->stretch_begin, unit);
}

uint64_t nq_counter_bytes(const nq_problem *problem)
{
    const nq_method_table *table = table_of(problem);
    return table->counter_size + (table->table_bytes ? table->table_bytes(problem) : 0);
}

nq_status nq_counter_create(nq_counter **counter, const nq_problem *problem, const nq_setup *setup, nq_error *err)
{
    const nq_method_table *table = table_of(problem);
    nq_buffer memory = {0};
    *counter = nq_buffer_zeroed(&memory, table->counter_size);
    if (!*counter)
        return nq_fail_memory(err);
    **counter = (nq_counter){*problem, *setup};
    nq_status status = table->open ? table->open(*counter, err) : NQ_OK;
    if (status != NQ_OK) {
        nq_counter_free(*counter);
        *counter = NULL;
    }
    return status;
}

void nq_counter_free(nq_counter *counter)
{
    if (counter && table_of(&counter->problem)->close)
        table_of(&counter->problem)->close(counter);
    free(counter);
}

nq_status nq_counter_seek(nq_counter *counter, const nq_start *start, nq_error *err)
{
    return table_of(&counter->problem)->seek(counter, start, err);
}

nq_status nq_counter_step(nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    nq_tally step = {0};
    NQ_TRY(table_of(&counter->problem)->step(counter, max_units, &step, err));
    /* Kernels that see the flag return with part of a count. It is never cleared, so this catches them all. */
    if (nq_cancelled(counter->setup.cancel))
        return NQ_STOPPED;
    tally->units += step.units;
    tally->count += step.count;
    return NQ_OK;
}

nq_status nq_counter_run(nq_counter *counter, const nq_start *start, uint64_t units, nq_tally *tally, nq_error *err)
{
    NQ_TRY(nq_counter_seek(counter, start, err));
    for (uint64_t end = tally->units + units; tally->units < end;)
        NQ_TRY(nq_counter_step(counter, end - tally->units, tally, err));
    return NQ_OK;
}

nq_status nq_counter_sample(nq_counter *counter, uint64_t max_units, uint64_t *seed, double *units, nq_error *err)
{
    const nq_method_table *table = table_of(&counter->problem);
    if (table->sample && table->sample(counter, seed, units))
        return NQ_OK;
    nq_tally tally = {0};
    NQ_TRY(nq_counter_step(counter, max_units, &tally, err));
    *units = (double)tally.units;
    return NQ_OK;
}
