/* nqueens-mpi check [N] FILE */
#include <inttypes.h>
#include <stdio.h>

#include "boards/column_line.h"
#include "boards/completeness.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/say.h"
#include "core/problem.h"

typedef struct {
    nq_checker checker;
    nq_other_lines others;
    size_t shown_twice; /* solutions that came again in another notation */
    nq_completeness list;
} verdict;

static nq_status read_and_check(const nq_options *options, verdict *v, nq_error *err)
{
    nq_reading reading = nq_reading_of(options);
    reading.n = v->checker.query.n;
    reading.is_list = true;
    reading.take = nq_checker_add;
    reading.context = &v->checker;
    nq_status status = nq_boards_read(options->checked_file, NULL, &reading, &v->others, err);
    NQ_TRY(nq_checker_find_repeat(&v->checker, err));
    v->shown_twice = nq_solution_set_merge_notations(&v->checker.solutions);
    return status;
}

static nq_phrase missing_text(const verdict *v)
{
    nq_phrase out;
    nq_write_numbers(out.text, v->list.first_missing, v->checker.query.n, v->checker.one_based)[-1] = '\0';
    return out;
}

static void print_completeness(const verdict *v)
{
    const nq_query *query = &v->checker.query;
    size_t count = v->checker.solutions.count;
    const char *subject = count == 1 ? "as a list it is" : "the list is";
    if (v->list.is_complete)
        puts("the list is complete");
    else if (v->list.has_total)
        printf("%s incomplete: it has %zu of the %s %s\n", subject, count, nq_decimal(v->list.total).text,
               nq_query_restricts(query) ? "that fit"
               : query->unique           ? "in OEIS A002562"
                                         : "in OEIS A000170");
    else
        printf("%s incomplete\n", subject);
    if (v->list.has_missing && count != 1)
        printf("the first that is missing is %s\n", missing_text(v).text);
}

static nq_status print_text(const verdict *v, nq_error *err)
{
    const nq_query *query = &v->checker.query;
    size_t count = v->checker.solutions.count, twice = v->shown_twice;
    if (query->n < 0)
        puts("the list is empty; give its N before the file to learn whether that is complete");
    else if (count == 1)
        printf("this is a solution for N=%d\n", query->n);
    else
        printf("%zu solutions for N=%d, and none repeats%s\n", count, query->n,
               query->unique ? " up to turning and mirroring" : "");
    if (query->n >= 0)
        print_completeness(v);
    if (twice)
        printf("%zu %s shown twice, in two notations\n", twice, twice == 1 ? "is" : "are");
    if (v->others.count == 1)
        printf("1 other line was passed over: line %" PRIu64 "\n", v->others.first);
    else if (v->others.count)
        printf("%" PRIu64 " other lines were passed over, the first being line %" PRIu64 "\n", v->others.count,
               v->others.first);
    return nq_flush_results(err);
}

static json_t *number_json(uint64_t number, bool known)
{
    return known ? json_integer((json_int_t)number) : json_null();
}

/* `fault` is NULL if there is none. */
static nq_status print_json(const verdict *v, const nq_error *fault, nq_error *err)
{
    const nq_checker *c = &v->checker;
    return nq_print_json(
        json_pack("{sb so so so sb so so so so}", "ok", !fault, "fault",
                  fault ? nq_json_text(fault->message) : json_null(), "n", number_json(c->query.n, c->query.n >= 0),
                  "boards", number_json(c->solutions.count, !fault), "complete", v->list.is_complete, "total",
                  nq_json_count(v->list.total, v->list.has_total), "first_missing",
                  v->list.has_missing ? json_string(missing_text(v).text) : json_null(), "other_lines",
                  number_json(v->others.count, !fault), "shown_twice", number_json(v->shown_twice, !fault)),
        err);
}

static nq_status check(const nq_options *options, verdict *v, nq_error *err)
{
    const nq_query *query = &v->checker.query;
    if (nq_query_restricts(query) && query->n >= 0)
        NQ_TRY(nq_board_from_query(query, &(nq_board){0}, err));
    nq_status status = read_and_check(options, v, err);
    if (status == NQ_ERR_CHECK && options->json)
        NQ_TRY(print_json(v, err, err));
    NQ_TRY(status);
    if (options->quiet && !options->json)
        return NQ_OK;
    if (query->n >= 0)
        NQ_TRY(nq_completeness_of(&v->checker, &v->list, err));
    return options->json ? print_json(v, NULL, err) : print_text(v, err);
}

nq_status nq_command_check(nq_invocation *invocation, nq_error *err)
{
    nq_options *options = &invocation->options;
    nq_restrictions restrictions;
    NQ_TRY(nq_restrictions_load(options, &restrictions, err));
    verdict v = {
        .checker = {nq_board_file_name(options->checked_file), options->one_based, .query = restrictions.query}};
    nq_status status = check(options, &v, err);
    nq_checker_free(&v.checker);
    return status;
}
