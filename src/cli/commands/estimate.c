/* nqueens-mpi estimate N */
#include "job/estimate.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"
#include "cli/output/say.h"
#include "cli/output/sbatch_line.h"
#include "core/team.h"
#include "os/memory_limit.h"

static const double SAMPLING_S = 10;
static const double NARROW_PERCENT = 5; /* below this, the machine's own noise is the larger error */

typedef struct {
    nq_problem problem;
    nq_estimate estimate;
    int64_t cores; /* that the wall time is for */
    int threads;   /* of each rank */
    uint64_t rank_bytes;
    double wall_s;

    /* With the options for nodes. */
    nq_cluster cluster;
    nq_fit fit;
    char *sbatch_line;
} answer;

static uint64_t rank_bytes(const nq_problem *problem, int threads)
{
    return nq_rank_bytes(nq_threads_bytes(nq_needs_of(problem), threads), threads, false);
}

static json_t *cluster_json(const answer *a)
{
    return json_pack("{si si sI sI so}", "nodes", a->cluster.nodes, "ranks_per_node", a->fit.ranks_per_node, "ranks",
                     (json_int_t)a->cluster.nodes * a->fit.ranks_per_node, "bytes_per_node",
                     (json_int_t)a->fit.node_bytes, "sbatch", nq_json_text(a->sbatch_line));
}

static nq_status print_json(const answer *a, nq_error *err)
{
    const nq_estimate *e = &a->estimate;
    json_t *object =
        json_pack("{si ss ss ss sI sI sf sf sI sf si sI si}", "n", a->problem.board.n, "method",
                  nq_method_name(a->problem.method), "kernel", e->kernel, "cpu", nq_topology_get()->cpu, "units",
                  (json_int_t)e->units, "samples", (json_int_t)e->forecast.samples, "cpu_seconds", e->forecast.cpu_s,
                  "cpu_seconds_margin", e->forecast.margin_s, "cores", (json_int_t)a->cores, "wall_seconds", a->wall_s,
                  "threads", a->threads, "bytes_per_rank", (json_int_t)a->rank_bytes, "sampled_n", e->sampled_n);
    return nq_print_json(a->sbatch_line ? nq_json_extend(object, cluster_json(a)) : object, err);
}

static void print_cluster(const answer *a)
{
    int busy = a->fit.ranks_per_node * a->fit.threads;
    printf("layout     %d node%s, each with %d rank%s of %d thread%s in %s", a->cluster.nodes,
           nq_plural(a->cluster.nodes), a->fit.ranks_per_node, nq_plural(a->fit.ranks_per_node), a->fit.threads,
           nq_plural(a->fit.threads), nq_bytes_text((double)a->fit.node_bytes).text);
    if (busy < a->cluster.cores)
        printf("; only %d of its %d cores fit", busy, a->cluster.cores);
    printf("\nsubmit     %s\n", a->sbatch_line);
}

static nq_status print_text(const answer *a, nq_error *err)
{
    const nq_estimate *e = &a->estimate;
    const nq_forecast *f = &e->forecast;
    int n = a->problem.board.n;
    printf("N=%d, method %s, kernel %s, on %s: ", n, nq_method_name(a->problem.method), e->kernel,
           nq_topology_get()->cpu);
    if (e->sampled_n == n)
        printf("an estimate from %" PRIu64 " samples of %" PRIu64 " units\n", f->samples, e->units);
    else
        printf("a rough estimate for %" PRIu64 " units, extrapolated from N=%d and %d\n", e->units, e->sampled_n - 2,
               e->sampled_n);
    printf("CPU time   %s +- %.0f%% (%s core-hours)\n", nq_duration_text(f->cpu_s).text, nq_forecast_margin_percent(f),
           nq_decimal_text(f->cpu_s / 3600, 3).text);
    printf("wall time  %s on %" PRId64 " core%s\n", nq_duration_text(a->wall_s).text, a->cores, nq_plural(a->cores));
    printf("memory     %s for each rank of %d thread%s\n", nq_bytes_text((double)a->rank_bytes).text, a->threads,
           nq_plural(a->threads));
    if (e->sampled_n < n)
        printf("margin     leaves out how the growth changes; to sample N=%d itself, run this where %s of memory is "
               "free\n",
               n, nq_bytes_text((double)rank_bytes(&a->problem, 1)).text);
    else if (nq_forecast_margin_percent(f) > NARROW_PERCENT && f->cpu_s > SAMPLING_S)
        printf("margin     about halves with --time-limit %.0f, or on four times as many cores\n",
               ceil(4 * e->sampling_s));
    if (a->sbatch_line)
        print_cluster(a);
    return nq_flush_results(err);
}

/* What the options leave open about a node is as on this machine. */
static nq_status choose_cores(const nq_options *options, answer *a, nq_error *err)
{
    int own_cores = nq_topology_get()->cores;
    a->cores = options->cores ? options->cores : own_cores;
    a->threads = NQ_MAX(options->threads, 1);
    if (!options->nodes && !options->cores_per_node && !options->node_bytes)
        return NQ_OK;
    a->cluster = (nq_cluster){NQ_MAX(options->nodes, 1), options->cores_per_node ? options->cores_per_node : own_cores,
                              options->node_bytes ? options->node_bytes : nq_host_memory_limit("")};
    NQ_TRY(nq_cluster_fit(a->cluster, &a->problem, options->threads, &a->fit, err));
    a->cores = (int64_t)a->cluster.nodes * a->fit.ranks_per_node * a->fit.threads;
    a->threads = a->fit.threads;
    return NQ_OK;
}

static double wall_s(const answer *a, double cpu_s)
{
    return fmin(cpu_s / (double)a->cores + a->estimate.forecast.tail_s, cpu_s);
}

static nq_status estimate_size(const nq_invocation *invocation, const nq_board *board, nq_error *err)
{
    const nq_options *options = &invocation->options;
    answer a = {0};
    NQ_TRY(nq_problem_define(&a.problem, board, options->choices, err));
    NQ_TRY(choose_cores(options, &a, err));
    a.rank_bytes = rank_bytes(&a.problem, a.threads);
    nq_estimate_request request = {options->time_limit_s > 0 ? options->time_limit_s : SAMPLING_S,
                                   nq_progress_show_sampling};
    NQ_TRY(nq_job_estimate(&invocation->job, &a.problem, &request, &a.estimate, err));
    const nq_forecast *f = &a.estimate.forecast;
    a.wall_s = wall_s(&a, f->cpu_s);
    if (a.cluster.nodes) {
        a.sbatch_line = nq_sbatch_line(options, board->n, a.cluster.nodes, a.fit, wall_s(&a, f->cpu_s + f->margin_s));
        if (!a.sbatch_line)
            return nq_fail_memory(err);
    }
    nq_status status = options->json ? print_json(&a, err) : print_text(&a, err);
    free(a.sbatch_line);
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
