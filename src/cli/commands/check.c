/* nqueens-mpi check [N] FILE */
#include <stdio.h>

#include "boards/board_file.h"
#include "boards/checker.h"
#include "boards/column_line.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/say.h"

static nq_status read_and_check(const nq_options *options, nq_checker *checker, nq_error *err)
{
    nq_reading reading = nq_reading_of(options);
    reading.is_list = true;
    reading.take = nq_checker_add;
    reading.context = checker;
    nq_status status = nq_boards_read(options->checked_file, &reading, err);
    NQ_TRY(nq_checker_find_repeat(checker, err));
    return status;
}

static bool is_complete(const nq_checker *checker, const nq_completeness *list)
{
    return list->has_total && checker->count == list->total;
}

static nq_phrase missing_text(const nq_checker *checker, const nq_completeness *list)
{
    nq_phrase out;
    nq_write_numbers(out.text, list->first_missing, checker->n, checker->one_based)[-1] = '\0';
    return out;
}

static nq_status print_text(const nq_checker *checker, const nq_completeness *list, nq_error *err)
{
    if (checker->n < 0)
        puts("the list is empty; give its N before the file to learn whether that is complete");
    else if (checker->count == 1)
        printf("this is a solution for N=%d\n", checker->n);
    else
        printf("%zu solutions for N=%d, and none repeats%s\n", checker->count, checker->n,
               checker->unique ? " up to turning and mirroring" : "");
    if (is_complete(checker, list))
        puts("the list is complete");
    else if (list->has_total)
        printf("%s incomplete: it has %zu of the %s in OEIS %s\n",
               checker->count == 1 ? "as a list it is" : "the list is", checker->count, nq_decimal(list->total).text,
               checker->unique ? "A002562" : "A000170");
    else if (checker->n >= 0)
        puts("as a list it is incomplete");
    if (list->has_missing && checker->count != 1)
        printf("the first that is missing is %s\n", missing_text(checker, list).text);
    return nq_flush_results(err);
}

/* `fault` is NULL if there is none. */
static nq_status print_json(const nq_checker *checker, const nq_completeness *list, const nq_error *fault,
                            nq_error *err)
{
    return nq_print_json(
        json_pack("{sb so so so sb so so}", "ok", !fault, "fault", fault ? nq_json_text(fault->message) : json_null(),
                  "n", checker->n < 0 ? json_null() : json_integer(checker->n), "boards",
                  fault ? json_null() : json_integer((json_int_t)checker->count), "complete",
                  is_complete(checker, list), "total", nq_json_count(list->total, list->has_total), "first_missing",
                  list->has_missing ? json_string(missing_text(checker, list).text) : json_null()),
        err);
}

static nq_status check(const nq_options *options, nq_checker *checker, nq_error *err)
{
    nq_completeness list = {0};
    nq_status status = read_and_check(options, checker, err);
    if (status == NQ_ERR_CHECK && options->json)
        NQ_TRY(print_json(checker, &list, err, err));
    NQ_TRY(status);
    if (options->quiet && !options->json)
        return NQ_OK;
    if (checker->n >= 0)
        NQ_TRY(nq_checker_completeness(checker, &list, err));
    return options->json ? print_json(checker, &list, NULL, err) : print_text(checker, &list, err);
}

nq_status nq_command_check(nq_invocation *invocation, nq_error *err)
{
    const nq_options *options = &invocation->options;
    nq_checker checker = {.name = nq_board_file_name(options->checked_file),
                          .unique = options->choices.unique,
                          .one_based = options->one_based,
                          .n = options->first_n};
    nq_status status = check(options, &checker, err);
    nq_checker_free(&checker);
    return status;
}
