/* The batches of nq_listing_next, on any number of threads. */
#include <stdlib.h>
#include <string.h>

#include "naive.h"
#include "nqueens.h"
#include "unit/check.h"

/* The first solutions, at least so many if there are. It checks what every batch promises. */
static naive_list fetch(nq_query query, size_t least)
{
    naive_list list = {0};
    nq_listing *listing = NULL;
    nq_batch batch = {0};
    CU_ASSERT_EQUAL(nq_listing_open(&query, &listing, NULL), NQ_OK);
    while (!batch.is_last && list.count < least) {
        double done_before = batch.done;
        if (nq_listing_next(listing, &batch, NULL) != NQ_OK) {
            CU_FAIL("nq_listing_next failed");
            break;
        }
        CU_ASSERT(batch.done >= done_before && (batch.done == 1) == batch.is_last);
        for (size_t i = 0; i < batch.count; i++)
            naive_append(&list, batch.columns + i * query.n, query.n);
    }
    if (batch.is_last)
        CU_ASSERT(nq_listing_next(listing, &batch, NULL) == NQ_OK && batch.is_last && !batch.count);
    nq_listing_close(listing);
    return list;
}

static bool begin_alike(const naive_list *a, const naive_list *b, size_t count)
{
    return a->count >= count && b->count >= count && (!count || !memcmp(a->items, b->items, count * sizeof *a->items));
}

/* Leaves the row only these two cells. */
static void allow_two(char *cells, size_t n, size_t row, size_t first, size_t second)
{
    memset(cells + row * n, 'x', n);
    cells[row * n + first] = cells[row * n + second] = '.';
}

/* Boards with more free rows than one batch takes, so that the ring goes round. */
TEST(random_boards_give_the_naive_list_on_any_threads)
{
    enum { N = 13 };
    uint64_t seed = 13;
    size_t solutions = 0;
    for (int round = 0; round < 12; round++) {
        char cells[N * N + 1] = {0};
        for (int cell = 0; cell < N * N; cell++)
            cells[cell] = naive_random(&seed, 10) < 3 ? 'x' : '.';
        if (round % 2)
            cells[naive_random(&seed, N * N)] = 'Q';
        naive_list expected = naive_solve(N, N, cells);
        naive_list got = fetch((nq_query){.n = N, .board = cells, .threads = 1 + round % 5}, SIZE_MAX);
        CU_ASSERT(got.count == expected.count && begin_alike(&got, &expected, got.count));
        solutions += got.count;
        free(expected.items);
        free(got.items);
    }
    CU_ASSERT(solutions > 1000);
}

TEST(a_listing_can_be_closed_at_any_point)
{
    naive_list first = fetch((nq_query){.n = 17}, 20000);
    for (size_t least = 0; least < 20000; least = 5 * least + 1) {
        naive_list got = fetch((nq_query){.n = 17, .threads = 4}, least);
        CU_ASSERT(begin_alike(&got, &first, least));
        free(got.items);
    }
    free(first.items);
}

/* The cells of two rows all attack each other, which the search finds out again below each of 10^15 placements. */
TEST(a_search_without_end_still_gives_batches)
{
    enum { N = 32 };
    char cells[N * N + 1] = {0};
    memset(cells, '.', sizeof cells - 1);
    allow_two(cells, N, 14, 0, 1);
    allow_two(cells, N, 15, 0, 1);
    nq_listing *listing;
    REQUIRE(nq_listing_open(&(nq_query){.n = N, .board = cells, .threads = 2}, &listing, NULL) == NQ_OK);
    for (int i = 0; i < 50; i++) {
        nq_batch batch;
        CU_ASSERT(nq_listing_next(listing, &batch, NULL) == NQ_OK && !batch.count && !batch.is_last);
    }
    nq_listing_close(listing);
}

/* A first queen in column 3 attacks both cells of row 6, so the walk gives up many times before it finds a prefix. */
TEST(the_walk_goes_on_where_it_gave_up)
{
    enum { N = 20, SOLUTIONS = 2000 };
    char cells[N * N + 1] = {0};
    memset(cells, '.', sizeof cells - 1);
    allow_two(cells, N, 0, 3, 12);
    allow_two(cells, N, 6, 3, 9);
    naive_list got = fetch((nq_query){.n = N, .board = cells, .threads = 3}, SOLUTIONS);
    naive_list expected =
        fetch((nq_query){.n = N, .board = cells, .prefix = (int[]){12}, .prefix_length = 1}, SOLUTIONS);
    CU_ASSERT(begin_alike(&got, &expected, SOLUTIONS));
    free(got.items);
    free(expected.items);
}
