#include "cli/commands/each_run.h"

#include <errno.h>
#include <sys/stat.h>

#include "cli/output/say.h"

typedef nq_status (*visitor)(const nq_options *, const nq_inspection *, nq_error *);

static nq_status visit_run(const nq_options *options, const char *directory, const nq_manifest *manifest, visitor visit,
                           nq_error *err)
{
    nq_inspection run = {.directory = directory, .live = nq_directory_is_live(directory), .totals.manifest = *manifest};
    nq_status status = nq_ledger_load(&run.ledger, directory, manifest, err);
    if (status == NQ_OK)
        status = nq_totals_add_ledger(&run.totals, &run.ledger) ? visit(options, &run, err) : nq_fail_memory(err);
    nq_ledger_free(&run.ledger);
    nq_totals_free(&run.totals);
    return status;
}

static nq_status visit_range(const nq_options *options, uint64_t sizes, visitor visit, nq_error *err)
{
    nq_error failure = {{0}};
    for (int n = 0; n <= NQ_MAX_N; n++) {
        nq_path path = nq_size_path(options->directory, n);
        nq_survey survey = {0};
        if (sizes >> n & 1)
            NQ_TRY(nq_directory_survey(path.text, &survey, err));
        nq_status status =
            survey.contents == NQ_HOLDS_RUN ? visit_run(options, path.text, &survey.manifest, visit, err) : NQ_OK;
        if (status != NQ_ERR_CHECK) {
            NQ_TRY(status);
            continue;
        }
        if (failure.message[0])
            nq_say("%s", failure.message);
        failure = *err;
    }
    return failure.message[0] ? nq_fail(err, NQ_ERR_CHECK, "%s", failure.message) : NQ_OK;
}

nq_status nq_each_run(const nq_options *options, bool ranges, visitor visit, nq_error *err)
{
    const char *directory = options->directory;
    struct stat about;
    if (stat(directory, &about) ? errno == ENOENT || errno == ENOTDIR : !S_ISDIR(about.st_mode))
        return nq_fail(err, NQ_ERR_INPUT, "'%s' is %s", directory,
                       options->command == NQ_LIST ? "neither a number in 0..32 nor a directory" : "not a directory");
    nq_survey survey;
    NQ_TRY(nq_directory_survey(directory, &survey, err));
    if (survey.contents == NQ_HOLDS_NOTHING)
        return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json", directory);
    if (survey.contents == NQ_HOLDS_RUN)
        return visit_run(options, directory, &survey.manifest, visit, err);
    if (!ranges)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; give one of them, such as %s", directory,
                       nq_size_path(directory, __builtin_ctzll(survey.sizes)).text);
    return visit_range(options, survey.sizes, visit, err);
}

nq_status nq_print_run_json(const nq_inspection *run, json_t *more, nq_error *err)
{
    json_t *object = nq_totals_json(&run->totals);
    json_object_del(object, "seconds"); /* both belong to a job, not to a run */
    json_object_del(object, "cpu");
    if (json_object_update(object, more)) {
        json_decref(object);
        object = NULL;
    }
    json_decref(more);
    return nq_print_json(object, err);
}
