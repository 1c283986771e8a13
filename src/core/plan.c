#include "core/plan.h"

#include <stdlib.h>

/* For methods that keep no tables from one step to the next. */
static nq_status cut_even_stretches(nq_plan *plan, nq_error *err)
{
    enum { MOST_STRETCHES = 512 };
    plan->stretches = NQ_MIN(plan->units / plan->stretch_units + 1, MOST_STRETCHES);
    plan->stretch_begin = calloc(plan->stretches + 1, sizeof *plan->stretch_begin);
    if (!plan->stretch_begin)
        return nq_fail_memory(err);
    for (size_t i = 1; i <= plan->stretches; i++)
        plan->stretch_begin[i] = (uint64_t)((nq_u128)plan->units * i / plan->stretches);
    return NQ_OK;
}

static nq_status cost_units_alike(nq_plan *plan, nq_error *err)
{
    plan->cost_before = calloc(plan->stretches + 1, sizeof *plan->cost_before);
    if (!plan->cost_before)
        return nq_fail_memory(err);
    for (size_t i = 1; i <= plan->stretches; i++)
        plan->cost_before[i] = (double)plan->stretch_begin[i];
    return NQ_OK;
}

static uint64_t divide_up(uint64_t number, uint64_t divisor)
{
    return number / divisor + (number % divisor > 0);
}

/* A section ends a chunk, and the vector search needs long chunks. So sections are long, unless that leaves few. */
uint64_t nq_section_units(uint64_t units, uint64_t block_units)
{
    enum { LONG_SECTION_UNITS = 2048, FEW_SECTIONS = 16 };
    if (!units)
        return NQ_MAX(block_units, 1);
    uint64_t blocks = divide_up(units, block_units);
    uint64_t wanted = NQ_MIN(divide_up(LONG_SECTION_UNITS, block_units), divide_up(blocks, FEW_SECTIONS));
    return block_units * NQ_MAX(wanted, divide_up(blocks, NQ_MAX_SECTIONS));
}

nq_status nq_plan_create(nq_plan *plan, const nq_problem *problem, const atomic_bool *cancel, nq_error *err)
{
    *plan =
        (nq_plan){.problem = *problem, .block_units = 1, .most_portions = 1, .stretch_units = 256, .cancel = cancel};
    nq_status status = nq_problem_spec(problem)->plan(plan, err);
    if (status == NQ_OK && !plan->stretch_begin)
        status = cut_even_stretches(plan, err);
    if (status == NQ_OK && !plan->cost_before)
        status = cost_units_alike(plan, err);
    if (!plan->record_units)
        plan->record_units = nq_section_units(plan->units, plan->block_units);
    plan->layers = NQ_MAX(plan->layers, 1);
    plan->layer_begin[plan->layers] = plan->units;
    if (status != NQ_OK)
        nq_plan_free(plan);
    return status;
}

void nq_plan_free(nq_plan *plan)
{
    free(plan->stretch_begin);
    free(plan->cost_before);
    free(plan->index);
    *plan = (nq_plan){0};
}

nq_start nq_plan_locate(const nq_plan *plan, uint64_t unit)
{
    nq_start start = {.unit = unit};
    if (nq_problem_spec(&plan->problem)->locate)
        nq_problem_spec(&plan->problem)->locate(plan, &start);
    return start;
}

/* Portions repeat some of each other's work, so they are cut only until there are two for each thread. */
uint32_t nq_plan_portions(const nq_plan *plan, uint64_t units, size_t threads)
{
    uint64_t wanted = units ? NQ_MIN((2 * threads - 1) / units + 1, threads) : 1;
    return (uint32_t)NQ_MIN(wanted, plan->most_portions);
}

size_t nq_plan_stretch(const nq_plan *plan, uint64_t unit)
{
    return nq_last_at_most(plan->stretch_begin, plan->stretches, sizeof *plan->stretch_begin, unit);
}

double nq_plan_unit_cost(const nq_plan *plan, size_t stretch)
{
    return (plan->cost_before[stretch + 1] - plan->cost_before[stretch]) /
           (double)(plan->stretch_begin[stretch + 1] - plan->stretch_begin[stretch]);
}

static double cost_before(const nq_plan *plan, uint64_t unit)
{
    size_t stretch = nq_plan_stretch(plan, unit);
    return plan->cost_before[stretch] +
           (double)(unit - plan->stretch_begin[stretch]) * nq_plan_unit_cost(plan, stretch);
}

double nq_plan_cost(const nq_plan *plan, uint64_t begin, uint64_t end)
{
    return begin < end ? cost_before(plan, end) - cost_before(plan, begin) : 0;
}

int nq_plan_layer(const nq_plan *plan, uint64_t unit)
{
    return (int)nq_last_at_most(plan->layer_begin, plan->layers, sizeof *plan->layer_begin, unit);
}

int nq_plan_compare(const nq_plan *plan, const uint8_t *columns, const nq_start *start)
{
    return nq_problem_spec(&plan->problem)->compare(plan, columns, start);
}
