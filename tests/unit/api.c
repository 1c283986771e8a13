#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "naive.h"
#include "nqueens.h"
#include "unit/check.h"

typedef struct {
    naive_list list;
    size_t limit;
} collector;

static bool collect(const uint8_t *columns, int n, void *context)
{
    collector *c = context;
    naive_append(&c->list, columns, n);
    return c->list.count != c->limit;
}

static uint64_t count(nq_query query)
{
    nq_total total = {0};
    CU_ASSERT_EQUAL(nq_count(&query, &total, NULL), NQ_OK);
    CU_ASSERT_EQUAL(total.high, 0);
    return total.low;
}

static void expect_list(nq_query query, size_t limit, const naive_list *expected)
{
    collector got = {.limit = limit};
    CU_ASSERT_EQUAL(nq_list(&query, collect, &got, NULL), NQ_OK);
    CU_ASSERT(
        got.list.count == expected->count &&
        (!expected->count || !memcmp(got.list.items, expected->items, expected->count * sizeof *expected->items)));
    free(got.list.items);
}

TEST(small_boards_by_either_method_and_any_threads)
{
    const uint64_t totals[] = {1, 1, 0, 0, 2, 10, 4, 40, 92};
    for (int n = 0; n <= 8; n++)
        for (nq_method method = NQ_METHOD_AUTO; method <= NQ_METHOD_SPLIT; method++) {
            CU_ASSERT_EQUAL(count((nq_query){.n = n, .method = method, .threads = n % 4}), totals[n]);
            CU_ASSERT_EQUAL(count((nq_query){.n = n, .method = method, .threads = 2, .no_symmetry = true}), totals[n]);
        }
    CU_ASSERT_EQUAL(count((nq_query){.n = 15, .threads = 3}), 2279184);
}

TEST(unique_gives_the_least_of_each_class)
{
    for (int n = 0; n <= 12; n++) {
        naive_list all = naive_solve(n, n, NULL), least = {0};
        for (size_t i = 0; i < all.count; i++)
            if (naive_is_least(&all.items[i], n))
                naive_append(&least, all.items[i].column, n);
        CU_ASSERT_EQUAL(count((nq_query){.n = n, .unique = true}), least.count);
        for (int threads = 0; threads < 7; threads += 3) {
            expect_list((nq_query){.n = n, .unique = true, .threads = threads}, 0, &least);
            expect_list((nq_query){.n = n, .threads = threads}, 0, &all);
        }
        free(all.items);
        free(least.items);
    }
}

TEST(dark_rows_select_the_same_solutions_as_the_naive_solver)
{
    enum { N = 9 };
    naive_list all = naive_solve(N, N, NULL);
    for (unsigned set = 1; set < 1U << N; set += 3) {
        naive_list chosen = {0};
        int rows[N];
        nq_query query = {.n = N, .dark_rows = rows};
        for (int row = N; row--;) /* any order will do */
            if (set >> row & 1)
                rows[query.dark_row_count++] = row;
        for (size_t i = 0; i < all.count; i++) {
            unsigned dark = 0;
            for (int row = 0; row < N; row++)
                dark |= (unsigned)((row + all.items[i].column[row]) % 2 == 0) << row;
            if (dark == set)
                naive_append(&chosen, all.items[i].column, N);
        }
        expect_list(query, 0, &chosen);
        for (query.method = NQ_METHOD_AUTO; query.method <= NQ_METHOD_SPLIT; query.method++)
            CU_ASSERT_EQUAL(count(query), chosen.count);
        free(chosen.items);
    }
    free(all.items);
}

TEST(a_visitor_can_stop_early)
{
    naive_list first = naive_solve(8, 8, NULL);
    for (first.count = 1; first.count <= 92; first.count += 13)
        expect_list((nq_query){.n = 8}, first.count, &first);
    free(first.items);
}

/* The naive solver would never end on these, so the board is a known solution with some rows emptied. */
TEST(a_few_free_rows_are_quick_wherever_they_are)
{
    enum { N = 32 };
    collector known = {.limit = 1};
    const int start[] = {1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 2, 0};
    REQUIRE(nq_list(&(nq_query){.n = N, .prefix = start, .prefix_length = 18}, collect, &known, NULL) == NQ_OK &&
            known.list.count);
    uint64_t seed = 32;
    for (int round = 0; round < 40; round++) {
        char cells[N * N + 1] = {0};
        memset(cells, '.', sizeof cells - 1);
        for (size_t row = 0; row < N; row++)
            if (round ? naive_random(&seed, 3) > 0 : row >= 12)
                cells[row * N + known.list.items[0].column[row]] = 'Q';
        collector got = {0};
        CU_ASSERT_EQUAL(nq_list(&(nq_query){.n = N, .board = cells}, collect, &got, NULL), NQ_OK);
        CU_ASSERT_EQUAL(count((nq_query){.n = N, .board = cells}), got.list.count);
        size_t found = 0;
        for (size_t i = 0; i < got.list.count; i++)
            found += !memcmp(&got.list.items[i], known.list.items, N);
        CU_ASSERT_EQUAL(found, 1);
        free(got.list.items);
    }
    free(known.list.items);
}

typedef struct {
    pthread_t caller;
    double cancel_at, done;
    int calls;
} watch_log;

static bool watch(double done, void *context)
{
    watch_log *log = context;
    CU_ASSERT(pthread_equal(pthread_self(), log->caller));
    CU_ASSERT(log->calls++ ? done >= log->done && log->done < 1 : done == 0);
    log->done = done;
    return done < log->cancel_at;
}

TEST(a_watcher_sees_a_count_through_or_cancels_it)
{
    const struct {
        nq_query query;
        double cancel_at;
        uint64_t total; /* 7 stays if it is cancelled */
    } cases[] = {{{.n = 13, .threads = 2, .unique = true}, 2, 9233},
                 {{.n = 2}, 2, 0},
                 {{.n = 8}, 0, 7},
                 {{.n = 22, .threads = 3}, 1e-9, 7},
                 {{.n = 20, .method = NQ_METHOD_PREFIX}, 1e-9, 7}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        watch_log log = {pthread_self(), cases[i].cancel_at, 0, 0};
        nq_query query = cases[i].query;
        query.watcher = watch;
        query.watcher_context = &log;
        nq_total total = {0, 7};
        nq_error error = {""};
        bool cancelled = log.cancel_at < 1;
        CU_ASSERT_EQUAL(nq_count(&query, &total, &error), cancelled ? NQ_STOPPED : NQ_OK);
        CU_ASSERT(total.low == cases[i].total &&
                  (cancelled ? log.done < 1 && strstr(error.message, "cancelled") : log.done == 1));
    }
}

TEST(bad_queries_name_their_fault)
{
    const struct {
        nq_query query;
        const char *words;
    } cases[] = {{{.n = -1}, "0..32"},
                 {{.n = 33}, "not 33"},
                 {{.n = 2, .board = "..."}, "3 cells"},
                 {{.n = 2, .board = "..?."}, "row 1, column 0"},
                 {{.n = 4, .prefix = (int[]){4}, .prefix_length = 1}, "column 4"},
                 {{.n = 4, .prefix_length = 1}, "no columns"},
                 {{.n = 4, .prefix = (int[]){1}, .prefix_length = 1, .unique = true}, "need not fit"},
                 {{.n = 4, .dark_rows = (int[]){0, 1}, .dark_row_count = 2, .unique = true}, "need not fit"},
                 {{.n = 4, .dark_rows = (int[]){0, 4}, .dark_row_count = 2}, "dark row 4 is not on"},
                 {{.n = 4, .dark_rows = (int[]){-1}, .dark_row_count = 1}, "dark row -1 is not on"},
                 {{.n = 4, .dark_rows = (int[]){1, 1}, .dark_row_count = 2}, "given twice"},
                 {{.n = 4, .dark_rows = (int[]){1}, .dark_row_count = -1}, "below 0"},
                 {{.n = 4, .dark_row_count = 1}, "no numbers"},
                 {{.n = 4, .kernel = "sse"}, "unknown kernel"},
                 {{.n = 4, .threads = -2}, "-2"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        nq_error error = {{0}};
        CU_ASSERT_EQUAL(nq_count(&cases[i].query, &(nq_total){0}, &error), NQ_ERR_INPUT);
        CU_ASSERT_PTR_NOT_NULL(strstr(error.message, cases[i].words));
        error = (nq_error){{0}};
        CU_ASSERT_EQUAL(nq_list(&cases[i].query, collect, NULL, &error), NQ_ERR_INPUT);
        CU_ASSERT_PTR_NOT_NULL(strstr(error.message, cases[i].words));
    }
}

TEST(totals_print_beyond_64_bits)
{
    char text[NQ_TOTAL_CHARS];
    CU_ASSERT_STRING_EQUAL(nq_total_format((nq_total){0, 0}, text), "0");
    CU_ASSERT_STRING_EQUAL(nq_total_format((nq_total){1, 10452175870118606712U}, text), "28898919943828158328");
    CU_ASSERT_STRING_EQUAL(nq_total_format((nq_total){UINT64_MAX, UINT64_MAX}, text),
                           "340282366920938463463374607431768211455");
}
