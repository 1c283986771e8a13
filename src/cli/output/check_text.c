/* What `check` prints for people to read. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/output/say.h"
#include "cli/output/text.h"

static void print_completeness(const nq_check_result *result)
{
    const nq_query *query = &result->checker.query;
    size_t count = result->checker.solutions.count;
    const char *subject = count == 1 ? "as a list it is" : "the list is";
    if (result->list.is_complete)
        puts("the list is complete");
    else if (result->list.has_total)
        printf("%s incomplete: it has %zu of the %s %s\n", subject, count, nq_decimal(result->list.total).text,
               nq_query_restricts(query) ? "that fit"
               : query->unique           ? "in OEIS A002562"
                                         : "in OEIS A000170");
    else
        printf("%s incomplete\n", subject);
    if (result->list.has_missing && count != 1)
        printf("the first that is missing is %s\n", result->first_missing.text);
}

nq_status nq_print_check_text(const nq_check_result *result, nq_error *err)
{
    const nq_query *query = &result->checker.query;
    size_t count = result->checker.solutions.count, twice = result->shown_twice;
    if (query->n < 0)
        puts("the list is empty; give its N before the file to learn whether that is complete");
    else if (count == 1)
        printf("this is a solution for N=%d\n", query->n);
    else
        printf("%zu solutions for N=%d, and none repeats%s\n", count, query->n,
               query->unique ? " up to turning and mirroring" : "");
    if (query->n >= 0)
        print_completeness(result);
    if (twice)
        printf("%zu %s shown twice, in two notations\n", twice, twice == 1 ? "is" : "are");
    if (result->others.count == 1)
        printf("1 other line was passed over: line %" PRIu64 "\n", result->others.first);
    else if (result->others.count)
        printf("%" PRIu64 " other lines were passed over, the first being line %" PRIu64 "\n", result->others.count,
               result->others.first);
    return nq_flush_results(err);
}
