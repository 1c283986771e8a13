#include "kernels/plain_split.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/harness.h"
#include "naive.h"

enum { BOARDS = 80, LARGEST_N = 12, WINDOW = 70 };

static const nq_choices PLAIN = {.method = NQ_METHOD_SPLIT, .depth = NQ_DEPTH_AUTO, .no_symmetry = true};

/* By docs/units.md: each row has an allowed cell of its colour, and the even dark rows outnumber the odd ones by N
 * modulo 2. */
static bool is_unit(const nq_board *board, uint32_t dark_rows)
{
    int even_minus_odd = 0;
    for (int row = 0; row < board->n; row++) {
        bool dark = dark_rows >> row & 1, has_cell = false;
        for (int column = 0; column < board->n; column++)
            has_cell |= board->allowed[row] >> column & 1 && dark == ((row + column) % 2 == 0);
        if (!has_cell)
            return false;
        even_minus_odd += !dark ? 0 : row % 2 ? -1 : 1;
    }
    return even_minus_odd == board->n % 2;
}

/* Writes each unit's number of solutions, and returns how many units there are. */
static size_t expected_counts(const nq_board *board, const naive_list *solutions, uint64_t counts[1 << LARGEST_N])
{
    memset(counts, 0, sizeof *counts << LARGEST_N);
    for (size_t i = 0; i < solutions->count; i++) {
        uint32_t dark_rows = 0;
        for (int row = 0; row < board->n; row++)
            dark_rows |= (uint32_t)((row + solutions->items[i].column[row]) % 2 == 0) << row;
        counts[dark_rows]++;
    }
    size_t units = 0;
    for (uint32_t dark_rows = 0; dark_rows < 1U << board->n; dark_rows++)
        if (is_unit(board, dark_rows))
            counts[units++] = counts[dark_rows];
    return units;
}

static uint64_t count_in_portions(const bench *b, uint64_t unit, uint32_t portions)
{
    uint64_t sum = 0;
    for (uint32_t index = 0; index < portions; index++)
        sum += count_units(b, &(nq_start){.unit = unit, .portion = {index, portions}}, 1);
    return sum;
}

/* Counts all units in one go, and a random window of them again in steps of random lengths. A step of one unit may be
 * cut into portions. */
static void check_units(const bench *b, const uint64_t *expected, uint64_t total, uint64_t *seed, const char *name)
{
    uint64_t units = b->plan.units, longest = naive_random(seed, 2) ? 2 : 40;
    CHECK(count_units(b, &(nq_start){0}, units) == total, "plain split, all units of %s", name);
    uint64_t first = units > WINDOW ? naive_random(seed, (unsigned)units - WINDOW + 1) : 0;
    for (uint64_t unit = first, end = NQ_MIN(first + WINDOW, units), length; unit < end; unit += length) {
        length = 1 + naive_random(seed, (unsigned)NQ_MIN(longest, end - unit));
        uint64_t sum = 0;
        for (uint64_t i = 0; i < length; i++)
            sum += expected[unit + i];
        uint64_t count = length == 1 ? count_in_portions(b, unit, 1 + naive_random(seed, 6))
                                     : count_units(b, &(nq_start){.unit = unit}, length);
        CHECK(count == sum, "plain split, %" PRIu64 " units from %" PRIu64 " of %s", length, unit, name);
    }
}

static void check_board(const nq_kernel *kernel, int n, const char *cells, uint64_t *seed)
{
    static uint64_t expected[1 << LARGEST_N];
    const char *name = cells ? cells : "an empty board";
    nq_problem problem = problem_of(n, cells, PLAIN);
    naive_list solutions = naive_solve(n, n, cells);
    size_t units = expected_counts(&problem.board, &solutions, expected);
    for (int route = 0; route < SPLIT_ROUTES; route++) {
        bench b = open_route(problem, kernel, route);
        CHECK(b.plan.units == units, "plain split, %" PRIu64 " units and not %zu for %s", b.plan.units, units, name);
        if (b.plan.units == units)
            check_units(&b, expected, solutions.count, seed, name);
        close_bench(&b);
    }
    nq_error error;
    nq_u128 by_rows;
    problem = problem_of(n, cells, (nq_choices){.method = NQ_METHOD_PREFIX, .depth = NQ_DEPTH_AUTO});
    must(nq_solve(&problem, &(nq_setup){.kernel = kernel}, 1, &by_rows, &error), &error);
    CHECK(by_rows == solutions.count, "prefix, %s", name);
    free(solutions.items);
}

static const naive_list *solutions_of_empty(int n)
{
    static naive_list known[LARGEST_N + 1];
    if (!known[n].items)
        known[n] = naive_solve(n, n, NULL);
    return &known[n];
}

/* Most random boards have no solution, which tests little. So every other board keeps one: some of its queens are
 * placed, and other cells are forbidden, singly or a row's whole colour. */
static void make_board(uint64_t *seed, int n, bool solvable, char *cells)
{
    naive_random_board(seed, n, cells);
    if (!solvable)
        return;
    const naive_list *all = solutions_of_empty(n);
    const uint8_t *kept = all->items[naive_random(seed, (unsigned)all->count)].column;
    unsigned placed_in_12 = naive_random(seed, 5), coloured_in_12 = 4 * naive_random(seed, 4);
    for (int row = 0; row < n; row++) {
        bool one_colour = naive_random(seed, 12) < coloured_in_12;
        for (int column = 0; column < n; column++) {
            char *cell = &cells[row * n + column];
            if (column == kept[row])
                *cell = naive_random(seed, 12) < placed_in_12 ? 'Q' : '.';
            else if (*cell == 'Q' || (one_colour && (column + kept[row]) % 2))
                *cell = 'x';
        }
    }
}

void check_plain_split(const nq_kernel *kernel, uint64_t seed)
{
    for (int n = 0; n <= LARGEST_N; n++)
        check_board(kernel, n, NULL, &seed);
    for (int i = 0; i < BOARDS; i++) {
        char cells[LARGEST_N * LARGEST_N + 1];
        int n = i % 2 ? 6 + (int)naive_random(&seed, 6) : 1 + (int)naive_random(&seed, LARGEST_N);
        make_board(&seed, n, i % 2, cells);
        check_board(kernel, n, cells, &seed);
    }
}
