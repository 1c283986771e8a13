/* Checks kernels against the naive solver, unit by unit, and against A000170.
 *
 *   kernels-agree LARGEST_N [KERNEL]     every kernel that this CPU runs, or the one named; "simde" emulates AVX-512
 *
 * It needs only the library, not CUnit, so that it can be cross-compiled and run under qemu. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/kernels/dispatch.h"
#include "core/listing.h"
#include "core/prefix/units.h"
#include "core/published.h"
#include "kernels/cells.h"
#include "kernels/expected.h"
#include "kernels/harness.h"
#include "kernels/plain_split.h"
#include "kernels/split_units.h"

enum { NAIVE_UP_TO = 11, FAMILIES_FROM = 15, RANDOM_BOARDS = 150, SEED = 1850 };

extern const nq_loops nq_loops_simde __attribute__((weak));

static void check_prefix_units(nq_setup setup, int n, int depth, const naive_list *solutions)
{
    bench b = open_bench(problem_of(n, NULL, (nq_choices){.depth = depth}), setup);
    uint64_t total = 0;
    for (uint64_t unit = 0; unit < b.plan.units; unit++) {
        nq_start start = nq_plan_locate(&b.plan, unit);
        nq_prefix prefix = nq_prefix_at(&start);
        uint64_t count = count_units(&b, &start, 1);
        CHECK(count == expected_prefix_count(n, solutions, prefix.edges, prefix.columns, b.plan.problem.depth),
              "prefix N=%d, depth %d, unit %" PRIu64, n, depth, unit);
        total += count;
    }
    CHECK(total == solutions->count, "prefix N=%d, depth %d gives %" PRIu64, n, depth, total);
    close_bench(&b);
}

static void check_unweighted_units(nq_setup setup, int n, int depth, const naive_list *solutions)
{
    bench b = open_bench(problem_of(n, NULL, (nq_choices){.depth = depth, .no_symmetry = true}), setup);
    naive_list prefixes = naive_solve(n, NQ_MIN(depth, n), NULL);
    CHECK(b.plan.units == prefixes.count, "N=%d, depth %d has %" PRIu64 " unweighted units", n, depth, b.plan.units);
    for (size_t unit = 0, next = 0; unit < NQ_MIN(prefixes.count, b.plan.units); unit++) {
        nq_start start = nq_plan_locate(&b.plan, unit);
        size_t first = next;
        while (next < solutions->count && !memcmp(&solutions->items[next], &prefixes.items[unit], NQ_MIN(depth, n)))
            next++;
        CHECK(!memcmp(nq_prefix_at(&start).columns, &prefixes.items[unit], NQ_MAX_N) &&
                  count_units(&b, &start, 1) == next - first,
              "unweighted N=%d, depth %d, unit %zu", n, depth, unit);
    }
    free(prefixes.items);
    close_bench(&b);
}

static naive_list list_board(const nq_kernel *kernel, const nq_board *board)
{
    nq_error error;
    nq_listing_config config = {.board = *board, .kernel = kernel};
    nq_listing *listing;
    naive_list listed = {0};
    must(nq_listing_start(&listing, &config, &error), &error);
    for (nq_batch batch = {0}; !batch.is_last;) {
        must(nq_listing_next(listing, &batch, &error), &error);
        for (size_t i = 0; i < batch.count; i++)
            naive_append(&listed, batch.columns + i * board->n, board->n);
    }
    nq_listing_close(listing);
    return listed;
}

static void check_board(const nq_kernel *kernel, int n, const char *cells, int depth)
{
    nq_error error;
    naive_list expected = naive_solve(n, n, cells);
    nq_problem problem = problem_of(n, cells, (nq_choices){.depth = depth});
    nq_u128 total;
    must(nq_solve(&problem, &(nq_setup){.kernel = kernel}, 1, &total, &error), &error);
    naive_list listed = list_board(kernel, &problem.board);
    CHECK(total == expected.count && listed.count == expected.count &&
              (!listed.count || !memcmp(listed.items, expected.items, listed.count * sizeof *listed.items)),
          "N=%d, depth %d, board %s", n, depth, cells ? cells : "empty");
    free(expected.items);
    free(listed.items);
}

static void check_total(const nq_kernel *kernel, int n, nq_method method)
{
    nq_error error;
    nq_problem problem = problem_of(n, NULL, (nq_choices){.method = method, .depth = NQ_DEPTH_AUTO});
    nq_u128 total;
    must(nq_solve(&problem, &(nq_setup){.kernel = kernel}, 2, &total, &error), &error);
    CHECK(nq_published_compare(n, total) == NQ_MATCHES_OEIS, "%s N=%d gives %s", nq_method_name(method), n,
          nq_decimal(total).text);
}

static void check_kernel(const nq_kernel *kernel, int largest_n)
{
    printf("kernel %s, to N=%d, seed %d\n", kernel->name, largest_n, SEED);
    for (int n = 0; n <= NAIVE_UP_TO; n++) {
        naive_list solutions = naive_solve(n, n, NULL);
        check_split_units(kernel, n, &solutions);
        for (int depth = 0; depth <= (n < 10 ? n + 2 : 3); depth++) {
            nq_setup setup = {.kernel = kernel};
            check_prefix_units(setup, n, depth, &solutions);
            check_unweighted_units(setup, n, depth, &solutions);
            setup.recount = true;
            check_prefix_units(setup, n, depth, &solutions);
        }
        check_board(kernel, n, NULL, 1);
        free(solutions.items);
    }
    uint64_t seed = SEED;
    for (int i = 0; i < RANDOM_BOARDS; i++) {
        char cells[NQ_MAX_N * NQ_MAX_N + 1];
        int n = 1 + (int)naive_random(&seed, NAIVE_UP_TO);
        naive_random_board(&seed, n, cells);
        check_board(kernel, n, cells, (int)naive_random(&seed, n + 2) - 1);
    }
    check_plain_split(kernel, SEED);
    check_repeated_placements(kernel);
    check_cells(kernel);
    for (int n = NAIVE_UP_TO + 1; n <= NQ_MIN(largest_n - 2, NAIVE_UP_TO + 2); n++) {
        naive_list solutions = naive_solve(n, n, NULL);
        check_split_units(kernel, n, &solutions);
        free(solutions.items);
    }
    if (largest_n >= FAMILIES_FROM)
        check_families(kernel, SEED);
    for (int n = NAIVE_UP_TO + 1; n <= largest_n; n++) {
        check_total(kernel, n, NQ_METHOD_PREFIX);
        check_total(kernel, n, NQ_METHOD_SPLIT);
    }
}

int main(int argc, char **argv)
{
    const nq_kernel *kernels[NQ_MAX_KERNELS];
    int count = nq_kernels_usable(kernels), largest_n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 13;
    if (argc > 2 && !strcmp(argv[2], "simde") && &nq_loops_simde) {
        /* A CPU that runs both AVX-512 kernels checks the real one, so a short check of the emulation will do. */
        if (count > 1 && !strcmp(kernels[1]->name, "avx512"))
            largest_n = NAIVE_UP_TO;
        for (int i = 0; i < count; i++)
            if (!strcmp(kernels[i]->name, "avx2")) /* which the emulation is built on */
                check_kernel(&(nq_kernel){.name = "simde", .loops = &nq_loops_simde}, largest_n);
        if (!passed && !failed)
            return 77;
    } else if (argc > 2) {
        nq_error error;
        must(nq_kernel_choose(argv[2], kernels, &error), &error);
        check_kernel(kernels[0], largest_n);
    } else {
        for (int i = 0; i < count; i++)
            check_kernel(kernels[i], i ? largest_n - 2 : largest_n);
    }
    printf("%ld passed, %ld failed\n", passed, failed);
    return failed != 0;
}
