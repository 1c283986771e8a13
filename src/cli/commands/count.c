/* nqueens-mpi N | A..B */
#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "cli/resume.h"
#include "core/rotations/rotations.h"
#include "os/clock.h"

/* Counts the totals's part of a plan, keeping nothing. */
static nq_status count_unkept(const nq_options *options, const nq_plan *plan, nq_totals *totals, nq_balance *balance,
                              nq_error *err)
{
    nq_ranges todo = {0};
    nq_status status = nq_ledger_missing(&(nq_ledger){.manifest = totals->manifest}, &todo)
                           ? nq_round_run(options, plan, &todo, NULL, totals, balance, err)
                           : nq_fail_memory(err);
    nq_ranges_free(&todo);
    return status;
}

/* Finds out what run is meant, and refuses a directory that holds anything else, all without changing it. */
static nq_status identify(const nq_options *options, const nq_board *board, const char *directory, nq_survey *survey,
                          nq_manifest *manifest, nq_error *err)
{
    *survey = (nq_survey){0};
    if (directory)
        NQ_TRY(nq_directory_survey(directory, survey, err));
    if (survey->contents == NQ_HOLDS_RANGE)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; write %d..%d for one of them", directory, board->n,
                       board->n);
    bool stored = survey->contents == NQ_HOLDS_RUN;
    NQ_TRY(nq_manifest_choose(options, board, stored ? &survey->manifest : NULL, manifest, err));
    manifest->units = survey->manifest.units; /* compared again once there is a plan, which can take a while */
    manifest->block_units = survey->manifest.block_units;
    return stored ? nq_manifest_expect(directory, &survey->manifest, manifest, err) : NQ_OK;
}

static nq_status count_all(const nq_options *options, const char *directory, bool fresh, nq_totals *totals,
                           nq_balance *balance, nq_error *err)
{
    nq_plan plan;
    NQ_TRY(nq_plan_create(&plan, &totals->manifest.problem, err));
    totals->manifest.units = plan.units;
    totals->manifest.block_units = plan.block_units;
    nq_status status = directory ? nq_resume(options, &plan, directory, fresh, totals, balance, err)
                                 : count_unkept(options, &plan, totals, balance, err);
    nq_plan_free(&plan);
    return status;
}

/* The rotation-symmetric solutions are a second, far smaller job, which is not kept. */
static nq_status count_classes(const nq_options *options, nq_totals *totals, nq_u128 *classes, nq_error *err)
{
    int n = totals->manifest.problem.board.n;
    nq_totals rotations = {.manifest.problem = nq_rotations_problem(n)};
    nq_status status = count_all(options, NULL, true, &rotations, &(nq_balance){0}, err);
    nq_u128 found = rotations.count;
    totals->cpu_s += rotations.cpu_s;
    nq_totals_free(&rotations);
    NQ_TRY(status);
    if (found != nq_published_rotations(n))
        return nq_fail(err, NQ_ERR_CHECK,
                       "the rotation-symmetric solutions for N=%d do not match OEIS A032522 and A033148", n);
    return nq_count_classes(n, totals->count, found, classes, err);
}

/* With --unique the totals counts all solutions, and `answer` their classes. NULL if there is no answer. */
static nq_status print_answer(const nq_options *options, const nq_totals *totals, const nq_u128 *answer, nq_error *err)
{
    if (options->json) {
        json_t *object = nq_totals_json(totals);
        if (object && options->choices.unique && !totals->manifest.problem.least_only) {
            json_object_set(object, "all_solutions", json_object_get(object, "count"));
            json_object_set_new(object, "count", answer ? json_string(nq_decimal(*answer).text) : json_null());
            json_object_set_new(object, "complete", json_boolean(answer));
            json_object_set_new(object, "unique", json_true());
        }
        return nq_print_json(object, err);
    }
    if (answer && options->range)
        printf("%d ", totals->manifest.problem.board.n);
    if (answer)
        puts(nq_decimal(*answer).text);
    return nq_flush_results(err);
}

static nq_status count_size(const nq_options *options, const nq_board *board, const char *directory, nq_totals *totals,
                            nq_error *err)
{
    double began_s = nq_now_s();
    nq_survey survey;
    nq_balance balance = {0};
    NQ_TRY(identify(options, board, directory, &survey, &totals->manifest, err));
    nq_status status = count_all(options, directory, survey.contents == NQ_HOLDS_NOTHING, totals, &balance, err);
    if (status != NQ_OK && status != NQ_STOPPED)
        return status;
    if (status == NQ_OK)
        status = nq_totals_check(totals, err);
    nq_u128 answer = totals->count;
    if (status == NQ_OK && options->choices.unique && !totals->manifest.problem.least_only)
        status = count_classes(options, totals, &answer, err);
    totals->seconds = nq_now_s() - began_s;
    NQ_TRY(print_answer(options, totals, status == NQ_OK ? &answer : NULL, err));
    if (status == NQ_STOPPED)
        nq_say_stopped(options, totals);
    else if (status == NQ_OK && !options->quiet)
        nq_say_summary(totals, &balance, options->choices.unique);
    return status;
}

static nq_status check_range_directory(const nq_options *options, const nq_boards *boards, nq_error *err)
{
    nq_survey survey;
    NQ_TRY(nq_directory_survey(options->directory, &survey, err));
    if (survey.contents == NQ_HOLDS_RUN)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds another run: it counts N=%d alone, not a range", options->directory,
                       survey.manifest.problem.board.n);
    for (int n = boards->first_n; n <= boards->last_n; n++)
        NQ_TRY(identify(options, &boards->of_size[n], nq_size_path(options->directory, n).text, &survey,
                        &(nq_manifest){0}, err));
    return NQ_OK;
}

nq_status nq_command_count(const nq_options *options, nq_error *err)
{
    nq_boards boards;
    NQ_TRY(nq_boards_load(options, &boards, err));
    bool nested = options->range && options->directory;
    if (nested)
        NQ_TRY(check_range_directory(options, &boards, err));
    nq_status status = NQ_OK;
    for (int n = boards.first_n; status == NQ_OK && n <= boards.last_n; n++) {
        nq_path own = nq_size_path(nested ? options->directory : "", n);
        nq_totals totals = {0};
        status = count_size(options, &boards.of_size[n], nested ? own.text : options->directory, &totals, err);
        nq_totals_free(&totals);
    }
    return status;
}
