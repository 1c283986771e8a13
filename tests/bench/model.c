#include "model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "core/team.h"

/* Each way, a message waits about as long as the longest pause of the rank that listens for it. */
static const double TO_MASTER_S = 0.002, TO_WORKER_S = 0.001;

nq_plan plan;
nq_times *costs;
size_t samples;

static size_t cost_room;
static delivery *heap;
static size_t waiting, heap_room;

void make_plan(const char *n)
{
    nq_error error = {{0}};
    nq_board board;
    nq_problem problem;
    must(nq_board_from_query(&(nq_query){.n = (int)strtol(n, NULL, 10)}, &board, &error) == NQ_OK &&
             nq_problem_define(&problem, &board, (nq_choices){.method = NQ_METHOD_SPLIT, .depth = NQ_DEPTH_AUTO},
                               &error) == NQ_OK &&
             nq_plan_create(&plan, &problem, NULL, &error) == NQ_OK,
         error.message);
}

void read_costs(void)
{
    for (char line[256], *rest; fgets(line, sizeof line, stdin);)
        if (line[0] != '#') {
            must(NQ_RESERVE(costs, cost_room, samples + 1), "out of memory");
            costs[samples].unit_s = strtod(line, &rest);
            costs[samples++].tables_s = strtod(rest, NULL);
        }
    must(samples, "no costs on standard input");
}

nq_times cost_of(uint64_t unit)
{
    must(plan.units && samples, "no units");
    uint64_t seed = unit, nearby = unit * samples / plan.units + nq_random(&seed, 4);
    return costs[NQ_MIN(NQ_MAX(nearby, 2) - 2, samples - 1)];
}

double cost_s(nq_range units)
{
    double sum_s = 0;
    for (uint64_t unit = units.begin; unit < units.end; unit++)
        sum_s += cost_of(unit).unit_s;
    return sum_s;
}

double one_thread_s(uint64_t parts)
{
    double total_s = cost_s((nq_range){0, plan.units});
    for (const uint64_t *begin = plan.stretch_begin; begin < plan.stretch_begin + plan.stretches; begin++) {
        uint64_t blocks = (begin[1] - 1) / plan.block_units - begin[0] / plan.block_units + 1;
        total_s += (double)NQ_MIN(blocks, parts) * cost_of(*begin).tables_s;
    }
    return total_s;
}

static void push(delivery d)
{
    must(NQ_RESERVE(heap, heap_room, waiting + 1), "out of memory");
    size_t i = waiting++;
    for (; i && heap[(i - 1) / 2].at_s > d.at_s; i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = d;
}

double next_delivery_s(void)
{
    return waiting ? heap->at_s : INFINITY;
}

delivery take_delivery(void)
{
    delivery first = heap[0], last = heap[--waiting];
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < waiting; i = child) {
        child += child + 1 < waiting && heap[child + 1].at_s < heap[child].at_s;
        if (last.at_s <= heap[child].at_s)
            break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return first;
}

void start_threads(nq_schedule *schedule, thread_state *threads, size_t ranks, int threads_each)
{
    nq_needs needs = nq_needs_of(&plan.problem);
    int teams = nq_team_of(needs, threads_each, threads_each - 1) + 1;
    int copies = (int)(nq_shared_bytes(needs, threads_each) / needs.sharing.copy_bytes) / teams;
    for (size_t i = 0; i < ranks * threads_each; i++) {
        int nth = (int)(i % threads_each);
        threads[i] =
            (thread_state){0, 1, threads[i].own_copies, copies, {{.stretch = SIZE_MAX}, {.stretch = SIZE_MAX}}};
        if (nth && nq_team_of(needs, threads_each, nth) == nq_team_of(needs, threads_each, nth - 1)) {
            threads[i].copies = threads[i - 1].copies;
            nq_schedule_add_to_team(schedule, i);
        }
    }
}

/* The copy that has the stretch, or else the one that is free first. */
static table_copy *choose_copy(const thread_state *thread, size_t stretch)
{
    table_copy *first = thread->copies, *last = first + thread->copy_count - 1;
    if (first->stretch == stretch || last->stretch == stretch)
        return first->stretch == stretch ? first : last;
    return first->held_until_s <= last->held_until_s ? first : last;
}

bool feed(nq_schedule *schedule, size_t round, thread_state *threads, size_t thread, double now_s)
{
    delivery d = {.thread = thread, .round = round};
    if (!nq_schedule_next(schedule, thread, &d.units))
        return false;
    thread_state *state = &threads[thread];
    size_t stretch = nq_plan_stretch(&plan, d.units.begin);
    table_copy *copy = choose_copy(state, stretch);
    double begins_s = fmax(state->free_at_s, now_s + TO_WORKER_S);
    if (copy->stretch != stretch) {
        d.tables_s = cost_of(d.units.begin).tables_s * state->slowness;
        copy->stretch = stretch;
        copy->built_at_s = fmax(begins_s, copy->held_until_s) + d.tables_s;
    }
    d.counting_s = cost_s(d.units) * state->slowness;
    state->free_at_s = fmax(begins_s, copy->built_at_s) + d.counting_s;
    copy->held_until_s = fmax(copy->held_until_s, state->free_at_s);
    d.at_s = state->free_at_s + TO_MASTER_S;
    push(d);
    return true;
}
