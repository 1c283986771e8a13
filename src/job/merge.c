#include "job/merge.h"

#include <stdlib.h>

#include "job/checkpoint.h"
#include "store/copier.h"
#include "store/directory_info.h"
#include "store/loader.h"
#include "store/shard_damage.h"

/* The directories of one N. */
typedef struct {
    const nq_job *job;
    nq_source *sources; /* the first is the one that is merged into; of the others, only those that hold a run */
    nq_path *paths;
    size_t count;
    nq_manifest manifest;
    bool fresh; /* the first holds no run yet */
} merger;

static const char *directory_at(const nq_merge_request *request, size_t i)
{
    return i ? request->others[i - 1] : request->directory;
}

/* Finds the N of the directories that hold ranges, or none if they hold single runs. */
static nq_status find_sizes(const nq_job *job, const nq_merge_request *request, uint64_t *sizes, nq_error *err)
{
    const char *single = NULL, *range = NULL;
    for (size_t i = 0; i <= request->other_count; i++) {
        const char *directory = directory_at(request, i);
        bool may_be_new = !i && request->other_count;
        if (!may_be_new && nq_is_no_directory(directory))
            return nq_fail(err, NQ_ERR_INPUT, "'%s' is not a directory", directory);
        nq_directory_info info;
        NQ_TRY((i ? nq_folder_identify : nq_directory_identify)(directory, nq_job_cancel(job), &info, err));
        if (!may_be_new && info.contents == NQ_HOLDS_NOTHING)
            return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json", directory);
        single = info.contents == NQ_HOLDS_RUN ? directory : single;
        range = info.contents == NQ_HOLDS_RANGE ? directory : range;
        *sizes |= info.contents == NQ_HOLDS_RANGE ? info.sizes : 0;
    }
    if (single && range)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N, and %s a single run; give one N of the range", range,
                       single);
    return NQ_OK;
}

/* For a range, n is the N that is meant; else it is negative. The manifest has format 0 if no directory has that N. */
static nq_status gather(merger *m, const nq_merge_request *request, int n, nq_error *err)
{
    m->count = 0;
    m->manifest.format = 0;
    for (size_t i = 0; i <= request->other_count; i++) {
        nq_path *path = &m->paths[m->count];
        *path = n < 0 ? nq_path_of("%s", directory_at(request, i)) : nq_size_path(directory_at(request, i), n);
        nq_directory_info info;
        NQ_TRY((i ? nq_folder_identify : nq_directory_identify)(path->text, nq_job_cancel(m->job), &info, err));
        bool has_run = info.contents == NQ_HOLDS_RUN;
        m->fresh = i ? m->fresh : !has_run;
        if (has_run || !i)
            m->sources[m->count++] =
                (nq_source){path->text, info.is_folder ? nq_parts_only(&info.manifest.parts) : (nq_part){0}};
        info.manifest.parts.chosen = (nq_number_list){0};
        if (has_run && m->manifest.format)
            NQ_TRY(nq_manifest_expect(path->text, &info.manifest, &m->manifest, err));
        else if (has_run)
            m->manifest = info.manifest;
    }
    return NQ_OK;
}

static nq_status read_and_check(const merger *m, nq_ledger *all, nq_error *err)
{
    NQ_TRY(nq_ledger_load_all(all, m->sources, m->count, &m->manifest, nq_job_cancel(m->job), err));
    NQ_TRY(nq_shard_damage_check(all, nq_job_cancel(m->job), err));
    NQ_TRY(nq_copier_check(all, err));
    nq_totals totals = {.manifest = m->manifest};
    nq_status status = nq_totals_read(&totals, all) ? nq_totals_check_ledger(&totals, all, err) : nq_fail_memory(err);
    nq_totals_free(&totals);
    return status;
}

static nq_status check_alone(const merger *m, nq_error *err)
{
    nq_ledger all = {0};
    nq_status status = read_and_check(m, &all, err);
    nq_ledger_free(&all);
    return status;
}

static nq_status copy_into(const merger *m, nq_store *store, nq_ledger *all, nq_error *err)
{
    if (m->manifest.shards) { /* the lock is a file, which a directory gets only if the merge is not refused */
        NQ_TRY(check_alone(m, err));
        NQ_TRY(nq_store_open(store, all, err));
        nq_ledger_free(all);
    }
    NQ_TRY(read_and_check(m, all, err));
    if (m->fresh)
        NQ_TRY(nq_store_prepare(store, (nq_part){0}, err));
    size_t copied;
    NQ_TRY(nq_copier_copy(all, store, &copied, err));
    nq_note(&m->job->listener, "copied %zu file%s into %s", copied, nq_plural(copied), store->directory);
    return NQ_OK;
}

static nq_status copy(const merger *m, nq_error *err)
{
    nq_store store = {.directory = m->paths->text,
                      .manifest = m->manifest,
                      .listener = &m->job->listener,
                      .cancel = nq_job_cancel(m->job)};
    nq_ledger all = {0};
    nq_status status = copy_into(m, &store, &all, err);
    nq_ledger_free(&all);
    nq_store_close(&store);
    return status;
}

/* A job without its rounds. It gives NQ_STOPPED if units are missing. */
static nq_status publish_if_complete(nq_checkpoint *c, nq_error *err)
{
    NQ_TRY(nq_checkpoint_open(c, err));
    if (!c->folders_left)
        return NQ_OK;
    NQ_TRY(nq_checkpoint_enter_folder(c, err));
    return nq_totals_is_complete(c->totals) ? nq_checkpoint_publish(c, err) : NQ_STOPPED;
}

static nq_status add_up(const merger *m, bool in_range, nq_recipient recipient, nq_error *err)
{
    nq_directory_info info; /* it may have new parts now */
    NQ_TRY(nq_directory_identify(m->paths->text, nq_job_cancel(m->job), &info, err));
    nq_counted counted = {.totals = {.manifest = info.manifest, .unread = true},
                          .in_range = in_range,
                          .unique = info.manifest.problem.least_only};
    nq_assignment nothing_to_count = {.directory = m->paths->text};
    nq_checkpoint c = nq_checkpoint_for(m->job, &nothing_to_count, &counted.totals);
    nq_status status = counted.status = nq_checkpoint_close(&c, publish_if_complete(&c, err), err);
    counted.result = counted.totals.count;
    if (status == NQ_OK || status == NQ_STOPPED || (status == NQ_ERR_CHECK && counted.totals.rejected)) {
        nq_status delivered = recipient.deliver(recipient.context, &counted, err);
        status = delivered == NQ_OK ? status : delivered;
    }
    nq_totals_free(&counted.totals);
    return status;
}

static nq_status merge_run(merger *m, const nq_merge_request *request, int n, nq_recipient recipient, nq_error *err)
{
    NQ_TRY(gather(m, request, n, err));
    if (m->count > 1)
        NQ_TRY(copy(m, err));
    return m->manifest.format ? add_up(m, n >= 0, recipient, err) : NQ_OK;
}

/* A run that is unfinished does not keep the later ones from their turn. */
static nq_status merge_range(merger *m, const nq_merge_request *request, uint64_t sizes, nq_recipient recipient,
                             nq_error *err)
{
    for (int n = 0; n <= NQ_MAX_N; n++)
        if (sizes >> n & 1) {
            NQ_TRY(gather(m, request, n, err));
            NQ_TRY(m->count > 1 ? check_alone(m, err) : NQ_OK);
        }
    nq_status worst = NQ_OK;
    for (int n = 0; n <= NQ_MAX_N; n++) {
        nq_status status = sizes >> n & 1 ? merge_run(m, request, n, recipient, err) : NQ_OK;
        if (status != NQ_OK && status != NQ_STOPPED)
            return status;
        worst = status == NQ_OK ? worst : status;
    }
    return worst;
}

nq_status nq_job_merge(const nq_job *job, const nq_merge_request *request, nq_recipient recipient, nq_error *err)
{
    uint64_t sizes = 0;
    NQ_TRY(find_sizes(job, request, &sizes, err));
    merger m = {.job = job,
                .sources = calloc(request->other_count + 1, sizeof *m.sources),
                .paths = calloc(request->other_count + 1, sizeof *m.paths)};
    nq_status status = !m.sources || !m.paths ? nq_fail_memory(err)
                       : sizes                ? merge_range(&m, request, sizes, recipient, err)
                                              : merge_run(&m, request, -1, recipient, err);
    free(m.sources);
    free(m.paths);
    return status;
}
