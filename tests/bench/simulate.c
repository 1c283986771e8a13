/* Drives the real scheduler with simulated ranks, on unit costs that were sampled from the real kernel.
 *
 *   simulate sample N SAMPLES > COSTS            times units, evenly spread
 *   simulate N RANKS SLOW_EVERY < COSTS          every SLOW_EVERY-th rank runs at a third of the speed; 0 for none
 *   simulate parts N PARTS < COSTS               the CPU time of so many parts on one thread each, and of the whole
 *
 * The master handles one delivery at a time. The result is a line: N, ranks, slow_every, simulated seconds, efficiency,
 * records a second. Efficiency compares with a perfect division of one thread's work. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/kernels/dispatch.h"
#include "model.h"
#include "os/topology.h"

static const double MASTER_S = 20e-6, SLOW_FACTOR = 3;

static void simulate(size_t count, size_t slow_every)
{
    nq_ranges todo = {0};
    must(count && nq_ranges_add(&todo, (nq_range){0, plan.units}), "no ranks");
    nq_schedule *schedule = nq_schedule_create(&plan, &todo, count);
    rank_state *ranks = calloc(count, sizeof *ranks);
    must(schedule && ranks, "out of memory");
    double speed = 0, now_s = 0;
    size_t records = 0;
    for (size_t rank = 0; rank < count; rank++) {
        ranks[rank] = (rank_state){0, slow_every && rank % slow_every == 1 ? SLOW_FACTOR : 1, SIZE_MAX};
        speed += 1 / ranks[rank].slowness;
    }
    for (size_t i = 0; i < NQ_CHUNKS_OUT * count; i++)
        now_s += MASTER_S * feed(schedule, 0, ranks, i % count, now_s);
    for (; isfinite(next_delivery_s()); records++) {
        delivery d = take_delivery();
        now_s = fmax(now_s, d.at_s) + MASTER_S;
        must(nq_schedule_accept(schedule, d.rank, d.units, d.counting_s), "a delivery was refused");
        while (feed(schedule, 0, ranks, d.rank, now_s))
            continue;
    }
    must(!nq_schedule_left(schedule), "units were left over");
    printf("%d\t%zu\t%zu\t%.4g\t%.4f\t%.0f\n", plan.problem.board.n, count, slow_every, now_s,
           one_thread_s(1) / speed / now_s, (double)records / now_s);
    nq_schedule_free(schedule);
    nq_ranges_free(&todo);
    free(ranks);
}

static void sample(uint64_t samples)
{
    nq_error error = {{0}};
    nq_setup setup = {.cache_bytes = nq_topology_get()->cache_bytes};
    nq_counter *counter = NULL;
    must(nq_kernel_choose(NULL, &setup.kernel, &error) == NQ_OK &&
             nq_counter_create(&counter, &plan.problem, &setup, &error) == NQ_OK,
         error.message);
    puts("# unit_seconds\ttables_seconds");
    for (uint64_t i = 0; i < samples; i++) {
        nq_cost cost = {0}; /* unit 0 is tiny, and makes the next sample build its own tables */
        must(nq_counter_seek(counter, &(nq_start){0}, &error) == NQ_OK &&
                 nq_sample_cost(counter, &plan, (2 * i + 1) * plan.units / (2 * samples), &cost, &error) == NQ_OK,
             error.message);
        printf("%.3g\t%.3g\n", cost.unit_s, cost.tables_s);
    }
    nq_counter_free(counter);
}

int main(int argc, char **argv)
{
    must(argc == 4, "usage: simulate sample N SAMPLES | simulate N RANKS SLOW_EVERY | simulate parts N PARTS");
    bool sampling = !strcmp(argv[1], "sample"), in_parts = !strcmp(argv[1], "parts");
    make_plan(argv[1 + (sampling || in_parts)]);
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
