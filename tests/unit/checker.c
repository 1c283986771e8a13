#include "boards/completeness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "naive.h"
#include "unit/check.h"

static bool attack_each_other(int a, int b, int n)
{
    return a / n == b / n || a % n == b % n || abs(a / n - b / n) == abs(a % n - b % n);
}

TEST(the_first_attack_is_that_of_a_search_over_all_pairs)
{
    for (uint64_t round = 0, seed = 14; round < 3000; round++) {
        int n = 1 + (int)naive_random(&seed, 40), cells[6], count = 0, victim = -1, attacker = -1;
        nq_queen queens[6], pair[2];
        for (int cell = 0; count < 6 && (cell += (int)naive_random(&seed, n * n / 3 + 1)) < n * n; cell++) {
            queens[count] = (nq_queen){.row = cell / n, .column = cell % n};
            for (int i = 0; victim < 0 && i < count; i++)
                if (attack_each_other(cells[i], cell, n)) {
                    attacker = cells[i];
                    victim = cell;
                }
            cells[count++] = cell;
        }
        bool found = nq_diagram_find_attack(&(nq_diagram){n, queens, .queen_count = count}, (uint32_t[200]){0}, pair);
        CU_ASSERT_EQUAL(found, victim >= 0);
        CU_ASSERT(!found ||
                  (pair[0].row * n + pair[0].column == attacker && pair[1].row * n + pair[1].column == victim));
    }
}

/* Every other line has a board. */
static nq_status check_all(nq_checker *checker, const naive_list *list, nq_error *err)
{
    nq_queen queens[NQ_MAX_N];
    nq_diagram board = {checker->query.n, queens, .queen_count = checker->query.n, .notation = NQ_COLUMNS};
    for (size_t i = 0; i < list->count; i++) {
        board.line = 2 * i + 1;
        for (int row = 0; row < board.n; row++)
            queens[row] = (nq_queen){row, list->items[i].column[row], board.line};
        NQ_TRY(nq_checker_add(checker, &board, err));
    }
    return nq_checker_find_repeat(checker, err);
}

static void shuffle(naive_list *list, uint64_t *seed)
{
    for (size_t i = list->count; i > 1; i--) {
        size_t other = naive_random(seed, (unsigned)i);
        naive_placement moved = list->items[other];
        list->items[other] = list->items[i - 1];
        list->items[i - 1] = moved;
    }
}

TEST(a_list_in_any_order_is_complete_or_names_what_it_lacks)
{
    for (uint64_t round = 0, seed = 92; round < 60; round++) {
        int n = 4 + (int)(round % 6);
        naive_list list = naive_solve(n, n, NULL);
        size_t total = list.count;
        shuffle(&list, &seed);
        list.count -= round / 6 % 2;
        nq_checker checker = {.name = "f", .query.n = n};
        nq_completeness found = {0};
        CU_ASSERT(check_all(&checker, &list, NULL) == NQ_OK && nq_completeness_of(&checker, &found, NULL) == NQ_OK);
        CU_ASSERT(found.has_total && found.total == total && found.has_missing == (list.count < total));
        CU_ASSERT(!found.has_missing || !memcmp(found.first_missing, list.items[total - 1].column, n));
        nq_checker_free(&checker);
        free(list.items);
    }
}

TEST(the_first_repeat_is_named_with_both_of_its_lines)
{
    for (uint64_t round = 0, seed = 352; round < 100; round++) {
        naive_list list = naive_solve(8, 8, NULL);
        if (round % 2)
            shuffle(&list, &seed);
        size_t copy = 1 + naive_random(&seed, 90), original = naive_random(&seed, (unsigned)copy);
        list.items[copy] = list.items[original];
        list.items[91] = list.items[0];
        char expected[96];
        snprintf(expected, sizeof expected, "f, line %zu: board %zu repeats board %zu of line %zu", 2 * copy + 1,
                 copy + 1, original + 1, 2 * original + 1);
        nq_checker checker = {.name = "f", .query.n = 8};
        nq_error error = {""};
        CU_ASSERT_EQUAL(check_all(&checker, &list, &error), NQ_ERR_CHECK);
        CU_ASSERT_STRING_EQUAL(error.message, expected);
        nq_checker_free(&checker);
        free(list.items);
    }
}

TEST(any_image_stands_for_its_class)
{
    naive_list all = naive_solve(9, 9, NULL);
    size_t classes = 0, repeats = 0;
    for (size_t i = 0; i < all.count; i++) {
        classes += naive_is_least(&all.items[i], 9);
        nq_checker checker = {.name = "f", .query = {.n = 9, .unique = true}};
        naive_list two = {.items = (naive_placement[]){all.items[0], all.items[i]}, .count = 2};
        repeats += check_all(&checker, &two, NULL) == NQ_ERR_CHECK;
        nq_checker_free(&checker);
    }
    nq_completeness found;
    CU_ASSERT_EQUAL(repeats, 8); /* the first solution has no symmetry */
    CU_ASSERT(nq_completeness_of(&(nq_checker){.query = {.n = 9, .unique = true}}, &found, NULL) == NQ_OK &&
              found.total == classes);
    free(all.items);
}

TEST(a_list_fits_a_board_exactly_if_the_naive_solver_has_all_of_it)
{
    for (uint64_t round = 0, seed = 79; round < 200; round++) {
        int n = 4 + (int)(round % 5);
        char cells[NQ_MAX_N * NQ_MAX_N + 1];
        naive_random_board(&seed, n, cells);
        naive_list all = naive_solve(n, n, NULL), fitting = naive_solve(n, n, cells);
        size_t fits = 0, total = fitting.count;
        for (size_t i = 0; i < all.count; i++) {
            nq_checker checker = {.name = "f", .query = {.n = n, .board = cells}};
            fits += check_all(&checker, &(naive_list){.items = &all.items[i], .count = 1}, NULL) == NQ_OK;
            nq_checker_free(&checker);
        }
        CU_ASSERT_EQUAL(fits, total);
        shuffle(&fitting, &seed);
        fitting.count -= total && round % 2;
        nq_checker checker = {.name = "f", .query = {.n = n, .board = cells}};
        nq_completeness found = {0};
        CU_ASSERT(check_all(&checker, &fitting, NULL) == NQ_OK && nq_completeness_of(&checker, &found, NULL) == NQ_OK);
        CU_ASSERT(found.has_total && found.total == total && found.is_complete == (fitting.count == total));
        CU_ASSERT(found.is_complete || !memcmp(found.first_missing, fitting.items[total - 1].column, n));
        nq_checker_free(&checker);
        free(all.items);
        free(fitting.items);
    }
}
