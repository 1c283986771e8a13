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
    const char *folder;
    nq_totals *totals;
    uint32_t run_id;
    nq_recorder *recorder;
    nq_progress progress;
    nq_path beacon;
    int ranks;
    struct load {
        int threads;
        double busy_s;
    } * loads;
} counting;

nq_round nq_round_for(const nq_options *options, const nq_plan *plan, const nq_ranges *todo)
{
    nq_round round = {
        .orders = {.problem = plan->problem, .threads = options->threads, .silence_s = options->silence_s},
        .plan = plan,
        .todo = todo};
    nq_copy_name(round.orders.kernel, sizeof round.orders.kernel, options->kernel);
    /* The margin is for stopping the ranks and syncing the files. */
    if (options->time_limit_s > 0)
        round.deadline_s = options->began_s + options->time_limit_s - fmin(0.08 * options->time_limit_s, 30);
    return round;
}

static void remove_beacon(counting *c)
{
    if (c->beacon.text[0])
        unlink(c->beacon.text);
    c->beacon.text[0] = '\0';
}

static nq_status begin(void *context, const nq_profile *profiles, int ranks, nq_error *err)
{
    counting *c = context;
    nq_totals *totals = c->totals;
    remove_beacon(c);
    c->loads = calloc(ranks, sizeof *c->loads);
    if (!c->loads)
        return nq_fail_memory(err);
    c->ranks = totals->ranks = ranks;
    memcpy(totals->cpu, profiles[0].cpu, sizeof totals->cpu);
    for (int rank = 0; rank < ranks; rank++) {
        c->loads[rank].threads = profiles[rank].threads;
        if (!nq_totals_add(totals,
                           &(nq_rank_total){.origin = profiles[rank].origin, .threads = profiles[rank].threads}))
            return nq_fail_memory(err);
    }
    if (c->folder)
        NQ_TRY(nq_recorder_open(&c->recorder, c->folder, ranks, err));
    c->progress = nq_progress_begin(c->options, nq_manifest_label(&totals->manifest).text, nq_totals_units(totals),
                                    c->todo->units);
    return NQ_OK;
}

static nq_status accept(void *context, const nq_record *record, const nq_origin *origin, nq_error *err)
{
    counting *c = context;
    c->loads[origin->rank].busy_s += record->seconds;
    if (!nq_totals_add_record(c->totals, record, origin))
        return nq_fail_memory(err);
    return c->recorder ? nq_recorder_add(c->recorder, &(nq_record_line){*record, *origin, c->run_id}, err) : NQ_OK;
}

static nq_status tick(void *context, uint64_t units_left, bool ending, nq_error *err)
{
    counting *c = context;
    if (!ending)
        nq_progress_show(&c->progress, units_left);
    if (c->recorder && ending)
        nq_recorder_hurry(c->recorder);
    return c->recorder ? nq_recorder_check(c->recorder, err) : NQ_OK;
}

/* A file with a fresh name shows whether a rank sees this very directory, and not a copy of it. */
static nq_status prepare_shards(counting *c, nq_orders *orders, nq_error *err)
{
    orders->shards = c->totals->manifest.shards;
    NQ_TRY(nq_make_directories(nq_path_of("%s/solutions", c->folder).text, err));
    if (!realpath(c->folder, orders->folder.text))
        return nq_fail_errno(err, "cannot resolve %s", c->folder);
    snprintf(orders->beacon, sizeof orders->beacon, ".beacon-%.6f", nq_unix_time_s());
    c->beacon = nq_path_of("%s/solutions/%s", c->folder, orders->beacon);
    return nq_append(c->beacon.text, NULL, 0, false, err);
}

static void add_balance(const counting *c, nq_balance *balance)
{
    double busy_s = 0, longest_s = 0, threads = 0;
    for (int rank = 0; rank < c->ranks; rank++) {
        busy_s += c->loads[rank].busy_s;
        threads += c->loads[rank].threads;
        longest_s = fmax(longest_s, c->loads[rank].busy_s / fmax(c->loads[rank].threads, 1));
    }
    balance->mean_s += busy_s / fmax(threads, 1);
    balance->longest_s += longest_s;
}

nq_status nq_round_run(const nq_options *options, const nq_plan *plan, const nq_ranges *todo, const char *folder,
                       nq_totals *totals, nq_balance *balance, nq_error *err)
{
    counting c = {.options = options,
                  .todo = todo,
                  .folder = folder,
                  .totals = totals,
                  .run_id = nq_manifest_id(&totals->manifest)};
    nq_round round = nq_round_for(options, plan, todo);
    round.context = &c;
    round.begin = begin;
    round.accept = accept;
    round.tick = tick;
    double earlier_cpu_s = totals->cpu_s, cpu_s = 0;
    nq_status status = totals->manifest.shards ? prepare_shards(&c, &round.orders, err) : NQ_OK;
    if (status == NQ_OK)
        status = nq_master_run(&round, &cpu_s, err);
    totals->cpu_s = earlier_cpu_s + cpu_s; /* unlike the records' sum, this includes the main threads */
    nq_progress_end();
    remove_beacon(&c);
    add_balance(&c, balance);
    free(c.loads);
    bool failed = status != NQ_OK && status != NQ_STOPPED;
    nq_status closed = nq_recorder_close(c.recorder, failed ? NULL : err);
    return failed || closed == NQ_OK ? status : closed;
}
