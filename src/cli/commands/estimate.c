/* nqueens-mpi estimate N */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/say.h"
#include "core/kernels/dispatch.h"
#include "os/memory_limit.h"
#include "os/topology.h"
#include "run/work/forecast.h"

static const double SAMPLING_S = 10;

typedef struct {
    nq_problem problem;
    const char *kernel, *cpu;
    uint64_t units, rank_bytes;
    int cores, threads;
    nq_forecast forecast;
    double wall_s;
} estimate;

static nq_status print_json(const estimate *e, nq_error *err)
{
    return nq_print_json(json_pack("{si ss ss ss sI sI sf sf si sf si sI}", "n", e->problem.board.n, "method",
                                   nq_method_name(e->problem.method), "kernel", e->kernel, "cpu", e->cpu, "units",
                                   (json_int_t)e->units, "samples", (json_int_t)e->forecast.samples, "cpu_seconds",
                                   e->forecast.cpu_s, "cpu_seconds_margin", e->forecast.margin_s, "cores", e->cores,
                                   "wall_seconds", e->wall_s, "threads", e->threads, "bytes_per_rank",
                                   (json_int_t)e->rank_bytes),
                         err);
}

static nq_status print_text(const estimate *e, nq_error *err)
{
    const nq_forecast *f = &e->forecast;
    printf("N=%d, method %s, kernel %s, on %s: an estimate from %" PRIu64 " samples of %" PRIu64 " units\n",
           e->problem.board.n, nq_method_name(e->problem.method), e->kernel, e->cpu, f->samples, e->units);
    printf("CPU time   %s +- %.0f%% (%.3g core-hours)\n", nq_duration_text(f->cpu_s).text,
           f->cpu_s > 0 ? ceil(100 * f->margin_s / f->cpu_s) : 0, f->cpu_s / 3600);
    printf("wall time  %s on %d core%s\n", nq_duration_text(e->wall_s).text, e->cores, nq_plural(e->cores));
    printf("memory     %s for each rank of %d thread%s\n", nq_bytes_text((double)e->rank_bytes).text, e->threads,
           nq_plural(e->threads));
    return nq_flush_results(err);
}

static nq_status estimate_size(const nq_options *options, const nq_board *board, nq_error *err)
{
    const nq_topology *topology = nq_topology_get();
    estimate e = {.cpu = topology->cpu,
                  .cores = options->cores ? options->cores : topology->cores,
                  .threads = NQ_MAX(options->threads, 1)};
    nq_setup setup = {.cache_bytes = topology->cache_bytes};
    NQ_TRY(nq_kernel_choose(options->kernel, &setup.kernel, err));
    NQ_TRY(nq_problem_define(&e.problem, board, options->choices, err));
    e.kernel = setup.kernel->name;
    uint64_t counter_bytes = nq_counter_bytes(&e.problem), host = nq_host_memory_limit(""),
             process = nq_process_memory_limit();
    e.rank_bytes = nq_rank_bytes(counter_bytes, e.threads, false);
    if (nq_rank_bytes(counter_bytes, 1, false) > NQ_MIN(host, process))
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "N=%d needs %s of memory for each thread, but there is only %s to sample it in", board->n,
                       nq_bytes_text((double)counter_bytes).text, nq_bytes_text((double)NQ_MIN(host, process)).text);
    nq_plan plan;
    NQ_TRY(nq_plan_create(&plan, &e.problem, NULL, err));
    e.units = plan.units;
    nq_status status = nq_forecast_run(&plan, &setup, options->time_limit_s > 0 ? options->time_limit_s : SAMPLING_S,
                                       &e.forecast, err);
    nq_plan_free(&plan);
    NQ_TRY(status);
    e.wall_s = fmin(e.forecast.cpu_s / e.cores + e.forecast.tail_s, e.forecast.cpu_s);
    return options->json ? print_json(&e, err) : print_text(&e, err);
}

nq_status nq_command_estimate(nq_invocation *invocation, nq_error *err)
{
    const nq_options *options = &invocation->options;
    nq_boards boards;
    NQ_TRY(nq_boards_load(options, &boards, err));
    for (int n = boards.first_n; n <= boards.last_n; n++)
        NQ_TRY(estimate_size(options, &boards.of_size[n], err));
    return NQ_OK;
}
