#include "cli/input/boards.h"

#include "boards/board_file.h"
#include "cli/output/notes.h"
#include "cli/output/say.h"
#include "core/kernels/dispatch.h"

static nq_status keep_board(void *kept, const nq_diagram *board, nq_error *err)
{
    (void)err;
    *(nq_diagram *)kept = *board;
    return NQ_OK;
}

static void say_warning(void *context, bool warning, const char *sentence)
{
    (void)context, (void)warning;
    nq_say("warning: %s", sentence);
}

nq_reading nq_reading_of(const nq_options *options)
{
    nq_reading reading = {.n = options->first_n, .one_based = options->one_based, .listener.hear = say_warning};
    wmemcpy(reading.cells, options->cells, NQ_LENGTH(reading.cells));
    return reading;
}

static nq_status read_board_file(const nq_options *options, nq_diagram *board, nq_error *err)
{
    nq_reading reading = nq_reading_of(options);
    reading.take = keep_board;
    reading.context = board;
    return nq_boards_read(options->board_file, &reading, err);
}

/* As nq_query takes them. A queen on a forbidden cell cannot be written, so her whole row is forbidden instead. */
static const char *write_cells(const nq_diagram *board, char *cells)
{
    char *next = cells;
    for (int row = 0; row < board->n; row++) {
        uint32_t queens = board->queens[row],
                 forbidden = queens & board->forbidden[row] ? UINT32_MAX : board->forbidden[row];
        for (int column = 0; column < board->n; column++)
            *next++ = (char)(forbidden >> column & 1 ? 'x' : queens >> column & 1 ? 'Q' : '.');
    }
    *next = '\0';
    return cells;
}

/* Gives the prefix with columns from 0. Those of one that counts from 0 already are checked with the rest of a query.
 */
static nq_status rebase_prefix(const nq_options *options, int n, int *prefix, nq_error *err)
{
    for (int row = 0; row < options->prefix_length; row++) {
        prefix[row] = options->prefix[row] - options->one_based;
        if (options->one_based && (prefix[row] < 0 || prefix[row] >= n))
            return nq_fail(err, NQ_ERR_INPUT, "prefix column %d is outside 1..%d, as --one-based counts",
                           options->prefix[row], n);
    }
    return NQ_OK;
}

nq_status nq_boards_load(const nq_options *options, nq_boards *boards, nq_error *err)
{
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(options->kernel, &kernel, err));
    int prefix[NQ_MAX_N] = {0};
    char cells[NQ_MAX_N * NQ_MAX_N + 1];
    nq_query query = {.prefix = prefix,
                      .prefix_length = options->prefix_length,
                      .unique = options->choices.unique,
                      .dark_rows = options->dark_rows,
                      .dark_row_count = options->dark_row_count};
    nq_diagram least = {.n = options->first_n};
    if (options->board_file) {
        NQ_TRY(read_board_file(options, &least, err));
        query.board = write_cells(&least, cells);
    }
    boards->first_n = least.n;
    boards->last_n = options->board_file ? least.n : options->last_n;
    if (boards->first_n == NQ_N_NOT_GIVEN)
        return NQ_OK;
    NQ_TRY(rebase_prefix(options, least.n, prefix, err));
    for (query.n = boards->last_n; query.n >= boards->first_n; query.n--) {
        nq_problem problem;
        NQ_TRY(nq_board_from_query(&query, &boards->of_size[query.n], err));
        NQ_TRY(nq_problem_define(&problem, &boards->of_size[query.n], options->choices, err));
    }
    for (int row = 0; row < options->prefix_length; row++)
        least.queens[row] |= 1U << prefix[row];
    if (options->one_based && options->dark_row_count)
        nq_say("--one-based is for columns; the rows of --dark-rows still count from 0");
    nq_note_if_hopeless(options, &least);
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
