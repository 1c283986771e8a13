#include "os/memory_limit.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "os/files.h"

enum {
    PROCESS_BYTES = 16 << 20, /* the program and its libraries, MPI among them */
    PIECE_BYTES = 12 << 20    /* a thread's solutions in memory, before and after compression */
};

uint64_t nq_rank_bytes(uint64_t counter_bytes, int threads, bool shards)
{
    return PROCESS_BYTES + threads * (counter_bytes + (shards ? PIECE_BYTES : 0));
}

/* A missing file, or "max", is no limit. */
static uint64_t read_limit(const char *path)
{
    char text[32] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(text, sizeof text, file))
            text[0] = '\0';
        fclose(file);
    }
    uint64_t limit;
    return nq_take_number(&(const char *){text}, 10, UINT64_MAX, &limit) ? limit : UINT64_MAX;
}

/* Goes from a group up to the root, cutting its path short on the way. */
static uint64_t group_limit(const char *root, const char *mount, char *group, const char *file)
{
    for (uint64_t least = UINT64_MAX;;) {
        uint64_t limit = read_limit(nq_path_of("%s%s%s/%s", root, mount, group, file).text);
        least = NQ_MIN(least, limit);
        char *slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

uint64_t nq_host_memory_limit(const char *root)
{
    uint64_t least = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    FILE *groups = fopen(nq_path_of("%s/proc/self/cgroup", root).text, "re");
    if (!groups)
        return least;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) { /* id:controllers:path */
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':'), *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        uint64_t limit = !*controllers ? group_limit(root, "/sys/fs/cgroup", group, "memory.max")
                         : strstr(controllers, "memory")
                             ? group_limit(root, "/sys/fs/cgroup/memory", group, "memory.limit_in_bytes")
                             : UINT64_MAX;
        least = NQ_MIN(least, limit);
    }
    fclose(groups);
    return least;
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
