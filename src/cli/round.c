#include "cli/round.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/output/progress.h"
#include "os/clock.h"
#include "run/store/recorder.h"

typedef struct {
    const nq_options *options;
    const nq_ranges *todo;
    const char *tree;
    nq_outcome *outcome;
    uint32_t run_id;
    nq_journal *journal;
    nq_progress progress;
    nq_path probe;
    int ranks;
    struct load {
        int threads;
        double busy_s;
    } * loads;
} job;

nq_task nq_task_for(const nq_options *options, const nq_plan *plan, const nq_ranges *todo)
{
    nq_task task = {.job = {.problem = plan->problem, .threads = options->threads, .silence_s = options->silence_s},
                    .plan = plan,
                    .todo = todo};
    nq_copy_name(task.job.kernel, sizeof task.job.kernel, options->kernel);
    /* The margin is for stopping the ranks and syncing the files. */
    if (options->time_limit_s > 0)
        task.deadline_s = options->began_s + options->time_limit_s - fmin(0.08 * options->time_limit_s, 30);
    return task;
}

static void remove_probe(job *j)
{
    if (j->probe.text[0])
        unlink(j->probe.text);
    j->probe.text[0] = '\0';
}

static nq_status begin(void *context, const nq_profile *profiles, int ranks, nq_error *err)
{
    job *j = context;
    nq_outcome *outcome = j->outcome;
    remove_probe(j);
    j->loads = calloc(ranks, sizeof *j->loads);
    if (!j->loads)
        return nq_fail_memory(err);
    j->ranks = outcome->ranks = ranks;
    memcpy(outcome->cpu, profiles[0].cpu, sizeof outcome->cpu);
    for (int rank = 0; rank < ranks; rank++) {
        j->loads[rank].threads = profiles[rank].threads;
        if (!nq_outcome_add(outcome, &(nq_share){.origin = profiles[rank].origin, .threads = profiles[rank].threads}))
            return nq_fail_memory(err);
    }
    if (j->tree)
        NQ_TRY(nq_journal_open(&j->journal, j->tree, ranks, err));
    j->progress = nq_progress_begin(j->options, nq_manifest_label(&outcome->manifest).text, nq_outcome_units(outcome),
                                    j->todo->units);
    return NQ_OK;
}

static nq_status accept(void *context, const nq_record *result, nq_error *err)
{
    job *j = context;
    nq_record record = *result;
    record.run_id = j->run_id;
    j->loads[record.origin.rank].busy_s += record.result.seconds;
    if (!nq_outcome_add_record(j->outcome, &record))
        return nq_fail_memory(err);
    return j->journal ? nq_journal_add(j->journal, &record, err) : NQ_OK;
}

static nq_status tick(void *context, uint64_t units_left, bool ending, nq_error *err)
{
    job *j = context;
    if (!ending)
        nq_progress_show(&j->progress, units_left);
    if (j->journal && ending)
        nq_journal_hurry(j->journal);
    return j->journal ? nq_journal_check(j->journal, err) : NQ_OK;
}

/* A file with a fresh name shows whether a rank sees this very directory, and not a copy of it. */
static nq_status prepare_shards(job *j, nq_job *orders, nq_error *err)
{
    orders->shards = j->outcome->manifest.shards;
    NQ_TRY(nq_make_directories(nq_path_of("%s/solutions", j->tree).text, err));
    if (!realpath(j->tree, orders->tree.text))
        return nq_fail_errno(err, "cannot resolve %s", j->tree);
    snprintf(orders->probe, sizeof orders->probe, ".probe-%.6f", nq_unix_time_s());
    j->probe = nq_path_of("%s/solutions/%s", j->tree, orders->probe);
    return nq_append(j->probe.text, NULL, 0, false, err);
}

static void add_balance(const job *j, nq_balance *balance)
{
    double busy_s = 0, longest_s = 0, threads = 0;
    for (int rank = 0; rank < j->ranks; rank++) {
        busy_s += j->loads[rank].busy_s;
        threads += j->loads[rank].threads;
        longest_s = fmax(longest_s, j->loads[rank].busy_s / fmax(j->loads[rank].threads, 1));
    }
    balance->mean_s += busy_s / fmax(threads, 1);
    balance->longest_s += longest_s;
}

nq_status nq_job_run(const nq_options *options, const nq_plan *plan, const nq_ranges *todo, const char *tree,
                     nq_outcome *outcome, nq_balance *balance, nq_error *err)
{
    job j = {.options = options,
             .todo = todo,
             .tree = tree,
             .outcome = outcome,
             .run_id = nq_manifest_id(&outcome->manifest)};
    nq_task task = nq_task_for(options, plan, todo);
    task.context = &j;
    task.begin = begin;
    task.accept = accept;
    task.tick = tick;
    double earlier_cpu_s = outcome->cpu_s, cpu_s = 0;
    nq_status status = outcome->manifest.shards ? prepare_shards(&j, &task.job, err) : NQ_OK;
    if (status == NQ_OK)
        status = nq_master_run(&task, &cpu_s, err);
    outcome->cpu_s = earlier_cpu_s + cpu_s; /* unlike the records' sum, this includes the main threads */
    nq_progress_end();
    remove_probe(&j);
    add_balance(&j, balance);
    free(j.loads);
    bool failed = status != NQ_OK && status != NQ_STOPPED;
    nq_status closed = nq_journal_close(j.journal, failed ? NULL : err);
    return failed || closed == NQ_OK ? status : closed;
}
