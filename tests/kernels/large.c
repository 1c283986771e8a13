/* Checks a unit of every layer of large boards against the plain split.
 *
 *   large-units FIRST_N LAST_N PERCENT
 *
 * Of a layer's families with gap 0, it takes the one that lies so many percent along, and a random unit of that. Their
 * keys ascend, and with them the cost: at 100 percent, N=24 takes a minute and N=30 some hours. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/kernels/dispatch.h"
#include "kernels/harness.h"
#include "kernels/split_units.h"

enum { SEED = 1969 };

/* Returns how many of the units had solutions. */
static int check_layers(const nq_kernel *kernel, int n, size_t percent)
{
    nq_rules *rules = open_rules(n);
    const nq_rule_family *families = rules->families;
    size_t count = rules->family_count;
    bench b = open_bench(split_problem(n), (nq_setup){.kernel = kernel});
    CHECK(b.plan.stretches == count, "N=%d has %zu families, not %zu", n, b.plan.stretches, count);
    uint64_t seed = SEED + percent;
    int solved = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t gapless = 0;
        for (; end < count && families[end].queens == families[first].queens; end++)
            gapless += families[end].gap == 0;
        const nq_rule_family *family = &families[first + (NQ_MAX(gapless, 1) - 1) * percent / 100];
        uint64_t unit = family->first_unit + naive_random(&seed, (unsigned)family->units);
        uint64_t counted = count_units(&b, &(nq_start){.unit = unit}, 1), plain = plain_unit_count(kernel, rules, unit);
        printf("N=%d, %d queens, unit %" PRIu64 ": %" PRIu64 "\n", n, family->queens, unit, counted);
        fflush(stdout);
        CHECK(counted == plain, "the plain split gives %" PRIu64, plain);
        solved += plain > 0;
    }
    close_bench(&b);
    close_rules(rules);
    return solved;
}

int main(int argc, char **argv)
{
    long first = argc == 4 ? strtol(argv[1], NULL, 10) : -1, last = argc == 4 ? strtol(argv[2], NULL, 10) : -1;
    size_t percent = argc == 4 ? strtoul(argv[3], NULL, 10) : 0;
    if (first < 0 || last > NQ_MAX_N || percent > 100) {
        fputs("usage: large-units FIRST_N LAST_N PERCENT\n", stderr);
        return 2;
    }
    nq_error error;
    const nq_kernel *kernel;
    must(nq_kernel_choose(NULL, &kernel, &error), &error);
    for (int n = (int)first; n <= last; n++)
        CHECK(check_layers(kernel, n, percent), "no unit of N=%d had a solution", n);
    printf("%ld passed, %ld failed\n", passed, failed);
    return failed != 0;
}
