/* nqueens-mpi: runs a command on the ranks that take part in it, and turns its status into a message and an exit code.
 *
 * Of the ranks of a job, only rank 0 prints and exits with a failure: any other would make mpirun kill the rest. */
#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "base/clock.h"
#include "cli/commands/table.h"
#include "cli/output/events.h"
#include "cli/output/progress.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "cli/tasks.h"
#include "core/kernels/dispatch.h"
#include "mpi/master.h"
#include "mpi/worker.h"
#include "mpi/world.h"
#include "os/helper.h"
#include "os/memory_limit.h"
#include "os/process.h"
#include "os/signals.h"
#include "os/watchdog.h"

static nq_status report_failure(nq_status status, const nq_error *error)
{
    if (status != NQ_OK)
        nq_say("%s", error->message);
    return status;
}

static nq_status run_command(nq_invocation *invocation)
{
    nq_error error = {{0}};
    nq_status status = nq_command_spec_of(invocation->options.command)->run(invocation, &error);
    if (status != NQ_STOPPED)
        return report_failure(status, &error);
    if (!invocation->said_stopped)
        nq_say_stopped(&invocation->options, invocation->job.stop, NULL);
    return status;
}

/* For a command that needs no other rank, and for a command line that is wrong: then `usage` says how. */
static nq_status run_alone(nq_invocation *invocation, const nq_error *usage, nq_status usage_status)
{
    nq_error error = {{0}};
    bool leads;
    NQ_TRY(report_failure(nq_tasks_connect(&invocation->options, usage, &leads, &error), &error));
    if (!leads)
        return NQ_OK;
    return usage ? report_failure(usage_status, usage) : run_command(invocation);
}

/* Runs on the watchdog's thread. */
static void end_job(void *context, nq_status status, const char *why)
{
    const nq_invocation *invocation = context;
    char host[NQ_HOST_CHARS];
    nq_host_name(host, sizeof host);
    if (status == NQ_STOPPED) {
        nq_say("warning: %s", why);
        nq_say_stopped(&invocation->options, invocation->job.stop, NULL);
    } else {
        nq_say("rank %d on host %s: %s", nq_world_rank(), host, why);
    }
    nq_events_end(status);
    nq_world_abort((int)status);
}

/* Makes a signal or the time limit stop the job, even while MPI starts. */
static nq_status prepare_to_stop(nq_invocation *invocation, nq_error *err)
{
    /* A disk gets this many times the silence limit, as a file server can take a quarter of an hour to fail over. */
    enum { DISK_SILENCES = 20 };
    const nq_job *job = &invocation->job;
    nq_signals_catch(job->stop);
    /* MPI's start cannot be cut short, and may take that long. A worker's waits have ends of their own. */
    nq_stop_note_progress(job->stop, invocation->options.launch.task ? INFINITY : job->silence_s);
    return nq_watchdog_start((nq_watchdog_config){job->stop, DISK_SILENCES * job->silence_s, end_job, invocation}, err);
}

static nq_status run_as_master(nq_invocation *invocation)
{
    nq_job *job = &invocation->job;
    if (nq_world_size() > 1)
        nq_while_blocked(nq_master_answer_workers, job->stop);
    static nq_allocation allocation;
    allocation = nq_allocation_read(invocation->options.launch, nq_tasks_neighbours(&invocation->options));
    job->allocation = &allocation;
    nq_stop_note_progress(job->stop, 0);
    nq_status status = run_command(invocation);
    nq_events_end(status);
    nq_stop_note_progress(job->stop, INFINITY); /* the waits that remain have ends of their own */
    nq_master_dismiss((nq_master_config){job->silence_s, job->stop, &job->listener});
    return status;
}

/* For a command that has all ranks at work, and that a signal or a time limit stops cleanly. */
static nq_status run_on_all_ranks(nq_invocation *invocation)
{
    nq_job *job = &invocation->job;
    nq_error error = {{0}};
    bool leads;
    if (invocation->options.events)
        nq_events_enable(job->stop);
    NQ_TRY(report_failure(prepare_to_stop(invocation, &error), &error));
    NQ_TRY(report_failure(nq_tasks_connect(&invocation->options, NULL, &leads, &error), &error));
    nq_signals_catch(job->stop); /* again, as some MPI libraries take SIGUSR1 for themselves */
    if (leads)
        return run_as_master(invocation);
    nq_stop_note_progress(job->stop, INFINITY);
    return report_failure(nq_worker_serve(job->silence_s, job->stop, &error), &error);
}

int main(int argc, char **argv)
{
    static nq_stop stop; /* other threads use these two until the process is gone */
    static nq_invocation invocation;
    double began_s = nq_now_s();
    nq_spare_address_space();
    signal(SIGPIPE, SIG_IGN); /* both become write errors, which are checked */
    signal(SIGXFSZ, SIG_IGN);
    nq_error error = {{0}};
    nq_options *options = &invocation.options;
    nq_status status = nq_options_parse(options, argc, argv, &error);
    options->launch = nq_launch_detect();
    invocation.job = (nq_job){.name = nq_job_name_create(),
                              .kernel = nq_kernel_choice(options->kernel),
                              .mpi = nq_world_library(),
                              .threads = options->threads,
                              .silence_s = options->silence_s,
                              .scheduling = options->scheduling,
                              .stop = &stop};
    nq_progress_attach(&invocation.job, options);
    if (options->time_limit_s > 0)
        nq_stop_set_limit(&stop, began_s, options->time_limit_s);

    status = status == NQ_OK && nq_uses_all_ranks(options)
                 ? run_on_all_ranks(&invocation)
                 : run_alone(&invocation, status == NQ_OK ? NULL : &error, status);
    nq_world_end((int)status, 2 * options->silence_s);
    return (int)status;
}
