/* The plain split on boards that are too large for the naive solver. kernels-agree has the small ones. */
#include <string.h>

#include "core/join/tuning.h"
#include "core/kernels/dispatch.h"
#include "core/plain/row_sets.h"
#include "core/solve.h"
#include "core/team.h"
#include "naive.h"
#include "unit/check.h"

static nq_problem problem_of(const nq_board *board, nq_method method)
{
    nq_problem problem = {0};
    CU_ASSERT_EQUAL(nq_problem_define(&problem, board, (nq_choices){.method = method, .depth = NQ_DEPTH_AUTO}, NULL),
                    NQ_OK);
    return problem;
}

static nq_u128 count(const nq_board *board, nq_method method, nq_setup setup, int threads)
{
    nq_problem problem = problem_of(board, method);
    nq_u128 total = 0;
    CU_ASSERT_EQUAL(nq_solve(&problem, &setup, threads, &total, NULL), NQ_OK);
    return total;
}

static int attacking_pairs(const uint8_t *columns, int n)
{
    int pairs = 0;
    for (int a = 0; a < n; a++)
        for (int b = a + 1; b < n; b++)
            pairs += columns[a] - columns[b] == b - a || columns[b] - columns[a] == b - a;
    return pairs;
}

static void swap(uint8_t *columns, unsigned a, unsigned b)
{
    uint8_t first = columns[a];
    columns[a] = columns[b];
    columns[b] = first;
}

/* Swaps the columns of two rows until no queens attack, undoing most swaps that make it worse. */
static naive_placement random_solution(int n, uint64_t *seed)
{
    naive_placement solution = {{0}};
    for (int row = 0; row < n; row++)
        solution.column[row] = (uint8_t)row;
    for (int pairs = attacking_pairs(solution.column, n); pairs;) {
        unsigned a = naive_random(seed, n), b = naive_random(seed, n);
        swap(solution.column, a, b);
        int now = attacking_pairs(solution.column, n);
        if (now <= pairs || !naive_random(seed, 2000))
            pairs = now;
        else
            swap(solution.column, a, b);
    }
    return solution;
}

/* A board that a random solution fits: all but `free_rows` of its queens are placed, and a twentieth of the other cells
 * are forbidden. With `dark_rows`, each row keeps only its queen's colour. */
static nq_board random_board(int n, int free_rows, bool dark_rows, uint64_t *seed)
{
    naive_placement solution = random_solution(n, seed);
    nq_board board = nq_board_empty(n);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++)
            if (column != solution.column[row] &&
                (!naive_random(seed, 20) || (dark_rows && (column + solution.column[row]) % 2)))
                board.allowed[row] &= ~(1U << column);
    while (nq_popcount(board.placed) < n - free_rows) {
        int row = (int)naive_random(seed, n);
        nq_board_place(&board, row, solution.column[row]);
    }
    nq_board_settle(&board);
    return board;
}

/* The first kind of board has thousands of units with small quarters, and the second one unit with large ones. */
TEST(both_methods_agree_on_completions_of_large_boards)
{
    static const nq_split_tuning joins[] = {
        {.join = NQ_JOIN_DENSE}, {.join = NQ_JOIN_PLANES}, {.join = NQ_JOIN_SPARSE}};
    const nq_kernel *kernels[NQ_MAX_KERNELS];
    int kernel_count = nq_kernels_usable(kernels);
    uint64_t seed = 2630;
    for (int n = 26; n <= 30; n++)
        for (int dark_rows = 0; dark_rows < 2; dark_rows++) {
            nq_board board = random_board(n, dark_rows ? 23 : 15, dark_rows, &seed);
            nq_u128 by_rows = count(&board, NQ_METHOD_PREFIX, (nq_setup){.kernel = kernels[0]}, 1);
            CU_ASSERT(by_rows > 0);
            CU_ASSERT(count(&board, NQ_METHOD_SPLIT, (nq_setup){.kernel = kernels[0]}, 3) == by_rows);
            for (int i = 0; i < 3 * kernel_count; i++)
                if (dark_rows || i == n % (3 * kernel_count))
                    CU_ASSERT(count(&board, NQ_METHOD_SPLIT,
                                    (nq_setup){.kernel = kernels[i / 3], .tuning = &joins[i % 3]}, 1) == by_rows);
        }
}

static nq_board board_of(nq_query query)
{
    nq_board board = {0};
    CU_ASSERT_EQUAL(nq_board_from_query(&query, &board, NULL), NQ_OK);
    return board;
}

static nq_method auto_method(nq_board board)
{
    return problem_of(&board, NQ_METHOD_AUTO).method;
}

static const int DARK_ROWS_OF_24[] = {6, 7, 9, 10, 12, 13, 14, 15, 16, 18, 19, 20, 21, 23};
static const nq_query ONE_UNIT = {.n = 24, .dark_rows = DARK_ROWS_OF_24, .dark_row_count = NQ_LENGTH(DARK_ROWS_OF_24)};

TEST(auto_takes_the_split_for_open_boards_and_the_search_for_full_ones)
{
    for (int n = 1; n <= NQ_MAX_N; n++) {
        nq_method method = auto_method(board_of((nq_query){.n = n, .prefix = (int[]){n / 3}, .prefix_length = 1}));
        CU_ASSERT(n > 15 || method == NQ_METHOD_PREFIX);
        CU_ASSERT(n < 18 || method == NQ_METHOD_SPLIT);
    }
    CU_ASSERT_EQUAL(auto_method(board_of(ONE_UNIT)), NQ_METHOD_SPLIT);
    uint64_t seed = 17;
    for (int n = 22; n <= NQ_MAX_N; n += 2) {
        CU_ASSERT_EQUAL(auto_method(random_board(n, 15, false, &seed)), NQ_METHOD_PREFIX);
        CU_ASSERT_EQUAL(auto_method(random_board(n, n - 2, false, &seed)), NQ_METHOD_SPLIT);
    }
}

TEST(a_board_of_one_long_unit_is_cut_for_all_threads)
{
    nq_board board = board_of(ONE_UNIT);
    nq_problem problem = problem_of(&board, NQ_METHOD_SPLIT);
    nq_plan plan;
    REQUIRE(nq_plan_create(&plan, &problem, NULL, NULL) == NQ_OK);
    CU_ASSERT_EQUAL(plan.units, 1);
    CU_ASSERT_EQUAL(nq_plan_portions(&plan, 1, 1), 1);
    CU_ASSERT_EQUAL(nq_plan_portions(&plan, 1, 4), 4);
    CU_ASSERT_EQUAL(nq_plan_portions(&plan, 3, 4), 3);
    CU_ASSERT_EQUAL(nq_plan_portions(&plan, 8, 4), 1);
    nq_plan_free(&plan);
    nq_query query = ONE_UNIT;
    nq_total total = {0};
    query.threads = 4;
    CU_ASSERT(nq_count(&query, &total, NULL) == NQ_OK && total.low == 1515701); /* from data/dark_rows.tsv */
}

TEST(placed_queens_cost_no_memory)
{
    uint64_t seed = 30;
    nq_board board = random_board(30, 16, false, &seed);
    nq_problem problem = problem_of(&board, NQ_METHOD_SPLIT);
    CU_ASSERT(nq_needs_of(&problem).thread_bytes < 8 << 20);
}

TEST(the_largest_board_numbers_its_row_sets_in_ascending_order)
{
    nq_board board = nq_board_empty(NQ_MAX_N);
    nq_row_sets sets;
    nq_row_sets_init(&sets, &board);
    REQUIRE(sets.count == 601080390); /* 32 choose 16 */
    CU_ASSERT_EQUAL(nq_row_sets_at(&sets, 0), 0);
    CU_ASSERT_EQUAL(nq_row_sets_at(&sets, sets.count - 1), UINT32_MAX);
    for (uint64_t round = 0, seed = 32; round < 1000; round++) {
        uint64_t unit = nq_random(&seed, sets.count - 1);
        uint32_t next = nq_row_sets_at(&sets, unit) + 1;
        while (nq_popcount(next & 0x55555555) != nq_popcount(next & 0xaaaaaaaa))
            next++;
        CU_ASSERT_EQUAL(nq_row_sets_at(&sets, unit + 1), next);
    }
}
