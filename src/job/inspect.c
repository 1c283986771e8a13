#include "job/inspect.h"

#include <inttypes.h>
#include <string.h>

#include "os/helper.h"
#include "store/loader.h"

/* One directory on its way to the visitor. Reading it can block, so that is done in steps (os/helper.h). */
typedef struct {
    const nq_job *job;
    const nq_inspect_request *request;
    nq_directory_info info;
    nq_inspection run;
} inspector;

static nq_status read_run(void *context, nq_error *err)
{
    inspector *self = context;
    nq_inspection *run = &self->run;
    const nq_manifest *manifest = &self->info.manifest;
    run->info = &self->info;
    run->totals.manifest = *manifest;
    run->totals.by_rank.never_folds = self->request->all_ranks;
    nq_source source = {run->directory, self->info.is_folder ? nq_parts_only(&manifest->parts) : (nq_part){0}};
    NQ_TRY(nq_ledger_load_all(&run->ledger, &source, 1, manifest, nq_job_cancel(self->job), err));
    NQ_TRY(nq_ledger_check_sections(&run->ledger, err));
    return nq_totals_read(&run->totals, &run->ledger) ? NQ_OK : nq_fail_memory(err);
}

static nq_status visit_run(inspector *self, nq_error *err)
{
    nq_status status = nq_blocking(read_run, self, err);
    if (status == NQ_OK)
        status = self->request->visit(self->request->context, &self->run, err);
    nq_ledger_free(&self->run.ledger);
    nq_totals_free(&self->run.totals);
    return status;
}

/* Refuses a run that the request does not take, and narrows its manifest to the request's parts and sections. */
static nq_status narrow(const nq_inspect_request *request, const char *directory, nq_directory_info *info,
                        nq_error *err)
{
    nq_manifest *manifest = &info->manifest;
    if (nq_manifest_is_audit(manifest) && !(request->takes & NQ_TAKES_AUDIT))
        return nq_fail(err, NQ_ERR_INPUT, "%s is an audit; give the run that it is of, as in 'report RUN AUDIT'",
                       directory);
    if (!nq_manifest_is_audit(manifest) && !(request->takes & NQ_TAKES_COUNT))
        return nq_fail(err, NQ_ERR_INPUT, "%s is a count, not an audit; 'verify RUN --against OTHER' compares two",
                       directory);
    const nq_parts *wanted = &request->parts;
    nq_part has = nq_parts_only(&manifest->parts);
    if (has.index && wanted->chosen.count && memcmp(wanted, &manifest->parts, sizeof *wanted) != 0) {
        nq_short_text list;
        nq_number_list_write(&wanted->chosen, list.text, sizeof list.text);
        return nq_fail(err, NQ_ERR_INPUT, "%s is part %" PRIu32 "/%" PRIu32 ", not %s/%" PRIu32, directory, has.index,
                       has.count, list.text, wanted->count);
    }
    if (wanted->chosen.count && (!request->only_own_parts || nq_directory_has_division(info, wanted->count)))
        manifest->parts = *wanted;
    if (request->sections.count)
        manifest->sections = request->sections;
    return NQ_OK;
}

static nq_status identify_size(void *context, nq_error *err)
{
    inspector *self = context;
    return nq_directory_identify(self->run.directory, nq_job_cancel(self->job), &self->info, err);
}

static nq_status visit_size(const nq_job *job, const nq_inspect_request *request, const nq_directory_info *range, int n,
                            nq_error *err)
{
    nq_path path = nq_size_path(request->directory, n);
    inspector size = {.job = job, .request = request, .run.directory = path.text};
    NQ_TRY(nq_blocking(identify_size, &size, err));
    bool has_run = size.info.contents == NQ_HOLDS_RUN;
    if (has_run && size.info.manifest.problem.board.n == n) {
        NQ_TRY(narrow(request, path.text, &size.info, err));
        return visit_run(&size, err);
    }
    nq_error_set(err, 0, "N=%d is missing from the range %d..%d: %s holds %s", n, nq_directory_first_n(range),
                 nq_directory_last_n(range), path.text, has_run ? "another N" : "no run");
    if (request->ranges == NQ_WHOLE_RANGES)
        return NQ_ERR_CHECK;
    nq_warn(&job->listener, "%s", err->message);
    return NQ_OK;
}

/* The last failure is the command's, and earlier ones become warnings. */
static nq_status visit_range(const nq_job *job, const nq_inspect_request *request, const nq_directory_info *range,
                             nq_error *err)
{
    nq_error failure = {""};
    for (int n = nq_directory_first_n(range); n <= nq_directory_last_n(range); n++) {
        nq_error cause = {""};
        nq_status status = visit_size(job, request, range, n, &cause);
        if (status == NQ_OK)
            continue;
        if (failure.message[0])
            nq_warn(&job->listener, "%s", failure.message);
        if (status != NQ_ERR_CHECK)
            return nq_fail(err, status, "%s", cause.message);
        failure = cause;
    }
    return failure.message[0] ? nq_fail(err, NQ_ERR_CHECK, "%s", failure.message) : NQ_OK;
}

nq_status nq_job_identify(const nq_job *job, const nq_inspect_request *request, nq_directory_info *info, nq_error *err)
{
    const char *directory = request->directory;
    if (nq_is_no_directory(directory))
        return nq_fail(err, NQ_ERR_INPUT, "'%s' is not a directory", directory);
    NQ_TRY((request->takes & NQ_TAKES_FOLDER ? nq_folder_identify
                                             : nq_directory_identify)(directory, nq_job_cancel(job), info, err));
    if (info->contents == NQ_HOLDS_NOTHING)
        return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json", directory);
    if (info->contents == NQ_HOLDS_RUN)
        return narrow(request, directory, info, err);
    if (request->ranges == NQ_NO_RANGES)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; give one of them, such as %s", directory,
                       nq_size_path(directory, nq_directory_first_n(info)).text);
    return NQ_OK;
}

static nq_status identify_directory(void *context, nq_error *err)
{
    inspector *self = context;
    return nq_job_identify(self->job, self->request, &self->info, err);
}

nq_status nq_job_inspect(const nq_job *job, const nq_inspect_request *request, nq_error *err)
{
    inspector top = {.job = job, .request = request, .run.directory = request->directory};
    NQ_TRY(nq_blocking(identify_directory, &top, err));
    return top.info.contents == NQ_HOLDS_RUN ? visit_run(&top, err) : visit_range(job, request, &top.info, err);
}
