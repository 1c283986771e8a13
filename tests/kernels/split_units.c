#include "kernels/split_units.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/join/tuning.h"
#include "core/plain/group.h"
#include "kernels/expected.h"
#include "kernels/harness.h"

typedef struct {
    rule_pattern pattern;
    uint64_t unit;
} owner;

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

static void credit(int n, const naive_placement *solution, int colour, const owner *owners, uint64_t *counts)
{
    unsigned rows = 0, columns[2] = {0};
    for (int row = 0; row < n; row++)
        if ((row + solution->column[row]) % 2 == colour) {
            rows |= 1U << row;
            columns[solution->column[row] % 2] |= 1U << solution->column[row] / 2;
        }
    const owner *own = &owners[2 * rows + colour];
    if (!own->pattern.weight)
        return;
    int even = rule_column_weight(&own->pattern, columns[0], 0), odd = rule_column_weight(&own->pattern, columns[1], 1);
    counts[own->unit] += (uint64_t)own->pattern.weight * NQ_MIN(even, odd);
}

static uint64_t *expected_counts(int n, const naive_list *solutions, size_t *units)
{
    size_t count;
    rule_family *families = rule_families(n, &count);
    *units = families[count - 1].first_unit + families[count - 1].units;
    owner *owners = zeroed((size_t)2 << n, sizeof *owners);
    uint64_t *counts = zeroed(*units, sizeof *counts);
    rule_pattern patterns[RULE_MOST_PATTERNS];
    for (const rule_family *family = families; family < families + count; family++)
        for (uint64_t unit = family->first_unit; unit < family->first_unit + family->units; unit++)
            for (int i = rule_patterns(family, unit, patterns); i--;)
                owners[2 * patterns[i].rows + patterns[i].colour] = (owner){patterns[i], unit};
    for (size_t i = 0; i < solutions->count; i++)
        for (int colour = 0; colour < 2; colour++)
            credit(n, &solutions->items[i], colour, owners, counts);
    free(owners);
    free(families);
    return counts;
}

static void check_numbering(const nq_kernel *kernel, int n, int numbering, const naive_list *solutions)
{
    size_t units;
    uint64_t *expected = (numbering == 1 ? expected_format1_counts : expected_counts)(n, solutions, &units), total = 0;
    for (size_t unit = 0; unit < units; unit++)
        total += expected[unit];
    CHECK(total == solutions->count, "the rules of numbering %d give %" PRIu64 " for N=%d", numbering, total, n);
    nq_problem problem = split_problem(n);
    problem.numbering = numbering;
    for (int route = 0; route < SPLIT_ROUTES; route++) {
        bench b = open_bench(problem, split_route(kernel, route));
        CHECK(b.plan.units == units, "split N=%d has %" PRIu64 " units, not %zu", n, b.plan.units, units);
        for (uint64_t unit = NQ_MIN(units, b.plan.units); unit--;) /* backwards: no order may be needed */
            CHECK(count_units(&b, &(nq_start){.unit = unit}, 1) == expected[unit],
                  "split N=%d, numbering %d, route %d, unit %" PRIu64, n, numbering, route, unit);
        CHECK(count_units(&b, &(nq_start){0}, b.plan.units) == total, "split N=%d, numbering %d, route %d in one go", n,
              numbering, route);
        close_bench(&b);
    }
    free(expected);
}

void check_split_units(const nq_kernel *kernel, int n, const naive_list *solutions)
{
    enum { FORMAT1_UP_TO = 11 }; /* its rules are applied in quadratic time */
    for (int numbering = n > FORMAT1_UP_TO ? 2 : 1; numbering <= 2; numbering++)
        check_numbering(kernel, n, numbering, solutions);
}

static int rank_columns(const void *pattern, nq_line_set columns)
{
    return rule_column_weight(pattern, columns.set, columns.parity);
}

uint64_t plain_unit_count(const nq_kernel *kernel, const rule_family *family, uint64_t unit)
{
    nq_error error;
    nq_board board = nq_board_empty(family->n);
    nq_setup setup = {.kernel = kernel};
    nq_buffer memory = {0};
    nq_group_tables *tables = nq_buffer_zeroed(&memory, sizeof *tables);
    if (!tables)
        abort();
    nq_group_open(tables, &board, &setup);
    tables->rank_columns = rank_columns;
    for (int x = 0; x < NQ_RANKS; x++)
        for (int y = 0; y < NQ_RANKS; y++)
            tables->weight[x][y] = (uint8_t)NQ_MIN(x, y);
    uint64_t total = 0;
    rule_pattern patterns[RULE_MOST_PATTERNS];
    for (int i = rule_patterns(family, unit, patterns); i--;) {
        const rule_pattern *p = &patterns[i];
        nq_member member = {
            .roles = {.many = p->colour ? NQ_LIGHT : NQ_DARK, .rows = p->rows, .fixed_parity = p->colour}};
        nq_u128 count = 0;
        tables->context = p;
        must(nq_group_build(tables, &member, 1, (nq_portion){0}, &error), &error);
        must(nq_group_count(tables, &member, &count, &error), &error);
        total += (uint64_t)count * p->weight;
    }
    nq_group_close(tables);
    nq_buffer_free(&memory);
    return total;
}

/* What the units that had solutions have covered. */
typedef struct {
    unsigned sizes; /* a bit for each number of members */
    bool periodic, mirrored, tied;
} coverage;

static void note_coverage(coverage *seen, const rule_family *family)
{
    int lines = nq_lines(family->n, family->parity);
    seen->sizes |= 1U << family->members;
    for (const unsigned *set = family->fixed; set < family->fixed + family->members; set++) {
        seen->periodic |= *set == nq_rotated(*set, lines / 2, lines) && *set != nq_low_bits(lines);
        seen->mirrored |= *set == nq_mirrored(*set);
        seen->tied |=
            set > family->fixed && rule_key(family, set[-1], family->parity) == rule_key(family, *set, family->parity);
    }
}

static void check_pools_of(const nq_kernel *kernel, int n, int least_members, uint64_t *seed, coverage *seen)
{
    size_t count;
    rule_family *families = rule_families(n, &count);
    for (const rule_family *family = families; family < families + count; family++) {
        if (family->members < least_members)
            continue;
        uint64_t unit = family->first_unit + naive_random(seed, (unsigned)family->units);
        uint64_t expected = plain_unit_count(kernel, family, unit);
        if (expected)
            note_coverage(seen, family);
        for (int members = expected ? 1 : family->members; members <= family->members; members++) {
            nq_split_tuning tuning = {.pool_members = members, .longest_list = naive_random(seed, 2) ? 0 : 700};
            bench b = open_bench(split_problem(n), (nq_setup){.kernel = kernel, .tuning = &tuning});
            CHECK(count_units(&b, &(nq_start){.unit = unit}, 1) == expected, "N=%d, unit %" PRIu64 " in pools of %d", n,
                  unit, members);
            close_bench(&b);
        }
    }
    free(families);
}

void check_pools(const nq_kernel *kernel, uint64_t seed)
{
    coverage seen = {0};
    for (int n = 15; n <= 18; n++)
        check_pools_of(kernel, n, 1, &seed, &seen);
    check_pools_of(kernel, 20, RULE_MOST_MEMBERS, &seed, &seen);
    CHECK(seen.sizes == (2U << RULE_MOST_MEMBERS) - 2 && seen.periodic && seen.mirrored && seen.tied,
          "the pools cover only the sizes %x, periodic %d, mirrored %d, tied %d", seen.sizes, seen.periodic,
          seen.mirrored, seen.tied);
}
