/* nqueens-mpi: runs a command on the ranks that take part in it, and turns its status into a message and an exit code.
 *
 * Of the ranks of a job, only rank 0 prints and exits with a failure: any other would make mpirun kill the rest. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/commands/table.h"
#include "cli/output/progress.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "cli/tasks.h"
#include "core/kernels/dispatch.h"
#include "mpi/main_thread.h"
#include "mpi/worker.h"
#include "mpi/world.h"
#include "os/memory_limit.h"
#include "os/mpirun_killer.h"
#include "os/signals.h"
#include "os/watchdog.h"

static void run_command(void *context)
{
    nq_invocation *invocation = context;
    nq_error error = {{0}};
    nq_status status = invocation->status = nq_command_spec_of(invocation->options.command)->run(invocation, &error);
    if (status == NQ_STOPPED && !invocation->said_stopped)
        nq_say_stopped(&invocation->options, invocation->job.stop, NULL);
    else if (status != NQ_OK && status != NQ_STOPPED)
        nq_say("%s", error.message);
}

/* Runs on the watchdog's thread. Ending here is as safe for a run as a kill. */
static void give_up(void *context)
{
    const nq_invocation *invocation = context;
    nq_say("warning: not waiting any longer for a disk, an input or a rank that does not answer");
    nq_say_stopped(&invocation->options, invocation->job.stop, NULL);
    nq_mpirun_killer_start();
    _exit(NQ_STOPPED);
}

static nq_status lead(nq_invocation *invocation, nq_error *err)
{
    nq_job *job = &invocation->job;
    nq_patience patience = {job->silence_s, job->stop, &job->listener};
    nq_stop_note_progress(job->stop, 0);
    nq_status served = nq_main_thread_serve(&patience, run_command, invocation, err);
    if (served != NQ_OK)
        nq_say("%s", err->message);
    nq_stop_note_progress(job->stop, INFINITY); /* the waits that remain have ends of their own */
    nq_master_dismiss(&patience);
    return served == NQ_OK ? invocation->status : served;
}

/* For a command that needs no other rank, and for a command line that is wrong: then `usage` says how. */
static nq_status run_alone(nq_invocation *invocation, const nq_error *usage, nq_status usage_status)
{
    nq_error error = {{0}};
    bool leads;
    nq_status status = nq_tasks_connect(&invocation->options, usage, &leads, &error);
    if (status != NQ_OK) {
        nq_say("%s", error.message);
        return status;
    }
    if (!leads)
        return NQ_OK;
    if (usage) {
        nq_say("%s", usage->message);
        return usage_status;
    }
    run_command(invocation);
    return invocation->status;
}

/* For a command that has all ranks at work, and that a signal or a time limit stops cleanly. */
static nq_status run_on_all_ranks(nq_invocation *invocation)
{
    nq_job *job = &invocation->job;
    nq_error error = {{0}};
    nq_signals_catch(job->stop);
    nq_stop_note_progress(job->stop, job->silence_s); /* MPI's start cannot be cut short, and may take that long */
    bool leads = invocation->options.launch.task == 0;
    nq_status status = leads ? nq_watchdog_start(job->stop, give_up, invocation, &error) : NQ_OK;
    if (status == NQ_OK)
        status = nq_tasks_connect(&invocation->options, NULL, &leads, &error);
    nq_signals_catch(job->stop); /* some MPI libraries take SIGUSR1 for themselves */
    if (status == NQ_OK && !leads) {
        nq_stop_note_progress(job->stop, INFINITY); /* a worker's waits have ends of their own */
        status = nq_worker_serve(job->silence_s, job->stop, &error);
    } else if (status == NQ_OK) {
        status = nq_watchdog_start(job->stop, give_up, invocation, &error); /* if it did not know that it leads */
        if (status == NQ_OK)
            return lead(invocation, &error);
    }
    if (status != NQ_OK)
        nq_say("%s", error.message);
    return status;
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
