/* What `estimate` prints for people to read. */
#include <inttypes.h>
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

static void print_heading(const nq_estimate_result *r)
{
    const nq_estimate *e = &r->estimate;
    const nq_problem *problem = &r->manifest->problem;
    if (r->directory)
        printf("what is left of %s: ", nq_shown_path(r->directory).text);
    printf("%s, method %s, %" PRIu64 " unit%s\n", nq_manifest_label(r->manifest).text, nq_method_name(problem->method),
           e->units, nq_plural(e->units));
    printf("measured   with kernel %s on %s: %" PRIu64 " samples", e->kernel, nq_topology_get()->cpu,
           e->forecast.samples);
    if (e->sampled_n < problem->board.n)
        printf(" of N=%d,\n           scaled to N=%d by the relative costs that come with this program", e->sampled_n,
               problem->board.n);
    putchar('\n');
}

nq_status nq_print_estimate_text(const nq_estimate_result *r, nq_error *err)
{
    const nq_forecast *f = &r->estimate.forecast;
    print_heading(r);
    printf("CPU time   %s +- %.0f%% (%s core-hours)%s\n", nq_duration_text(f->cpu_s).text,
           nq_forecast_margin_percent(f), nq_decimal_text(f->cpu_s / 3600, 3).text,
           r->manifest->shards ? ", without writing the solutions" : "");
    printf("wall time  %s on %" PRId64 " core%s\n", nq_duration_text(r->wall_s).text, r->cores, nq_plural(r->cores));
    printf("memory     %s for each rank of %d thread%s\n", nq_bytes_text((double)r->rank_bytes).text, r->threads,
           nq_plural(r->threads));
    if (r->is_worth_narrowing)
        printf("margin     narrows, down to %.0f%%, with a longer --time-limit or on more cores and memory\n",
               100 * NQ_LEAST_MARGIN);
    if (r->sbatch_line)
        print_cluster(r);
    return nq_flush_results(err);
}
