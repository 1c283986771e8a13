/* What `estimate` prints for people to read. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/output/say.h"
#include "cli/output/text.h"

static void print_cluster(const nq_estimate_result *r)
{
    int busy = r->fit.ranks_per_node * r->fit.threads;
    printf("layout     %d node%s, each with %d rank%s of %d thread%s in %s", r->cluster.nodes,
           nq_plural(r->cluster.nodes), r->fit.ranks_per_node, nq_plural(r->fit.ranks_per_node), r->fit.threads,
           nq_plural(r->fit.threads), nq_bytes_text((double)r->fit.node_bytes).text);
    if (busy < r->cluster.cores)
        printf("; only %d of its %d cores fit", busy, r->cluster.cores);
    printf("\nsubmit     %s\n", r->sbatch_line);
}

nq_status nq_print_estimate_text(const nq_estimate_result *r, nq_error *err)
{
    const nq_estimate *e = &r->estimate;
    const nq_forecast *f = &e->forecast;
    int n = r->problem.board.n;
    printf("N=%d, method %s, kernel %s, on %s: ", n, nq_method_name(r->problem.method), e->kernel,
           nq_topology_get()->cpu);
    if (e->sampled_n == n)
        printf("an estimate from %" PRIu64 " samples of %" PRIu64 " units\n", f->samples, e->units);
    else
        printf("a rough estimate for %" PRIu64 " units, extrapolated from N=%d and %d\n", e->units, e->sampled_n - 2,
               e->sampled_n);
    printf("CPU time   %s +- %.0f%% (%s core-hours)\n", nq_duration_text(f->cpu_s).text, nq_forecast_margin_percent(f),
           nq_decimal_text(f->cpu_s / 3600, 3).text);
    printf("wall time  %s on %" PRId64 " core%s\n", nq_duration_text(r->wall_s).text, r->cores, nq_plural(r->cores));
    printf("memory     %s for each rank of %d thread%s\n", nq_bytes_text((double)r->rank_bytes).text, r->threads,
           nq_plural(r->threads));
    if (e->sampled_n < n)
        printf("margin     leaves out how the growth changes; to sample N=%d itself, run this where %s of memory is "
               "free\n",
               n, nq_bytes_text((double)r->sampling_bytes).text);
    else if (r->is_worth_narrowing)
        printf("margin     about halves with --time-limit %.0f, or on four times as many cores\n",
               ceil(4 * e->sampling_s));
    if (r->sbatch_line)
        print_cluster(r);
    return nq_flush_results(err);
}
