#include "schedule/queue.h"

#include <math.h>
#include <stdlib.h>

#include "core/plan.h"
#include "schedule/portions.h"

struct nq_queue {
    const nq_ranges *todo;
    nq_schedule *schedule; /* a queue has either this */
    nq_portions *portions; /* or this */
    bool adapts;           /* it has a schedule that the user has not fixed */
    bool uses_claims;      /* if not, it goes its own way until other jobs have counted all of its units */
    bool is_overtaken;     /* which they have */
};

nq_queue *nq_queue_create(nq_queue_config config)
{
    nq_queue *queue = calloc(1, sizeof *queue);
    if (!queue)
        return NULL;
    bool fixed = nq_scheduling_is_fixed(config.scheduling);
    uint32_t per_unit = fixed ? 1 : nq_plan_portions(config.plan, config.todo->units, config.threads);
    if (per_unit > 1)
        queue->portions = nq_portions_create(config.todo, per_unit, config.threads);
    else
        queue->schedule = nq_schedule_create(config.plan, config.todo, config.threads);
    if (!queue->portions && !queue->schedule) {
        free(queue);
        return NULL;
    }
    queue->todo = config.todo;
    queue->adapts = queue->schedule && !fixed;
    queue->uses_claims = queue->adapts && config.is_shared;
    if (fixed)
        nq_schedule_fix(queue->schedule, config.scheduling);
    if (queue->uses_claims)
        nq_schedule_share(queue->schedule, config.seed);
    return queue;
}

void nq_queue_free(nq_queue *queue)
{
    if (!queue)
        return;
    nq_schedule_free(queue->schedule);
    nq_portions_free(queue->portions);
    free(queue);
}

void nq_queue_add_to_team(nq_queue *queue, size_t thread)
{
    if (queue->adapts)
        nq_schedule_add_to_team(queue->schedule, thread);
}

bool nq_queue_next(nq_queue *queue, size_t thread, nq_range *units, nq_portion *portion)
{
    *portion = (nq_portion){0};
    if (queue->schedule)
        return nq_schedule_next(queue->schedule, thread, units);
    if (!nq_portions_next(queue->portions, thread, &units->begin, portion))
        return false;
    units->end = units->begin + 1;
    return true;
}

bool nq_queue_check_off(nq_queue *queue, size_t thread, const nq_record *record, nq_record *whole)
{
    *whole = *record;
    if (queue->portions)
        return nq_portions_accept(queue->portions, thread, record, whole);
    /* The bound keeps a wait or a suspension from passing for dear tables, which threads would then keep away from. */
    double tables_s = fminf(record->tables_s, record->cpu_s);
    return nq_schedule_accept(queue->schedule, thread, record->units, fmax(record->seconds - record->tables_s, 0),
                              tables_s);
}

uint64_t nq_queue_left(const nq_queue *queue)
{
    if (queue->is_overtaken)
        return 0;
    return queue->portions ? nq_portions_left(queue->portions) : nq_schedule_left(queue->schedule);
}

nq_ranges nq_queue_take_claims(nq_queue *queue)
{
    return queue->uses_claims ? nq_schedule_take_claims(queue->schedule) : (nq_ranges){0};
}

bool nq_queue_learn(nq_queue *queue, const nq_news *news)
{
    if (queue->uses_claims)
        return nq_schedule_learn(queue->schedule, news);
    size_t done = 0;
    while (done < queue->todo->count && nq_ranges_hold(&news->done, queue->todo->items[done]))
        done++;
    queue->is_overtaken |= done == queue->todo->count;
    return true;
}
