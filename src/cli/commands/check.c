/* nqueens-mpi check [N] FILE */
#include "boards/column_line.h"
#include "boards/completeness.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/text.h"
#include "core/problem.h"

static nq_status read_and_check(const nq_options *options, nq_check_result *result, nq_error *err)
{
    nq_reading reading = nq_reading_of(options);
    reading.n = result->checker.query.n;
    reading.is_list = true;
    reading.take = nq_checker_add;
    reading.context = &result->checker;
    nq_status status = nq_boards_read(options->checked_file, NULL, &reading, &result->others, err);
    NQ_TRY(nq_checker_find_repeat(&result->checker, err));
    result->shown_twice = nq_solution_set_merge_notations(&result->checker.solutions);
    return status;
}

static nq_status check(const nq_options *options, nq_check_result *result, nq_error *err)
{
    const nq_query *query = &result->checker.query;
    if (nq_query_restricts(query) && query->n >= 0)
        NQ_TRY(nq_board_from_query(query, &(nq_board){0}, err));
    nq_status status = read_and_check(options, result, err);
    if (status == NQ_ERR_CHECK && options->json)
        NQ_TRY(nq_print_check_json(result, err, err));
    NQ_TRY(status);
    if (options->quiet && !options->json)
        return NQ_OK;
    if (query->n >= 0)
        NQ_TRY(nq_completeness_of(&result->checker, &result->list, err));
    if (result->list.has_missing)
        nq_line_text(result->first_missing.text, result->list.first_missing, query->n, options->one_based);
    return options->json ? nq_print_check_json(result, NULL, err) : nq_print_check_text(result, err);
}

nq_status nq_command_check(nq_invocation *invocation, nq_error *err)
{
    nq_options *options = &invocation->options;
    nq_restrictions restrictions;
    NQ_TRY(nq_restrictions_load(options, &restrictions, err));
    nq_check_result result = {
        .checker = {nq_board_file_name(options->checked_file), options->one_based, .query = restrictions.query}};
    nq_status status = check(options, &result, err);
    nq_checker_free(&result.checker);
    return status;
}
