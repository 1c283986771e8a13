#include "cli/input/boards.h"

#include <inttypes.h>
#include <string.h>

#include "cli/output/say.h"
#include "cli/output/unsolvable.h"
#include "core/kernels/dispatch.h"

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

static bool can_be_read_again(const char *path)
{
    nq_file_facts facts;
    return strcmp(path, "-") != 0 && strncmp(path, "/dev/", 5) != 0 && strncmp(path, "/proc/", 6) != 0 &&
           nq_examine(path, &facts, NULL) == NQ_OK && facts.regular;
}

static nq_status read_puzzle(nq_options *options, nq_puzzle *puzzle, nq_error *err)
{
    nq_other_lines others;
    NQ_TRY(nq_puzzle_read(options->board_file, NULL, nq_reading_of(options), puzzle, &others, err));
    static nq_puzzle_text piped; /* the thread that ends a job which hangs may still print it */
    if (!can_be_read_again(options->board_file)) {
        piped = nq_puzzle_rows(puzzle);
        options->piped_board = piped.text;
    }
    const char *name = nq_board_file_name(options->board_file);
    if (others.wordless)
        nq_say("warning: %s: line %" PRIu64 " is passed over, as it is no part of the board", name, others.wordless);
    else if (others.count && !options->quiet)
        nq_say("%s: %" PRIu64 " line%s of text %s passed over, from line %" PRIu64 " on", name, others.count,
               nq_plural(others.count), others.count == 1 ? "is" : "are", others.first);
    return NQ_OK;
}

/* Gives the prefix with columns from 0. Those of one that counts from 0 already are checked with the rest of a query.
 */
static nq_status rebase_prefix(const nq_options *options, int n, int *prefix, nq_error *err)
{
    for (int row = 0; row < options->prefix.count; row++) {
        prefix[row] = options->prefix.items[row] - options->one_based;
        if (options->one_based && (prefix[row] < 0 || prefix[row] >= n))
            return nq_fail(err, NQ_ERR_INPUT, "prefix column %d is outside 1..%d, as --one-based counts",
                           options->prefix.items[row], n);
    }
    return NQ_OK;
}

nq_status nq_restrictions_load(nq_options *options, nq_restrictions *r, nq_error *err)
{
    *r = (nq_restrictions){.query = {.prefix = r->prefix,
                                     .prefix_length = options->prefix.count,
                                     .unique = options->choices.unique,
                                     .dark_rows = options->dark_rows.items,
                                     .dark_row_count = options->dark_rows.count},
                           .puzzle.n = options->first_n};
    if (options->board_file)
        NQ_TRY(read_puzzle(options, &r->puzzle, err));
    if (options->grid && nq_puzzle_parse(options->grid, &r->puzzle) && options->first_n != NQ_N_NOT_GIVEN &&
        options->first_n != r->puzzle.n)
        return nq_fail(err, NQ_ERR_INPUT, "--grid has %d rows, but N=%d", r->puzzle.n, options->first_n);
    if (nq_has_board(options)) {
        r->cells = nq_puzzle_cells(&r->puzzle);
        r->query.board = r->cells.text;
    }
    r->query.n = r->puzzle.n;
    if (options->one_based && options->dark_rows.count)
        nq_say("--one-based is for columns; the rows of --dark-rows still count from 0");
    return rebase_prefix(options, r->query.n == NQ_N_NOT_GIVEN ? NQ_MAX_N : r->query.n, r->prefix, err);
}

nq_status nq_boards_load(nq_options *options, nq_boards *boards, nq_error *err)
{
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(nq_kernel_choice(options->kernel), &kernel, err));
    nq_restrictions r;
    NQ_TRY(nq_restrictions_load(options, &r, err));
    boards->first_n = r.query.n;
    boards->last_n = nq_has_board(options) ? r.query.n : options->last_n;
    if (boards->first_n == NQ_N_NOT_GIVEN)
        return NQ_OK;
    for (r.query.n = boards->last_n; r.query.n >= boards->first_n; r.query.n--) {
        nq_problem problem;
        NQ_TRY(nq_board_from_query(&r.query, &boards->of_size[r.query.n], err));
        NQ_TRY(nq_problem_define(&problem, &boards->of_size[r.query.n], options->choices, err));
    }
    for (int row = 0; row < options->prefix.count; row++)
        r.puzzle.queens[row] |= 1U << r.prefix[row];
    nq_note_if_unsolvable(options, &r.puzzle);
    return NQ_OK;
}

nq_status nq_boards_load_request(nq_options *options, nq_boards *boards, nq_count_request *request, nq_error *err)
{
    NQ_TRY(nq_boards_load(options, boards, err));
    *request = (nq_count_request){.boards = boards->first_n == NQ_N_NOT_GIVEN ? NULL : boards->of_size,
                                  .first_n = boards->first_n,
                                  .last_n = boards->last_n,
                                  .range = options->range,
                                  .choices = options->choices,
                                  .shards = options->shards,
                                  .parts = options->parts,
                                  .sections = options->sections,
                                  .directory = options->directory};
    return NQ_OK;
}
