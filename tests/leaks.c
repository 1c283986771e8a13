/* Open MPI leaks, in libraries that it has unloaded by the end. So leaks are looked for only without a launcher. */
#include "os/launch.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __lsan_is_turned_off(void);

int __lsan_is_turned_off(void)
{
    return nq_launch_detect().by_mpi;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
