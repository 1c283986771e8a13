#include "cli/input/boards.h"

#include <stdlib.h>

#include "cli/input/board_file.h"
#include "cli/output/say.h"
#include "core/kernels/dispatch.h"

static bool has_queen(const nq_query *query, int cell)
{
    int row = cell / query->n;
    return (query->board && query->board[cell] == 'Q') ||
           (row < query->prefix_length && query->prefix[row] == cell % query->n);
}

static void note_attack(const nq_query *query)
{
    int n = query->n;
    for (int a = 0; a < n * n; a++)
        for (int b = a + 1; has_queen(query, a) && b < n * n; b++) {
            int down = b / n - a / n, across = abs(b % n - a % n);
            if (has_queen(query, b) && (!down || !across || down == across)) {
                nq_say("the queens at row %d, column %d and row %d, column %d (from 0) attack each other, so there is "
                       "no solution",
                       a / n, a % n, b / n, b % n);
                return;
            }
        }
}

/* The dark queens of even rows and the light queens of odd rows must fill the even columns between them. */
static void note_unfit_dark_rows(const nq_query *query)
{
    int odd = 0;
    for (int i = 0; i < query->dark_row_count; i++)
        odd += query->dark_rows[i] % 2;
    int even = query->dark_row_count - odd;
    if (even - odd != query->n % 2)
        nq_say("%d of the dark rows (from 0) are even and %d odd, so there is no solution: an %s", even, odd,
               query->n % 2 ? "odd N needs one more even row than odd ones" : "even N needs as many of each");
}

nq_status nq_boards_load(const nq_options *options, nq_boards *boards, nq_error *err)
{
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(options->kernel, &kernel, err));
    nq_query query = {.prefix = options->prefix,
                      .prefix_length = options->prefix_length,
                      .unique = options->choices.unique,
                      .dark_rows = options->dark_rows,
                      .dark_row_count = options->dark_row_count};
    boards->first_n = options->first_n;
    boards->last_n = options->last_n;
    nq_cells cells;
    if (options->board_file) {
        NQ_TRY(nq_board_read(options->board_file, options->first_n, &cells, err));
        boards->first_n = boards->last_n = cells.n;
        query.board = cells.cells;
    }
    if (boards->first_n == NQ_N_NOT_GIVEN)
        return NQ_OK;
    for (query.n = boards->last_n; query.n >= boards->first_n; query.n--) {
        nq_problem problem;
        NQ_TRY(nq_board_from_query(&query, &boards->of_size[query.n], err));
        NQ_TRY(nq_problem_define(&problem, &boards->of_size[query.n], options->choices, err));
    }
    query.n = boards->first_n;
    note_attack(&query);
    if (query.dark_row_count && boards->first_n == boards->last_n)
        note_unfit_dark_rows(&query);
    return NQ_OK;
}

nq_status nq_boards_load_request(const nq_options *options, nq_boards *boards, nq_count_request *request, nq_error *err)
{
    NQ_TRY(nq_boards_load(options, boards, err));
    *request = (nq_count_request){.boards = boards->first_n == NQ_N_NOT_GIVEN ? NULL : boards->of_size,
                                  .first_n = boards->first_n,
                                  .last_n = boards->last_n,
                                  .range = options->range,
                                  .choices = options->choices,
                                  .shards = options->shards,
                                  .part = options->part,
                                  .section = options->section,
                                  .directory = options->directory};
    return NQ_OK;
}
