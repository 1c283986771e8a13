#include "os/topology.h"

#include <hwloc.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/cgroup.h"
#include "os/crc.h"

static hwloc_topology_t machine;
static hwloc_bitmap_t allowed; /* NULL if the machine could not be read */

/* The objects of a type that have an allowed CPU. Returns the one with that index, or else NULL and their number. */
static hwloc_obj_t find_allowed(hwloc_obj_type_t type, int index, int *count)
{
    *count = 0;
    for (hwloc_obj_t object = NULL;
         (object = hwloc_get_next_obj_covering_cpuset_by_type(machine, allowed, type, object));)
        if ((*count)++ == index)
            return object;
    return NULL;
}

static void describe(nq_topology *topology)
{
    int count, cpus = hwloc_bitmap_weight(allowed);
    topology->cpus = NQ_MIN(NQ_MAX(cpus, 1), topology->quota_cpus);
    hwloc_obj_t core = find_allowed(HWLOC_OBJ_CORE, 0, &count);
    if (core)
        topology->cpus_per_core = NQ_MAX(hwloc_bitmap_weight(core->complete_cpuset), 1);
    find_allowed(HWLOC_OBJ_CORE, -1, &count);
    topology->cores = count ? NQ_MIN(count, topology->cpus) : topology->cpus;
    for (int cpu = hwloc_bitmap_first(allowed); cpu >= 0; cpu = hwloc_bitmap_next(allowed, cpu))
        topology->cpuset = nq_crc(topology->cpuset, &cpu, sizeof cpu);
    hwloc_obj_t cache = find_allowed(HWLOC_OBJ_L2CACHE, 0, &count);
    if (cache) {
        int sharing = hwloc_get_nbobjs_inside_cpuset_by_type(machine, cache->cpuset, HWLOC_OBJ_CORE);
        topology->cache_bytes = cache->attr->cache.size / NQ_MAX(sharing, 1);
    }
    hwloc_obj_t package = find_allowed(HWLOC_OBJ_PACKAGE, 0, &count);
    const char *model = package ? hwloc_obj_get_info_by_name(package, "CPUModel") : NULL;
    if (model)
        nq_copy_name(topology->cpu, sizeof topology->cpu, model);
}

/* Where hwloc finds HWLOC_XMLFILE by itself, it takes that for another machine and ignores our binding, whatever the
 * flags say. It heeds them for a file that it is given. */
static bool load_machine(void)
{
    if (hwloc_topology_init(&machine))
        return false;
    const char *file = getenv("HWLOC_XMLFILE");
    if (file)
        hwloc_topology_set_xml(machine, file); /* if that fails, it looks at the machine itself */
    return !hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM) && !hwloc_topology_load(machine);
}

const nq_topology *nq_topology_get(void)
{
    static nq_topology topology;
    if (topology.cores)
        return &topology;
    topology =
        (nq_topology){.cores = 1, .cpus = 1, .cpus_per_core = 1, .quota_cpus = nq_cgroup_cpus(""), .cpu = "unknown"};
    if (!load_machine() || !(allowed = hwloc_bitmap_alloc()))
        return &topology;
    hwloc_const_bitmap_t all = hwloc_topology_get_topology_cpuset(machine);
    if (hwloc_get_cpubind(machine, allowed, HWLOC_CPUBIND_THREAD))
        hwloc_bitmap_copy(allowed, all);
    hwloc_bitmap_and(allowed, allowed, all);
    describe(&topology);
    return &topology;
}

void nq_topology_pin(nq_pinning pinning, int thread)
{
    static const hwloc_obj_type_t types[] = {HWLOC_OBJ_CORE, HWLOC_OBJ_PU};
    for (size_t i = 0; allowed && i < NQ_LENGTH(types); i++) {
        int count;
        find_allowed(types[i], -1, &count);
        if (count != pinning.total)
            continue;
        hwloc_bitmap_t own = hwloc_bitmap_alloc();
        if (own && !hwloc_bitmap_and(own, allowed, find_allowed(types[i], pinning.first + thread, &count)->cpuset))
            hwloc_set_cpubind(machine, own, HWLOC_CPUBIND_THREAD); /* a refusal costs a little speed, no more */
        hwloc_bitmap_free(own);
        return;
    }
}
