#include "os/memory_limit.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/cgroup.h"

enum {
    PROCESS_BYTES = 16 << 20, /* the program and its libraries, MPI among them */
    PIECE_BYTES = 12 << 20    /* a thread's solutions in memory, before and after compression */
};

uint64_t nq_rank_bytes(uint64_t threads_bytes, int threads, bool shards)
{
    return PROCESS_BYTES + threads_bytes + (shards ? (uint64_t)threads * PIECE_BYTES : 0);
}

uint64_t nq_host_memory_limit(const char *root)
{
    uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t group = nq_cgroup_memory_bytes(root);
    return NQ_MIN(machine, group);
}

static uint64_t resource_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) || limit.rlim_cur == RLIM_INFINITY ? UINT64_MAX : limit.rlim_cur;
}

uint64_t nq_process_memory_limit(void)
{
    uint64_t space = resource_limit(RLIMIT_AS), data = resource_limit(RLIMIT_DATA);
    return NQ_MIN(space, data);
}

void nq_spare_address_space(void)
{
    enum { STACK_BYTES = 2 << 20 }; /* as glibc gives under `ulimit -s unlimited` */
    uint64_t limit = nq_process_memory_limit();
    if (limit == UINT64_MAX)
        return;
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, (int)NQ_MIN((limit >> 32) + 1, 64));
#endif
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}
