/* Drives the real scheduler with simulated ranks, on unit costs that were sampled from the real kernel.
 *
 *   simulate sample N SAMPLES > COSTS            times units, evenly spread
 *   simulate N RANKS SLOW_EVERY < COSTS          every SLOW_EVERY-th rank runs at a third of the speed; 0 for none
 *   simulate parts N PARTS < COSTS               the CPU time of so many parts on one thread each, and of the whole
 *
 * A unit costs what a random one of the four nearest samples did, and a rank pays for tables whenever it changes
 * stretch. The master handles one delivery at a time. The result is a line: N, ranks, slow_every, simulated seconds,
 * efficiency, records a second. Efficiency compares with a perfect division of one thread's work. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/kernels/dispatch.h"
#include "os/topology.h"
#include "run/work/forecast.h"
#include "run/work/schedule.h"

/* Each way, a message waits about as long as the longest pause of the rank that listens for it. */
static const double TO_MASTER_S = 0.002, TO_WORKER_S = 0.001, MASTER_S = 20e-6, SLOW_FACTOR = 3;

typedef struct {
    double at_s, counting_s;
    nq_range units;
    size_t rank;
} delivery;

typedef struct {
    double free_at_s, slowness;
    size_t stretch;
} rank_state;

static struct {
    nq_plan plan;
    nq_cost *costs;
    size_t samples, cost_room;
    rank_state *ranks;
    delivery *heap;
    size_t waiting;
} sim;

static void must(bool condition, const char *why)
{
    if (!condition) {
        fprintf(stderr, "simulate: %s\n", why);
        exit(1);
    }
}

static nq_cost cost_of(uint64_t unit)
{
    must(sim.plan.units && sim.samples, "no units");
    uint64_t seed = unit, nearby = unit * sim.samples / sim.plan.units + nq_random(&seed, 4);
    return sim.costs[NQ_MIN(NQ_MAX(nearby, 2) - 2, sim.samples - 1)];
}

static void push(delivery r)
{
    size_t i = sim.waiting++;
    for (; i && sim.heap[(i - 1) / 2].at_s > r.at_s; i = (i - 1) / 2)
        sim.heap[i] = sim.heap[(i - 1) / 2];
    sim.heap[i] = r;
}

static delivery pop(void)
{
    delivery first = sim.heap[0], last = sim.heap[--sim.waiting];
    size_t i = 0;
    for (size_t child; (child = 2 * i + 1) < sim.waiting; i = child) {
        child += child + 1 < sim.waiting && sim.heap[child + 1].at_s < sim.heap[child].at_s;
        if (last.at_s <= sim.heap[child].at_s)
            break;
        sim.heap[i] = sim.heap[child];
    }
    sim.heap[i] = last;
    return first;
}

static bool feed(nq_schedule *schedule, size_t rank, double now_s)
{
    delivery r = {.rank = rank};
    if (!nq_schedule_next(schedule, rank, &r.units))
        return false;
    rank_state *state = &sim.ranks[rank];
    size_t stretch = nq_plan_stretch(&sim.plan, r.units.begin);
    double tables_s = stretch == state->stretch ? 0 : cost_of(r.units.begin).tables_s * state->slowness;
    for (uint64_t unit = r.units.begin; unit < r.units.end; unit++)
        r.counting_s += cost_of(unit).unit_s * state->slowness;
    state->stretch = stretch;
    state->free_at_s = fmax(state->free_at_s, now_s + TO_WORKER_S) + tables_s + r.counting_s;
    r.at_s = state->free_at_s + TO_MASTER_S;
    push(r);
    return true;
}

/* Each part builds the tables of every stretch in which it has a block. */
static double one_thread_s(uint64_t parts)
{
    double total_s = 0;
    for (uint64_t unit = 0; unit < sim.plan.units; unit++)
        total_s += cost_of(unit).unit_s;
    for (const uint64_t *begin = sim.plan.stretch_begin; begin < sim.plan.stretch_begin + sim.plan.stretches; begin++) {
        uint64_t blocks = (begin[1] - 1) / sim.plan.block_units - begin[0] / sim.plan.block_units + 1;
        total_s += (double)NQ_MIN(blocks, parts) * cost_of(*begin).tables_s;
    }
    return total_s;
}

static void simulate(size_t ranks, size_t slow_every)
{
    nq_ranges todo = {0};
    must(ranks && nq_ranges_add(&todo, (nq_range){0, sim.plan.units}), "no ranks");
    nq_schedule *schedule = nq_schedule_create(&sim.plan, &todo, ranks);
    sim.ranks = calloc(ranks, sizeof *sim.ranks);
    sim.heap = calloc(ranks * NQ_CHUNKS_OUT, sizeof *sim.heap);
    must(schedule && sim.ranks && sim.heap, "out of memory");
    double speed = 0, now_s = 0;
    size_t records = 0;
    for (size_t rank = 0; rank < ranks; rank++) {
        sim.ranks[rank] = (rank_state){0, slow_every && rank % slow_every == 1 ? SLOW_FACTOR : 1, SIZE_MAX};
        speed += 1 / sim.ranks[rank].slowness;
    }
    for (size_t i = 0; i < NQ_CHUNKS_OUT * ranks; i++)
        now_s += MASTER_S * feed(schedule, i % ranks, now_s);
    for (; sim.waiting; records++) {
        delivery r = pop();
        now_s = fmax(now_s, r.at_s) + MASTER_S;
        must(nq_schedule_accept(schedule, r.rank, r.units, r.counting_s), "a delivery was refused");
        while (feed(schedule, r.rank, now_s))
            continue;
    }
    must(!nq_schedule_left(schedule), "units were left over");
    printf("%d\t%zu\t%zu\t%.4g\t%.4f\t%.0f\n", sim.plan.problem.board.n, ranks, slow_every, now_s,
           one_thread_s(1) / speed / now_s, (double)records / now_s);
    nq_schedule_free(schedule);
    nq_ranges_free(&todo);
}

static void sample(uint64_t samples)
{
    nq_error error = {{0}};
    nq_setup setup = {.cache_bytes = nq_topology_get()->cache_bytes};
    nq_counter *counter = NULL;
    must(nq_kernel_choose(NULL, &setup.kernel, &error) == NQ_OK &&
             nq_counter_create(&counter, &sim.plan.problem, &setup, &error) == NQ_OK,
         error.message);
    puts("# unit_seconds\ttables_seconds");
    for (uint64_t i = 0; i < samples; i++) {
        nq_cost cost = {0}; /* unit 0 is tiny, and makes the next sample build its own tables */
        must(nq_counter_seek(counter, &(nq_start){0}, &error) == NQ_OK &&
                 nq_sample_cost(counter, &sim.plan, (2 * i + 1) * sim.plan.units / (2 * samples), &cost, &error) ==
                     NQ_OK,
             error.message);
        printf("%.3g\t%.3g\n", cost.unit_s, cost.tables_s);
    }
    nq_counter_free(counter);
}

static void read_costs(void)
{
    for (char line[256], *rest; fgets(line, sizeof line, stdin);)
        if (line[0] != '#') {
            must(NQ_RESERVE(sim.costs, sim.cost_room, sim.samples + 1), "out of memory");
            sim.costs[sim.samples].unit_s = strtod(line, &rest);
            sim.costs[sim.samples++].tables_s = strtod(rest, NULL);
        }
    must(sim.samples, "no costs on standard input");
}

int main(int argc, char **argv)
{
    must(argc == 4, "usage: simulate sample N SAMPLES | simulate N RANKS SLOW_EVERY | simulate parts N PARTS");
    bool sampling = !strcmp(argv[1], "sample"), in_parts = !strcmp(argv[1], "parts");
    nq_error error = {{0}};
    nq_board board;
    nq_problem problem;
    must(nq_board_from_query(&(nq_query){.n = (int)strtol(argv[1 + (sampling || in_parts)], NULL, 10)}, &board,
                             &error) == NQ_OK &&
             nq_problem_define(&problem, &board, (nq_choices){.method = NQ_METHOD_SPLIT, .depth = NQ_DEPTH_AUTO},
                               &error) == NQ_OK &&
             nq_plan_create(&sim.plan, &problem, NULL, &error) == NQ_OK,
         error.message);
    if (sampling) {
        sample(strtoull(argv[3], NULL, 10));
    } else if (in_parts) {
        read_costs();
        printf("%.4g %.4g\n", one_thread_s(strtoull(argv[3], NULL, 10)), one_thread_s(1));
    } else {
        read_costs();
        simulate(strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
    }
    return 0;
}
