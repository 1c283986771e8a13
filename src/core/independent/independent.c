/* The counter of an independent recount of the split: the rules of rules.h, and the plain recursion of recursion.h. */
#include <stdlib.h>

#include "core/independent/recursion.h"
#include "core/method.h"

/* A portion takes some of a unit's patterns, which are seldom more than this. */
enum { MOST_PORTIONS = 16 };

/* A forecast counts these dark rows in full, to learn how long a step takes. That is over in a millisecond or two. */
enum { TIMED_N = 18, TIMED_ROWS = 1 << 0 | 1 << 1 | 1 << 4 | 1 << 7 | 1 << 10 | 1 << 13 | 1 << 15 | 1 << 16 };

typedef struct {
    nq_counter base;
    nq_rules rules;
    nq_recursion recursion;
    nq_start next;
    double step_s; /* 0 until the first sample */
} independent_counter;

static const nq_rule_book *book_of(const nq_problem *problem)
{
    return !problem->symmetry        ? &nq_rules_without_symmetry
           : problem->numbering == 1 ? &nq_rules_of_numbering_1
                                     : &nq_rules_of_numbering_2;
}

static nq_status plan_units(nq_plan *plan, nq_error *err)
{
    nq_rules *rules = calloc(1, sizeof *rules);
    if (!rules)
        return nq_fail_memory(err);
    rules->board = plan->problem.board;
    bool fine = book_of(&plan->problem)->number(rules);
    plan->units = rules->units;
    plan->most_portions = plan->problem.symmetry ? MOST_PORTIONS : 1;
    free(rules->families);
    free(rules);
    return fine ? NQ_OK : nq_fail_memory(err);
}

static uint64_t table_bytes(const nq_problem *problem)
{
    return nq_recursion_bytes(problem->board.n);
}

static nq_status open_counter(nq_counter *base, nq_error *err)
{
    independent_counter *counter = (independent_counter *)base;
    const nq_rule_book *book = book_of(&base->problem);
    counter->rules.board = base->problem.board;
    nq_recursion_open(&counter->recursion, book, &counter->rules, base->setup.cancel);
    return book->number(&counter->rules) ? NQ_OK : nq_fail_memory(err);
}

static void close_counter(nq_counter *base)
{
    independent_counter *counter = (independent_counter *)base;
    nq_recursion_close(&counter->recursion);
    free(counter->rules.families);
}

static nq_status seek(nq_counter *base, const nq_start *start, nq_error *err)
{
    (void)err;
    ((independent_counter *)base)->next = *start;
    return NQ_OK;
}

static int list_next(independent_counter *counter, nq_rule_pattern *patterns)
{
    return counter->recursion.book->list(&counter->rules, counter->next.unit++, patterns);
}

static nq_status step(nq_counter *base, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    (void)max_units;
    independent_counter *counter = (independent_counter *)base;
    nq_rule_pattern patterns[NQ_RULE_PATTERNS];
    for (int i = list_next(counter, patterns); i-- && !nq_cancelled(base->setup.cancel);)
        if (nq_portion_holds(counter->next.portion, i))
            NQ_TRY(nq_recursion_count(&counter->recursion, &patterns[i], &tally->count, err));
    tally->units = 1;
    return NQ_OK;
}

/* How long a step takes on this CPU. 0 when out of memory. */
static double time_steps(nq_sampling *sampling)
{
    enum { ESTIMATES = 16 };
    independent_counter *small = calloc(1, sizeof *small);
    if (!small)
        return 0;
    small->rules.board = nq_board_empty(TIMED_N);
    nq_recursion_open(&small->recursion, &nq_rules_without_symmetry, &small->rules, NULL);
    nq_rule_pattern pattern = {.colour = NQ_DARK, .rows = TIMED_ROWS, .weight = 1};
    double steps = 0, seconds = 0;
    for (int i = 0; i < ESTIMATES; i++)
        steps += nq_recursion_steps(&small->recursion, &pattern, &sampling->seed) / ESTIMATES;
    for (int i = 0; i < 2; i++) { /* the first time, its memory is fresh */
        double began_s = sampling->clock_s();
        nq_status status = nq_recursion_count(&small->recursion, &pattern, &(nq_u128){0}, NULL);
        seconds = status == NQ_OK ? sampling->clock_s() - began_s : 0;
    }
    close_counter(&small->base);
    free(small);
    return seconds / steps;
}

/* A unit of a large board takes minutes or hours, so a sample does none of its work. */
static bool sample(nq_counter *base, nq_sampling *sampling)
{
    independent_counter *counter = (independent_counter *)base;
    double began_s = sampling->clock_s(), steps = 0;
    if (counter->step_s <= 0)
        counter->step_s = time_steps(sampling);
    nq_rule_pattern patterns[NQ_RULE_PATTERNS];
    for (int i = list_next(counter, patterns); i--;)
        steps += nq_recursion_steps(&counter->recursion, &patterns[i], &sampling->seed);
    sampling->skipped_s += steps * counter->step_s - (sampling->clock_s() - began_s);
    sampling->units++;
    return true;
}

const nq_method_spec nq_independent_split_method = {
    .name = "split",
    .numbering = 2,
    .self_tests = {{.n = 9, .total = 352}, {.n = 10, .no_symmetry = true, .total = 724}},
    .counter_size = sizeof(independent_counter),
    .plan = plan_units,
    .table_bytes = table_bytes,
    .open = open_counter,
    .close = close_counter,
    .seek = seek,
    .step = step,
    .sample = sample};
