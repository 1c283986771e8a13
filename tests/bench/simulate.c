/* Drives the real scheduler with simulated ranks, on unit costs that were sampled from the real kernel.
 *
 *   simulate sample N SAMPLES > COSTS                times units, evenly spread
 *   simulate enlarge N LARGER_N < COSTS > COSTS      for a board that takes too long to sample
 *   simulate N RANKS SLOW_EVERY [THREADS] < COSTS    every SLOW_EVERY-th rank runs at a third of the speed; 0 for none
 *   simulate parts N PARTS < COSTS                   the CPU time of so many parts on one thread each, and of the whole
 *
 * The master handles one delivery at a time. The result is a line: N, ranks, slow_every, simulated seconds, efficiency,
 * records a second, the threads of a rank, and the real CPU seconds in which the scheduler gave all their first chunks.
 * Efficiency compares with a perfect division of one thread's work. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "core/kernels/dispatch.h"
#include "model.h"
#include "os/topology.h"

static const double MASTER_S = 20e-6, SLOW_FACTOR = 3;

static void simulate(size_t ranks, size_t slow_every, int threads_each)
{
    nq_ranges todo = {0};
    must(ranks && threads_each > 0 && nq_ranges_add(&todo, (nq_range){0, plan.units}), "no threads");
    double began_cpu_s = nq_thread_cpu_s(), speed = 0, now_s = 0;
    size_t count = ranks * threads_each, records = 0;
    nq_schedule *schedule = nq_schedule_create(&plan, &todo, count);
    thread_state *threads = calloc(count, sizeof *threads);
    must(schedule && threads, "out of memory");
    start_threads(schedule, threads, ranks, threads_each);
    for (size_t i = 0; i < count; i++) {
        if (slow_every && i / threads_each % slow_every == 1)
            threads[i].slowness = SLOW_FACTOR;
        speed += 1 / threads[i].slowness;
    }
    for (size_t i = 0; i < NQ_CHUNKS_OUT * count; i++)
        now_s += MASTER_S * feed(schedule, 0, threads, i % count, now_s);
    double start_cpu_s = nq_thread_cpu_s() - began_cpu_s;
    for (; isfinite(next_delivery_s()); records++) {
        delivery d = take_delivery();
        now_s = fmax(now_s, d.at_s) + MASTER_S;
        must(nq_schedule_accept(schedule, d.thread, d.units, d.counting_s, d.tables_s), "a delivery was refused");
        while (feed(schedule, 0, threads, d.thread, now_s))
            continue;
    }
    must(!nq_schedule_left(schedule), "units were left over");
    printf("%d\t%zu\t%zu\t%.4g\t%.4f\t%.0f\t%d\t%.2f\n", plan.problem.board.n, ranks, slow_every, now_s,
           one_thread_s(1) / speed / now_s, (double)records / now_s, threads_each, start_cpu_s);
    nq_schedule_free(schedule);
    nq_ranges_free(&todo);
    free(threads);
}

static uint64_t sampled_unit(uint64_t i, uint64_t count)
{
    return (2 * i + 1) * plan.units / (2 * count);
}

static void sample(uint64_t count)
{
    nq_error error = {{0}};
    nq_setup setup = {.cache_bytes = nq_topology_get()->cache_bytes};
    nq_counter *counter = NULL;
    must(nq_kernel_choose(NULL, &setup.kernel, &error) == NQ_OK &&
             nq_counter_create(&counter, &plan.problem, &setup, &error) == NQ_OK,
         error.message);
    puts("# unit_seconds\ttables_seconds");
    for (uint64_t i = 0; i < count; i++) {
        nq_times cost = {0}; /* unit 0 is tiny, and makes the next sample build its own tables */
        must(nq_counter_seek(counter, &(nq_start){0}, &error) == NQ_OK &&
                 nq_sample_times(counter, &plan, sampled_unit(i, count), &cost, &error) == NQ_OK,
             error.message);
        printf("%.3g\t%.3g\n", cost.unit_s, cost.tables_s);
    }
    nq_counter_free(counter);
}

/* The larger board's units cost what its plan expects, and stray from that as far as the samples at the same place
 * stray from the present plan. Tables grow with the units, which overrates them. */
static void enlarge(const char *larger_n)
{
    enum { SAMPLES = 5000 };
    nq_plan smaller = plan;
    double speed = nq_plan_cost(&plan, 0, plan.units) / cost_s((nq_range){0, plan.units});
    static nq_times relative[SAMPLES];
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t unit = sampled_unit(i * samples / SAMPLES, samples);
        double expected_s = nq_plan_cost(&plan, unit, unit + 1) / speed;
        nq_times cost = costs[i * samples / SAMPLES];
        relative[i] = (nq_times){cost.unit_s / expected_s, cost.tables_s / expected_s};
    }
    make_plan(larger_n);
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t unit = sampled_unit(i, SAMPLES);
        double expected_s = nq_plan_cost(&plan, unit, unit + 1);
        printf("%.3g\t%.3g\n", expected_s * relative[i].unit_s, expected_s * relative[i].tables_s);
    }
    nq_plan_free(&smaller);
}

int main(int argc, char **argv)
{
    must(argc == 4 || argc == 5, "usage: simulate sample N SAMPLES | simulate enlarge N LARGER_N | "
                                 "simulate N RANKS SLOW_EVERY [THREADS] | simulate parts N PARTS");
    bool sampling = !strcmp(argv[1], "sample"), enlarging = !strcmp(argv[1], "enlarge"),
         in_parts = !strcmp(argv[1], "parts");
    make_plan(argv[1 + (sampling || enlarging || in_parts)]);
    if (sampling) {
        sample(strtoull(argv[3], NULL, 10));
    } else if (enlarging) {
        read_costs();
        enlarge(argv[3]);
    } else if (in_parts) {
        read_costs();
        printf("%.4g %.4g\n", one_thread_s(strtoull(argv[3], NULL, 10)), one_thread_s(1));
    } else {
        read_costs();
        simulate(strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10),
                 argc == 5 ? (int)strtol(argv[4], NULL, 10) : 1);
    }
    return 0;
}
