/* nqueens-mpi list N | DIR */
#include "boards/picture.h"
#include "boards/printer.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/say.h"
#include "core/kernels/dispatch.h"
#include "core/listing.h"
#include "job/inspect.h"
#include "os/memory_limit.h"
#include "store/shards/reader.h"

/* From here on an empty board has too many solutions for a picture, and too many classes. On the largest boards it
 * would take minutes to find that out. */
enum { LEAST_N_BEYOND_A_PICTURE = 12 };

static nq_printer printer_for(const nq_options *options)
{
    return (nq_printer){.format = options->format, .limit = options->limit, .one_based = options->one_based};
}

static nq_status end_list(const nq_options *options, const nq_board *board, nq_printer *printer, nq_status status,
                          nq_error *err)
{
    if (status != NQ_OK && status != NQ_STOPPED) {
        nq_printer_end(printer, false, NULL);
        return status;
    }
    if (!printer->printed && options->limit && !options->quiet)
        nq_say("N=%d has no solution%s", board->n, nq_board_is_restricted(board) ? " that fits" : "");
    return nq_printer_end(printer, true, err);
}

/* A login node may have a hundred cores and allow a user little memory. The list is the same on fewer threads. */
static int threads_for(const nq_options *options)
{
    enum { BYTES_OF_A_THREAD = 32 << 20 }; /* several times its stack, its search and its batches */
    int wanted = options->threads ? options->threads : nq_launch_threads(options->launch, nq_topology_get());
    uint64_t memory_bytes = NQ_MIN(nq_host_memory_limit(""), nq_process_memory_limit());
    return (int)NQ_MIN((uint64_t)wanted, memory_bytes / BYTES_OF_A_THREAD);
}

static nq_status print_listing(const nq_listing_config *config, nq_printer *printer, nq_error *err)
{
    nq_listing *listing;
    NQ_TRY(nq_listing_start(&listing, config, err));
    nq_status status;
    nq_batch batch;
    do
        status = nq_listing_next(listing, &batch, err);
    while (status == NQ_OK && nq_printer_add_batch(printer, &batch, config->board.n) && !batch.is_last);
    nq_listing_close(listing);
    return status;
}

static nq_status list_size(nq_options *options, nq_error *err)
{
    nq_boards boards;
    NQ_TRY(nq_boards_load(options, &boards, err));
    const nq_board *board = &boards.of_size[boards.first_n];
    if (options->format == NQ_FORMAT_SVG && options->limit > NQ_MOST_PICTURED && board->n >= LEAST_N_BEYOND_A_PICTURE &&
        !nq_board_is_restricted(board))
        return nq_fail_picture(err);
    nq_listing_config config = {.board = *board, .unique = options->choices.unique, .threads = threads_for(options)};
    NQ_TRY(nq_kernel_choose(nq_kernel_choice(options->kernel), &config.kernel, err));
    nq_printer printer = printer_for(options);
    nq_status status = options->limit ? print_listing(&config, &printer, err) : NQ_OK;
    return end_list(options, board, &printer, status, err);
}

static nq_status check_listable(const nq_options *options, nq_inspection *run, nq_error *err)
{
    const nq_ledger *ledger = &run->ledger;
    if (!ledger->manifest.shards)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds no solutions: it was counted without --solutions", run->directory);
    if (options->choices.unique && ledger->manifest.problem.restricted)
        return nq_fail(err, NQ_ERR_INPUT, "unique solutions cannot be taken from a run with a prefix or a board");
    if (nq_totals_is_complete(&run->totals))
        return nq_totals_check(&run->totals, err);
    if (ledger->dropped_count)
        nq_say("%s", nq_ledger_describe(ledger, ledger->dropped).message);
    return nq_fail(err, NQ_ERR_CHECK,
                   "%s is unfinished%s: it has %.1f%% of its units; run the count again to finish it", run->directory,
                   ledger->dropped_count ? " or damaged" : "", nq_percent(run->totals.units_done, run->totals.units));
}

/* Units are in lexicographic order, and so are the ledger's records: merging needs no comparison. */
static nq_status list_run(void *context, nq_inspection *run, nq_error *err)
{
    const nq_options *options = context;
    NQ_TRY(check_listable(options, run, err));
    nq_printer printer = printer_for(options);
    printer.least_only = options->choices.unique;
    nq_status status = NQ_OK;
    for (size_t i = 0; status == NQ_OK && options->limit && i < run->ledger.record_count; i++) {
        nq_piece_address piece = nq_ledger_piece(&run->ledger, &run->ledger.records[i]);
        status = nq_piece_read(&piece, nq_printer_add, &printer, NULL, err);
    }
    return end_list(options, &run->ledger.manifest.problem.board, &printer, status, err);
}

nq_status nq_command_list(nq_invocation *invocation, nq_error *err)
{
    nq_options *options = &invocation->options;
    if (!options->directory)
        return list_size(options, err);
    if (nq_is_no_directory(options->directory))
        return nq_fail(err, NQ_ERR_INPUT, "'%s' is neither a number in 0..32 nor a directory", options->directory);
    return nq_job_inspect(
        &invocation->job,
        &(nq_inspect_request){
            .directory = options->directory, .takes = NQ_TAKES_COUNT, .visit = list_run, .context = options},
        err);
}
