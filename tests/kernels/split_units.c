#include "kernels/split_units.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/join/loops.h"
#include "core/join/tuning.h"
#include "core/plain/group.h"
#include "kernels/expected.h"
#include "kernels/harness.h"

typedef struct {
    nq_rule_pattern pattern;
    uint64_t unit;
} owner;

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

static const nq_rule_book *const book = &nq_rules_of_numbering_2;

nq_rules *open_rules(int n)
{
    nq_rules *rules = zeroed(1, sizeof *rules);
    rules->board = nq_board_empty(n);
    if (!book->number(rules))
        abort();
    return rules;
}

void close_rules(nq_rules *rules)
{
    free(rules->families);
    free(rules);
}

static void credit(const nq_rules *rules, const naive_placement *solution, int colour, const owner *owners,
                   uint64_t *counts)
{
    unsigned rows = 0, columns[2] = {0};
    for (int row = 0; row < rules->board.n; row++)
        if ((row + solution->column[row]) % 2 == colour) {
            rows |= 1U << row;
            columns[solution->column[row] % 2] |= 1U << solution->column[row] / 2;
        }
    const owner *own = &owners[2 * rows + colour];
    if (own->pattern.weight)
        counts[own->unit] +=
            (uint64_t)own->pattern.weight * book->column_weight(rules, &own->pattern, columns[0], columns[1]);
}

static uint64_t *expected_counts(int n, const naive_list *solutions, size_t *units)
{
    nq_rules *rules = open_rules(n);
    *units = rules->units;
    owner *owners = zeroed((size_t)2 << n, sizeof *owners);
    uint64_t *counts = zeroed(*units, sizeof *counts);
    nq_rule_pattern patterns[NQ_RULE_PATTERNS];
    for (uint64_t unit = 0; unit < *units; unit++)
        for (int i = book->list(rules, unit, patterns); i--;)
            owners[2 * patterns[i].rows + (patterns[i].colour == NQ_LIGHT)] = (owner){patterns[i], unit};
    for (size_t i = 0; i < solutions->count; i++)
        for (int colour = 0; colour < 2; colour++)
            credit(rules, &solutions->items[i], colour, owners, counts);
    free(owners);
    close_rules(rules);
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
        bench b = open_route(problem, kernel, route);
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

static const nq_split_loops *real_loops;
static uint64_t repeats;

static bool list_repeatedly(const nq_quarter *quarter, unsigned columns, uint32_t footprint, uint32_t tag,
                            nq_placements *to)
{
    for (uint64_t i = 0; i < repeats; i++)
        if (!real_loops->list_placements(quarter, columns, footprint, tag, to))
            return false;
    return true;
}

/* A solution is a placement from each of four quarters. So if each is listed k times, it is counted k^4 times. */
static void check_repeats(const nq_kernel *real, int n, uint64_t times)
{
    repeats = times;
    real_loops = real->loops->split;
    nq_split_loops split = *real_loops;
    split.list_placements = list_repeatedly;
    nq_loops loops = {real->loops->search, &split};
    nq_kernel kernel = {.loops = &loops};
    naive_list solutions = naive_solve(n, n, NULL);
    size_t units;
    uint64_t *expected = expected_counts(n, &solutions, &units);
    for (nq_join_kind join = NQ_JOIN_DENSE; join <= NQ_JOIN_SPARSE; join++) {
        nq_split_tuning tuning = {.join = join};
        bench b = open_bench(split_problem(n), (nq_setup){.kernel = &kernel, .tuning = &tuning});
        for (uint64_t unit = 0; unit < units; unit++)
            CHECK(count_units(&b, &(nq_start){.unit = unit}, 1) == expected[unit] * times * times * times * times,
                  "split N=%d, join %d, %" PRIu64 " repeats, unit %" PRIu64, n, (int)join, times, unit);
        close_bench(&b);
    }
    free(expected);
    free(solutions.items);
}

void check_repeated_placements(const nq_kernel *kernel)
{
    check_repeats(kernel, 10, 8);  /* a lane's count in a row may or may not carry beyond the planes */
    check_repeats(kernel, 8, 31);  /* each one does, and byte cells fill up */
    check_repeats(kernel, 5, 257); /* each pair overflows a band's cell */
}

typedef struct {
    const nq_rules *rules;
    const nq_rule_pattern *pattern;
} ranking;

/* A solution weighs the lesser of this for its even and for its odd columns. */
static int weigh_columns(const void *context, nq_line_set columns)
{
    const ranking *r = context;
    const nq_rule_family *family = r->pattern->family;
    if (r->rules->board.n % 2 && columns.parity != family->parity)
        return 2;
    unsigned key = nq_rule_key(r->rules, family, columns.set, columns.parity),
             limit = nq_rule_key(r->rules, family, r->pattern->fixed, family->parity);
    return (key < limit) + (key <= limit);
}

uint64_t plain_unit_count(const nq_kernel *kernel, const nq_rules *rules, uint64_t unit)
{
    nq_error error;
    nq_board board = rules->board;
    nq_setup setup = {.kernel = kernel};
    nq_buffer memory = {0};
    nq_group_tables *tables = nq_buffer_zeroed(&memory, sizeof *tables);
    if (!tables)
        abort();
    nq_group_open(tables, &board, &setup);
    tables->weigh_columns = weigh_columns;
    for (int x = 0; x < NQ_SET_WEIGHTS; x++)
        for (int y = 0; y < NQ_SET_WEIGHTS; y++)
            tables->weight[x][y] = (uint8_t)NQ_MIN(x, y);
    uint64_t total = 0;
    nq_rule_pattern patterns[NQ_RULE_PATTERNS];
    for (int i = book->list(rules, unit, patterns); i--;) {
        const nq_rule_pattern *p = &patterns[i];
        nq_group_unit unit_rows = {
            .roles = {.many = p->colour, .rows = p->rows, .fixed_parity = p->colour == NQ_LIGHT}};
        nq_u128 count = 0;
        tables->context = &(ranking){rules, p};
        must(nq_group_build(tables, &unit_rows, 1, (nq_portion){0}, &error), &error);
        must(nq_group_count(tables, &unit_rows, &count, &error), &error);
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

static void note_coverage(coverage *seen, const nq_rules *rules, const nq_rule_family *family)
{
    int lines = nq_lines(rules->board.n, family->parity);
    seen->sizes |= 1U << family->members;
    for (const unsigned *set = family->fixed; set < family->fixed + family->members; set++) {
        seen->periodic |= *set == nq_rotated(*set, lines / 2, lines) && *set != nq_low_bits(lines);
        seen->mirrored |= *set == nq_mirrored(*set);
        seen->tied |= set > family->fixed && nq_rule_key(rules, family, set[-1], family->parity) ==
                                                 nq_rule_key(rules, family, *set, family->parity);
    }
}

static void check_families_of(const nq_kernel *kernel, int n, int least_members, uint64_t *seed, coverage *seen)
{
    nq_rules *rules = open_rules(n);
    for (const nq_rule_family *family = rules->families; family < rules->families + rules->family_count; family++) {
        if (family->members < least_members)
            continue;
        uint64_t unit = family->first_unit + naive_random(seed, (unsigned)family->units);
        uint64_t expected = plain_unit_count(kernel, rules, unit);
        if (expected)
            note_coverage(seen, rules, family);
        for (int members = expected ? 1 : family->members; members <= family->members; members++) {
            nq_split_tuning tuning = {.tree_members = members, .longest_list = naive_random(seed, 2) ? 0 : 700};
            bench b = open_bench(split_problem(n), (nq_setup){.kernel = kernel, .tuning = &tuning});
            CHECK(count_units(&b, &(nq_start){.unit = unit}, 1) == expected,
                  "N=%d, unit %" PRIu64 " with %d members to a tree", n, unit, members);
            close_bench(&b);
        }
    }
    close_rules(rules);
}

void check_families(const nq_kernel *kernel, uint64_t seed)
{
    coverage seen = {0};
    for (int n = 15; n <= 18; n++)
        check_families_of(kernel, n, 1, &seed, &seen);
    check_families_of(kernel, 20, NQ_RULE_MEMBERS, &seed, &seen);
    CHECK(seen.sizes == (2U << NQ_RULE_MEMBERS) - 2 && seen.periodic && seen.mirrored && seen.tied,
          "the families cover only the sizes %x, periodic %d, mirrored %d, tied %d", seen.sizes, seen.periodic,
          seen.mirrored, seen.tied);
}
