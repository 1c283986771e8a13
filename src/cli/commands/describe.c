/* nqueens-mpi describe N | A..B */
#include "job/describe.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"

/* Where the batch scripts keep a run that has no -o. */
static const char RUNS[] = "runs";

nq_status nq_command_describe(nq_invocation *invocation, nq_error *err)
{
    const nq_options *options = &invocation->options;
    nq_boards boards;
    nq_count_request request;
    NQ_TRY(nq_boards_load_request(options, &boards, &request, err));
    nq_path usual = nq_size_path(RUNS, boards.first_n);
    if (!request.directory)
        request.directory = request.range ? RUNS : usual.text;
    nq_description d;
    NQ_TRY(nq_job_describe(&invocation->job, &request, &d, err));
    /* The directory is not checked for UTF-8, so that --fields gives back any name as it is. */
    json_t *directory = options->fields ? json_string_nocheck(request.directory) : nq_json_text(request.directory);
    return nq_print_fields(json_pack("{so si sb sb sI sI sb sb}", "directory", directory, "sizes", d.sizes, "range",
                                     d.range, "unique", options->choices.unique, "parts", (json_int_t)d.parts,
                                     "units_done", (json_int_t)d.units_done, "counted", d.counted, "finished",
                                     d.finished),
                           options->fields, err);
}
