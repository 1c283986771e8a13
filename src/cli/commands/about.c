/* nqueens-mpi help [COMMAND], and nqueens-mpi --version */
#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/help.h"
#include "cli/output/say.h"
#include "core/kernels/dispatch.h"
#include "mpi/world.h"
#include "os/build.h"

nq_status nq_command_help(nq_invocation *invocation, nq_error *err)
{
    if (invocation->options.lists_values)
        nq_print_values();
    else
        nq_print_help(invocation->options.topic);
    return nq_flush_results(err);
}

nq_status nq_command_version(nq_invocation *invocation, nq_error *err)
{
    (void)invocation;
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(NULL, &kernel, err));
    printf("nqueens-mpi %s\nrun format %d; best kernel here %s; %s\n", nq_version(), NQ_FORMAT_VERSION, kernel->name,
           nq_world_library());
    printf("commit %s; built with %s\n", nq_this_build.commit, nq_this_build.compiler);
    return nq_flush_results(err);
}
