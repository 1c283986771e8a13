#include "job/run.h"

#include "job/checkpoint.h"
#include "os/helper.h"

/* One round over the units that the folder lacks. */
static nq_status count_missing(nq_checkpoint *c, nq_error *err)
{
    nq_totals *totals = c->folder.totals;
    nq_totals added = {
        .manifest = totals->manifest, .units = totals->units, .cost = totals->cost, .effort = totals->effort};
    nq_status status = nq_round_run(c->job, c->assignment, &c->folder.missing, &c->folder.files, &added, err);
    if (!nq_checkpoint_add_round(c, &added))
        status = nq_fail_memory(err);
    nq_totals_free(&added);
    return status;
}

/* Most jobs work in one folder, and need one round there. A job on several parts has a folder for each.
 *
 * Where other jobs have counted some of a round's units, the total has to come from their files. Their records and this
 * job's may overlap in ways that leave small gaps (store/overlaps.h), which take another round. */
static nq_status count_in_directory(nq_checkpoint *c, nq_error *err)
{
    NQ_TRY(nq_blocking(nq_checkpoint_open, c, err));
    while (c->folders_left) {
        NQ_TRY(nq_blocking(nq_checkpoint_enter_folder, c, err));
        while (c->folder.needs_round) {
            NQ_TRY(nq_blocking(nq_checkpoint_prepare_round, c, err));
            NQ_TRY(count_missing(c, err));
            if (c->folder.needs_reading) {
                NQ_TRY(nq_recorder_flush(c->folder.files.recorder, err));
                NQ_TRY(nq_blocking(nq_checkpoint_read_again, c, err));
            }
        }
        NQ_TRY(nq_checkpoint_sync(c, err));
        NQ_TRY(nq_blocking(nq_checkpoint_publish, c, err));
        nq_checkpoint_leave_folder(c, NQ_OK, err);
    }
    return NQ_OK;
}

static nq_status count_in_memory(const nq_job *job, const nq_assignment *assignment, nq_totals *totals, nq_error *err)
{
    nq_ledger empty = {.manifest = totals->manifest};
    bool chosen = nq_manifest_chosen_units(&empty.manifest, &empty.wanted) &&
                  (!assignment->choose_units || assignment->choose_units(assignment->context, &empty));
    totals->unread = false;
    totals->units = empty.wanted.units;
    totals->cost = nq_ranges_cost(&empty.wanted, assignment->plan);
    nq_status status =
        chosen ? nq_round_run(job, assignment, &empty.wanted, &(nq_round_files){0}, totals, err) : nq_fail_memory(err);
    totals->units_added = totals->units_done;
    nq_rank_table_tidy(&totals->by_rank);
    nq_ledger_free(&empty);
    return status;
}

nq_status nq_job_run(const nq_job *job, const nq_assignment *assignment, nq_totals *totals, nq_error *err)
{
    if (!assignment->directory)
        return count_in_memory(job, assignment, totals, err);
    nq_checkpoint c = nq_checkpoint_for(job, assignment, totals);
    return nq_checkpoint_close(&c, count_in_directory(&c, err), err);
}
