#include "core/plan.h"

#include <stdlib.h>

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

nq_status nq_plan_create(nq_plan *plan, const nq_problem *problem, const atomic_bool *cancel, nq_error *err)
{
    *plan = (nq_plan){.problem = *problem, .block_units = 1, .cancel = cancel};
    nq_status status = nq_method_spec_of(problem->method)->plan(plan, err);
    if (status == NQ_OK && !plan->stretch_begin)
        status = cut_even_stretches(plan, err);
    plan->layers = NQ_MAX(plan->layers, 1);
    plan->layer_begin[plan->layers] = plan->units;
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
    if (nq_method_spec_of(plan->problem.method)->locate)
        nq_method_spec_of(plan->problem.method)->locate(plan, &start);
    return start;
}

size_t nq_plan_stretch(const nq_plan *plan, uint64_t unit)
{
    return nq_last_at_most(plan->stretch_begin, plan->stretches, sizeof *plan->stretch_begin, unit);
}

int nq_plan_compare(const nq_plan *plan, const uint8_t *columns, const nq_start *start)
{
    return nq_method_spec_of(plan->problem.method)->compare(plan, columns, start);
}
