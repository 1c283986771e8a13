/* Draws whole units of the split, and times them. benchmark.sh builds it against the reference too.
 *
 *   units draw N FAMILIES UNITS SEED   about so many families, by their cost and from every layer, and so many units of
 *                                      each. A line has a family: the queens of its larger colour, how many families
 *                                      and how many units each of its own stands for, and its units
 *   units time N KERNEL UNIT...        prints the CPU seconds of their family's tables, their counts, and their
 *                                      own CPU seconds */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "core/counter.h"
#include "core/kernels/dispatch.h"
#include "core/split/families.h"

static nq_error error;

static void must(nq_status status)
{
    if (status != NQ_OK) {
        fprintf(stderr, "units: %s\n", error.message);
        exit(1);
    }
}

static uint64_t number(const char *text)
{
    return strtoull(text, NULL, 10);
}

/* It goes by the cells of all its joins, which cost more where the larger colour has more queens. A poor guess makes
 * the figures less sure, but does not bias them. */
static double guess_cost(const nq_keys *keys, const nq_family *family)
{
    int n = keys->n, surplus = 2 * family->queens - n;
    unsigned largest_key = nq_member_key(keys, family, family->members - 1);
    double cost = (double)family->units * family->members * (family->gap + 1.5) * (4 + surplus);
    for (int parity = 0; parity < 2; parity++) {
        double sets = 1;
        for (nq_line_set columns = {0, parity}; columns.set < 1U << nq_lines(n, parity); columns.set++)
            sets += nq_popcount(columns.set) == (family->queens + !parity) / 2 &&
                    ((n % 2 && parity != family->parity) || nq_key(keys, family->queens, columns) <= largest_key);
        cost *= sets;
    }
    return cost;
}

/* A layer's families are laid end to end by their cost, and drawn at even steps from a random start. */
static void draw(int n, double wanted, uint64_t units, uint64_t seed)
{
    static nq_families all;
    must(nq_families_create(&all, n, &error));
    double *before = calloc(all.count + 1, sizeof *before); /* the cost of all earlier families */
    if (!before)
        abort();
    for (size_t i = 0; i < all.count; i++)
        before[i + 1] = before[i] + guess_cost(&all.keys, &all.items[i]);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.items[end].queens == all.items[first].queens)
            end++;
        double layer = before[end] - before[first], start = (double)nq_random(&seed, 1000) / 1000;
        int draws = NQ_MAX((int)(wanted * layer / before[all.count] + 0.5), 1);
        for (int k = 0; k < draws; k++) {
            size_t i = first;
            while (i + 1 < end && before[i + 1] <= before[first] + (k + start) * layer / draws)
                i++;
            const nq_family *family = &all.items[i];
            double families = layer / draws / (before[i + 1] - before[i]);
            printf("%d %g %g", family->queens, families, families * family->units / (double)units);
            for (uint64_t unit = 0; unit < units; unit++)
                printf(" %" PRIu64, family->first_unit + nq_random(&seed, family->units));
            putchar('\n');
        }
    }
    free(before);
}

static double cpu_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void time_units(int n, const char *kernel, char **units)
{
    nq_problem problem = {.board = nq_board_empty(n), .method = NQ_METHOD_SPLIT, .numbering = 2, .symmetry = true};
    nq_setup setup = {.cache_bytes = (size_t)NQ_MAX(sysconf(_SC_LEVEL2_CACHE_SIZE), 0)};
    nq_counter *counter;
    must(nq_kernel_choose(kernel, &setup.kernel, &error));
    must(nq_counter_create(&counter, &problem, &setup, &error));
    double began_s = cpu_s();
    must(nq_counter_seek(counter, &(nq_start){.unit = number(*units)}, &error));
    printf("%g ", cpu_s() - began_s);
    began_s = cpu_s();
    for (; *units; units++) {
        nq_tally tally = {0};
        must(nq_counter_run(counter, &(nq_start){.unit = number(*units)}, 1, &tally, &error));
        printf("%s%s", nq_decimal(tally.count).text, units[1] ? "," : " ");
    }
    printf("%g\n", cpu_s() - began_s);
    nq_counter_free(counter);
}

int main(int argc, char **argv)
{
    bool has_n = argc > 4 && number(argv[2]) <= NQ_MAX_N;
    if (has_n && argc == 6 && !strcmp(argv[1], "draw")) {
        draw((int)number(argv[2]), (double)number(argv[3]), number(argv[4]), number(argv[5]));
    } else if (has_n && !strcmp(argv[1], "time")) {
        time_units((int)number(argv[2]), argv[3], argv + 4);
    } else {
        fputs("usage: units draw N FAMILIES UNITS SEED | units time N KERNEL UNIT...\n", stderr);
        return 2;
    }
    return 0;
}
