#include "job/describe.h"

#include "store/loader.h"
#include "store/totals.h"

static nq_status add_ledger(const nq_ledger *ledger, nq_description *description, nq_error *err)
{
    nq_totals totals = {.manifest = ledger->manifest};
    bool added = nq_totals_read(&totals, ledger), counted = nq_totals_is_complete(&totals);
    description->units_done += totals.units_done;
    description->counted &= counted;
    description->finished &=
        counted && nq_totals_check_ledger(&totals, ledger, NULL) == NQ_OK && nq_totals_is_finished(&totals, ledger);
    nq_totals_free(&totals);
    return added ? NQ_OK : nq_fail_memory(err);
}

static nq_status add_size(const nq_job *job, const nq_count_request *request, int n, const char *directory,
                          bool with_progress, nq_description *description, nq_error *err)
{
    bool fresh;
    nq_manifest manifest;
    NQ_TRY(nq_request_identify(job, request, n, directory, &fresh, &manifest, err));
    description->sizes++;
    description->parts = manifest.parts.count;
    description->has_shards = manifest.shards;
    if (fresh || !with_progress) {
        description->counted = description->finished = false;
        return NQ_OK;
    }
    nq_ledger ledger = {0};
    nq_status status = nq_ledger_load(&ledger, directory, &manifest, nq_job_cancel(job), err);
    if (status == NQ_OK)
        status = add_ledger(&ledger, description, err);
    nq_ledger_free(&ledger);
    return status;
}

nq_status nq_job_describe(const nq_job *job, const nq_count_request *request, bool with_progress,
                          nq_description *description, nq_error *err)
{
    nq_selection chosen;
    NQ_TRY(nq_request_select(job, request, &chosen, err));
    *description = (nq_description){.range = chosen.range, .counted = true, .finished = true};
    for (int n = 0; n <= NQ_MAX_N; n++)
        if (chosen.sizes >> n & 1)
            NQ_TRY(add_size(job, request, n,
                            chosen.range ? nq_size_path(request->directory, n).text : request->directory, with_progress,
                            description, err));
    return NQ_OK;
}

nq_status nq_job_describe_audit(const nq_job *job, const nq_inspect_request *run, const nq_recount_request *request,
                                bool with_progress, nq_description *description, nq_error *err)
{
    nq_directory_info info;
    nq_manifest manifest;
    NQ_TRY(nq_job_identify(job, run, &info, err));
    NQ_TRY(nq_manifest_check_sections(&info.manifest, err));
    NQ_TRY(nq_audit_identify(job, &info.manifest, request, &manifest, err));
    *description =
        (nq_description){.sizes = 1, .parts = manifest.parts.count ? manifest.parts.count : info.manifest.parts.count};
    if (!with_progress)
        return NQ_OK;
    nq_ledger ledger;
    nq_status status = nq_ledger_load(&ledger, request->directory, &manifest, nq_job_cancel(job), err);
    if (status == NQ_OK) {
        nq_sum sum = nq_ledger_sum(&ledger);
        nq_part part = nq_parts_only(&manifest.parts);
        const nq_folder *folder = nq_ledger_folder(&ledger, part);
        bool has_result = (manifest.parts.chosen.count && !part.index) || (folder && folder->result.is_json);
        for (size_t i = 0; i < ledger.record_count; i++) /* also those by which it was widened */
            description->units_done += nq_range_size(ledger.records[i].units);
        description->counted = !nq_ledger_lacks_draws(&ledger) && sum.units_done == sum.units;
        description->finished = description->counted && has_result;
    }
    nq_ledger_free(&ledger);
    return status;
}
