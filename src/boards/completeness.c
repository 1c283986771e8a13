#include "boards/completeness.h"

#include <string.h>

#include "core/problem.h"
#include "core/published.h"

/* Up to here, the search for the first missing solution takes about as long as it took to read those before it. */
enum { LARGEST_N_TO_SEARCH = 20 };

/* A search through so many partial boards is counted in a second or two. */
static const double MOST_BOARDS_TO_COUNT = 2e9;

/* Walks the sorted list beside the solutions, until one of those is not in it. */
typedef struct {
    const nq_solution_set *list;
    size_t matched;
    nq_completeness *completeness;
} walk;

static bool match(const uint8_t *columns, int n, void *context)
{
    walk *w = context;
    int wide[NQ_MAX_N] = {0};
    for (int row = 0; row < n; row++)
        wide[row] = columns[row];
    if (nq_solution_set_has_at(w->list, w->matched++, wide))
        return true;
    memcpy(w->completeness->first_missing, columns, n);
    w->completeness->has_missing = true;
    return false;
}

static nq_status find_missing(const nq_checker *c, nq_completeness *list, nq_error *err)
{
    return nq_list(&c->query, match, &(walk){&c->solutions, 0, list}, err);
}

/* No total is published, so only the search can tell. */
static nq_status compare_with_search(const nq_checker *c, nq_completeness *list, nq_error *err)
{
    enum { DESCENTS = 2000 };
    NQ_TRY(find_missing(c, list, err));
    list->is_complete = list->has_total = !list->has_missing;
    list->total = c->solutions.count;
    nq_board board;
    NQ_TRY(nq_board_from_query(&c->query, &board, err));
    double partial_boards;
    nq_board_estimate(&board, board.n, DESCENTS, &partial_boards);
    if (list->is_complete || partial_boards > MOST_BOARDS_TO_COUNT)
        return NQ_OK;
    nq_total total;
    NQ_TRY(nq_count(&c->query, &total, err));
    list->total = (nq_u128)total.high << 64 | total.low;
    list->has_total = true;
    return NQ_OK;
}

nq_status nq_completeness_of(const nq_checker *c, nq_completeness *list, nq_error *err)
{
    *list = (nq_completeness){0};
    if (nq_query_restricts(&c->query))
        return compare_with_search(c, list, err);
    int n = c->query.n;
    const char *published = n <= NQ_MAX_N ? nq_published_total(n) : NULL;
    list->has_total = published && nq_parse_decimal(published, strlen(published), &list->total) &&
                      nq_published_compare(n, list->total) == NQ_MATCHES_OEIS;
    if (list->has_total && c->query.unique)
        NQ_TRY(nq_count_classes(n, list->total, nq_published_rotations(n), &list->total, err));
    list->is_complete = list->has_total && c->solutions.count == list->total;
    return list->is_complete || n > LARGEST_N_TO_SEARCH ? NQ_OK : find_missing(c, list, err);
}
