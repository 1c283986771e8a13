/* nqueens-mpi estimate N */
#include "job/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"
#include "cli/output/sbatch_line.h"
#include "cli/output/text.h"
#include "core/team.h"
#include "os/memory_limit.h"

static const double SAMPLING_S = 10;
static const double NARROW_PERCENT = 5; /* below this, the machine's own noise is the larger error */

static uint64_t rank_bytes(const nq_problem *problem, int threads)
{
    return nq_rank_bytes(nq_threads_bytes(nq_needs_of(problem), threads), threads, false);
}

/* What the options leave open about a node is as on this machine. */
static nq_status choose_cores(const nq_options *options, nq_estimate_result *r, nq_error *err)
{
    int own_cores = nq_topology_get()->cores;
    r->cores = options->cores ? options->cores : own_cores;
    r->threads = NQ_MAX(options->threads, 1);
    if (!options->nodes && !options->cores_per_node && !options->node_bytes)
        return NQ_OK;
    r->cluster = (nq_cluster){NQ_MAX(options->nodes, 1), options->cores_per_node ? options->cores_per_node : own_cores,
                              options->node_bytes ? options->node_bytes : nq_host_memory_limit("")};
    NQ_TRY(nq_cluster_fit(r->cluster, &r->problem, options->threads, &r->fit, err));
    r->cores = (int64_t)r->cluster.nodes * r->fit.ranks_per_node * r->fit.threads;
    r->threads = r->fit.threads;
    return NQ_OK;
}

static double wall_s(const nq_estimate_result *r, double cpu_s)
{
    return fmin(cpu_s / (double)r->cores + r->estimate.forecast.tail_s, cpu_s);
}

static nq_status estimate_size(const nq_invocation *invocation, const nq_board *board, nq_error *err)
{
    const nq_options *options = &invocation->options;
    nq_estimate_result r = {0};
    NQ_TRY(nq_problem_define(&r.problem, board, options->choices, err));
    NQ_TRY(choose_cores(options, &r, err));
    r.rank_bytes = rank_bytes(&r.problem, r.threads);
    r.sampling_bytes = rank_bytes(&r.problem, 1);
    nq_estimate_request request = {options->time_limit_s > 0 ? options->time_limit_s : SAMPLING_S,
                                   nq_progress_show_sampling};
    NQ_TRY(nq_job_estimate(&invocation->job, &r.problem, &request, &r.estimate, err));
    const nq_forecast *f = &r.estimate.forecast;
    r.is_worth_narrowing = nq_forecast_margin_percent(f) > NARROW_PERCENT && f->cpu_s > SAMPLING_S;
    r.wall_s = wall_s(&r, f->cpu_s);
    if (r.cluster.nodes) {
        r.sbatch_line = nq_sbatch_line(options, board->n, r.cluster.nodes, r.fit, wall_s(&r, f->cpu_s + f->margin_s));
        if (!r.sbatch_line)
            return nq_fail_memory(err);
    }
    nq_status status = options->json ? nq_print_estimate_json(&r, err) : nq_print_estimate_text(&r, err);
    free(r.sbatch_line);
    return status;
}

nq_status nq_command_estimate(nq_invocation *invocation, nq_error *err)
{
    nq_boards boards;
    NQ_TRY(nq_boards_load(&invocation->options, &boards, err));
    for (int n = boards.first_n; n <= boards.last_n; n++)
        NQ_TRY(estimate_size(invocation, &boards.of_size[n], err));
    return NQ_OK;
}
