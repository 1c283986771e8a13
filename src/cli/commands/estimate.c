/* nqueens-mpi estimate N | A..B | DIR */
#include "job/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/progress.h"
#include "cli/output/sbatch_line.h"
#include "cli/output/text.h"
#include "core/team.h"
#include "job/inspect.h"
#include "os/files.h"
#include "os/memory_limit.h"

/* Samples that are under way at the end of the time get this much more: a share of it, and some seconds. */
static const double SAMPLING_S = 10, GRACE_SHARE = 0.15, GRACE_S = 0.7;

typedef struct {
    const nq_invocation *invocation;
    int sizes_left;
    double began_s; /* 0 until the first */
} estimating;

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
    NQ_TRY(nq_cluster_fit(r->cluster, &r->manifest->problem, options->threads, &r->fit, err));
    r->cores = (int64_t)r->cluster.nodes * r->fit.ranks_per_node * r->fit.threads;
    r->threads = r->fit.threads;
    return NQ_OK;
}

static double wall_s(const nq_estimate_result *r, double cpu_s)
{
    return fmin(cpu_s / (double)r->cores + r->estimate.forecast.tail_s, cpu_s);
}

/* By default each N of a range has its own time. A --time-limit is for all of them, so each gets its share of the rest.
 */
static void allot_time(estimating *e, nq_estimate_request *request)
{
    double limit_s = e->invocation->options.time_limit_s, now_s = nq_now_s();
    if (limit_s <= 0 || e->began_s <= 0)
        e->began_s = now_s;
    int sizes = limit_s > 0 ? e->sizes_left-- : 1;
    limit_s = limit_s > 0 ? limit_s : SAMPLING_S;
    request->until_s = now_s + (e->began_s + limit_s - now_s) / sizes;
    request->deadline_s = e->began_s + (1 + GRACE_SHARE) * limit_s + GRACE_S;
}

/* With a ledger, it is of the units that have no record there. */
static nq_status estimate(estimating *e, const nq_manifest *manifest, const nq_ledger *ledger, nq_error *err)
{
    const nq_options *options = &e->invocation->options;
    nq_estimate_request request = {.manifest = manifest, .ledger = ledger, .show = nq_progress_show_sampling};
    allot_time(e, &request);
    nq_estimate_result r = {.manifest = manifest, .directory = options->directory};
    NQ_TRY(choose_cores(options, &r, err));
    r.rank_bytes = rank_bytes(&manifest->problem, r.threads);
    NQ_TRY(nq_job_estimate(&e->invocation->job, &request, &r.estimate, err));
    const nq_forecast *f = &r.estimate.forecast;
    r.is_worth_narrowing = f->margin_s > 1.5 * NQ_LEAST_MARGIN * f->cpu_s && f->cpu_s > SAMPLING_S;
    r.wall_s = wall_s(&r, f->cpu_s);
    if (r.cluster.nodes) {
        r.sbatch_line = nq_sbatch_line(options, manifest->problem.board.n, r.directory, r.cluster.nodes, r.fit,
                                       wall_s(&r, f->cpu_s + f->margin_s));
        if (!r.sbatch_line)
            return nq_fail_memory(err);
    }
    nq_status status = options->json ? nq_print_estimate_json(&r, err) : nq_print_estimate_text(&r, err);
    free(r.sbatch_line);
    return status;
}

static nq_status estimate_rest(void *context, nq_inspection *run, nq_error *err)
{
    return estimate(context, &run->ledger.manifest, &run->ledger, err);
}

static nq_status estimate_directory(const nq_invocation *invocation, nq_error *err)
{
    const nq_options *options = &invocation->options;
    if (nq_is_no_directory(options->directory))
        return nq_fail(err, NQ_ERR_INPUT, "'%s' is neither a number in 0..32, a range nor a directory",
                       options->directory);
    estimating e = {.invocation = invocation, .sizes_left = 1};
    nq_inspect_request request = {.directory = options->directory,
                                  .takes = NQ_TAKES_COUNT,
                                  .parts = options->parts,
                                  .sections = options->sections,
                                  .visit = estimate_rest,
                                  .context = &e};
    return nq_job_inspect(&invocation->job, &request, err);
}

nq_status nq_command_estimate(nq_invocation *invocation, nq_error *err)
{
    nq_options *options = &invocation->options;
    if (options->directory)
        return estimate_directory(invocation, err);
    nq_boards boards;
    nq_count_request request;
    NQ_TRY(nq_boards_load_request(options, &boards, &request, err));
    NQ_TRY(nq_request_select(&invocation->job, &request, &(nq_selection){0}, err));
    estimating e = {.invocation = invocation, .sizes_left = boards.last_n - boards.first_n + 1};
    for (int n = boards.first_n; n <= boards.last_n; n++) {
        nq_manifest manifest;
        NQ_TRY(nq_request_identify(&invocation->job, &request, n, NULL, &(bool){0}, &manifest, err));
        NQ_TRY(estimate(&e, &manifest, NULL, err));
    }
    return NQ_OK;
}
