#include "os/cgroup.h"

#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "os/files.h"

/* Reads the limit of the group in a directory. */
typedef uint64_t (*limit_reader)(const char *directory, bool version_2);

/* The number at the start of a file or, with `second`, after its first space. A missing file, "max" and -1 all give
 * UINT64_MAX, which is no limit. */
static uint64_t read_number(const char *directory, const char *name, bool second)
{
    char line[64];
    nq_read_first_line(nq_path_of("%s/%s", directory, name).text, line, sizeof line);
    const char *space = strchr(line, ' '), *text = second && space ? space + 1 : line;
    uint64_t number;
    return nq_take_number(&text, 10, UINT64_MAX, &number) ? number : UINT64_MAX;
}

static uint64_t read_memory(const char *directory, bool version_2)
{
    return read_number(directory, version_2 ? "memory.max" : "memory.limit_in_bytes", false);
}

/* The group may use `quota` of CPU time in each `period`. */
static uint64_t read_cpus(const char *directory, bool version_2)
{
    uint64_t quota = read_number(directory, version_2 ? "cpu.max" : "cpu.cfs_quota_us", false),
             period = read_number(directory, version_2 ? "cpu.max" : "cpu.cfs_period_us", version_2);
    return quota == UINT64_MAX || period == UINT64_MAX || !quota || !period ? UINT64_MAX : (quota - 1) / period + 1;
}

/* Goes from a group up to the root, cutting its path short on the way. Version 2 has no list of controllers. */
static uint64_t least_above(const char *root, const char *controller, char *group, limit_reader read_limit)
{
    for (uint64_t least = UINT64_MAX;;) {
        uint64_t limit = read_limit(nq_path_of("%s/sys/fs/cgroup/%s%s", root, controller, group).text, !*controller);
        least = NQ_MIN(least, limit);
        char *slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

static uint64_t least_limit(const char *root, const char *controller, limit_reader read_limit)
{
    uint64_t least = UINT64_MAX;
    FILE *groups = fopen(nq_path_of("%s/proc/self/cgroup", root).text, "re");
    if (!groups)
        return least;
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) { /* id:controller,controller:path */
        line[strcspn(line, "\n")] = '\0';
        char *list = strchr(line, ':'), *group = list ? strchr(++list, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        if (*list && !strstr(nq_path_of(",%s,", list).text, nq_path_of(",%s,", controller).text))
            continue;
        uint64_t limit = least_above(root, *list ? controller : "", group, read_limit);
        least = NQ_MIN(least, limit);
    }
    fclose(groups);
    return least;
}

uint64_t nq_cgroup_memory_bytes(const char *root)
{
    return least_limit(root, "memory", read_memory);
}

int nq_cgroup_cpus(const char *root)
{
    uint64_t cpus = least_limit(root, "cpu", read_cpus);
    return (int)NQ_MIN(cpus, INT_MAX);
}
