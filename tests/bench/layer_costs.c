/* Samples each layer of the split by itself, on one thread, for src/core/split/layer_costs.inc.
 *
 *   layer-costs N SAMPLES SEED [KERNEL]
 *
 * The samples are shared out by the costs that the program has now, with at least one for each layer. Each prints a
 * line: N, its layer, the CPU seconds that the whole layer would take at its pace, and those that a yardstick took just
 * then. The yardstick is always the same unit, so it shows how the machine's speed drifts. */
#include "base/clock.h"
#include "core/kernels/dispatch.h"
#include "model.h"
#include "os/topology.h"

enum { YARDSTICK_N = 24, YARDSTICK_UNIT = 38000, YARDSTICK_RUNS = 3 };
static const double YARDSTICK_EVERY_S = 2;

static nq_error error;

static nq_counter *counter_for(int n, const char *kernel)
{
    nq_problem problem = plan.problem;
    problem.board = nq_board_empty(n);
    nq_setup setup = {.cache_bytes = nq_topology_get()->cache_bytes};
    nq_counter *counter = NULL;
    must(nq_kernel_choose(kernel, &setup.kernel, &error) == NQ_OK &&
             nq_counter_create(&counter, &problem, &setup, &error) == NQ_OK,
         error.message);
    return counter;
}

/* The first run only fills the tables and the caches. */
static double yardstick_s(nq_counter *yardstick)
{
    static double seconds, ended_s;
    if (seconds > 0 && nq_thread_cpu_s() < ended_s + YARDSTICK_EVERY_S)
        return seconds;
    double began_s = 0;
    for (int run = 0; run <= YARDSTICK_RUNS; run++) {
        must(nq_counter_run(yardstick, &(nq_start){.unit = YARDSTICK_UNIT}, 1, &(nq_tally){0}, &error) == NQ_OK,
             error.message);
        began_s = run ? began_s : nq_thread_cpu_s();
    }
    ended_s = nq_thread_cpu_s();
    return seconds = ended_s - began_s;
}

static void sample_layer(nq_counter *counter, nq_counter *yardstick, int layer, double samples_in_all, uint64_t seed)
{
    nq_range units = {plan.layer_begin[layer], plan.layer_begin[layer + 1]};
    nq_ranges wanted = {.items = &units, .count = 1, .units = nq_range_size(units)};
    double share = nq_ranges_cost(&wanted, &plan) / nq_plan_cost(&plan, 0, plan.units);
    nq_samples empty;
    must(nq_samples_create(&empty, &plan, &wanted, seed + layer), "out of memory");
    for (long left = lround(fmax(share * samples_in_all, 1)); left; left--) {
        nq_sample sample = nq_samples_next(&empty);
        nq_times times;
        double before_s = yardstick_s(yardstick);
        must(nq_sample_times(counter, &plan, sample.unit, &times, &error) == NQ_OK, error.message);
        nq_samples one = empty;
        nq_samples_add(&one, sample, times);
        printf("%d\t%d\t%.4g\t%.4g\n", plan.problem.board.n, layer, nq_samples_forecast(&one).cpu_s,
               (before_s + yardstick_s(yardstick)) / 2);
        fflush(stdout);
    }
    nq_samples_free(&empty);
}

int main(int argc, char **argv)
{
    must(argc == 4 || argc == 5, "usage: layer-costs N SAMPLES SEED [KERNEL]");
    make_plan(argv[1]);
    nq_counter *counter = counter_for(plan.problem.board.n, argv[4]), *yardstick = counter_for(YARDSTICK_N, argv[4]);
    for (int layer = 0; layer < plan.layers; layer++)
        sample_layer(counter, yardstick, layer, strtod(argv[2], NULL), 100 * strtoull(argv[3], NULL, 10));
    nq_counter_free(counter);
    nq_counter_free(yardstick);
    return 0;
}
