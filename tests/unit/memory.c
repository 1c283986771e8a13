#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "core/counter.h"
#include "mpi/hosts.h"
#include "os/cgroup.h"
#include "os/launch.h"
#include "os/memory_limit.h"
#include "unit/check.h"

static void put_text(const char *root, const char *directory, const char *name, const char *text)
{
    put_file(nq_path_of("%s/%s", root, directory).text, name, text, strlen(text));
}

TEST(the_least_limit_of_a_group_and_its_parents_holds)
{
    nq_path v2 = scratch_directory(), v1 = scratch_directory();
    put_text(v2.text, "proc/self", "cgroup", "0::/slurm/job_7/task_0\n");
    put_text(v2.text, "sys/fs/cgroup/slurm/job_7/task_0", "memory.max", "max\n");
    put_text(v2.text, "sys/fs/cgroup/slurm/job_7", "memory.max", "5000000\n");
    put_text(v2.text, "sys/fs/cgroup/slurm", "memory.max", "9000000\n");
    CU_ASSERT_EQUAL(nq_host_memory_limit(v2.text), 5000000);
    put_text(v1.text, "proc/self", "cgroup", "3:cpuset:/other\n4:memory:/job\n0::/\n");
    put_text(v1.text, "sys/fs/cgroup/memory/job", "memory.limit_in_bytes", "7000000\n");
    put_text(v1.text, "sys/fs/cgroup/memory", "memory.limit_in_bytes", "9223372036854771712\n");
    CU_ASSERT_EQUAL(nq_host_memory_limit(v1.text), 7000000);
}

TEST(a_cpu_quota_is_rounded_up_and_limits_the_default_threads)
{
    nq_path v2 = scratch_directory(), v1 = scratch_directory();
    CU_ASSERT_EQUAL(nq_cgroup_cpus(v2.text), INT_MAX);
    put_text(v2.text, "proc/self", "cgroup", "0::/pod/box\n");
    put_text(v2.text, "sys/fs/cgroup/pod/box", "cpu.max", "max 100000\n");
    CU_ASSERT_EQUAL(nq_cgroup_cpus(v2.text), INT_MAX);
    put_text(v2.text, "sys/fs/cgroup/pod", "cpu.max", "125000 50000\n");
    CU_ASSERT_EQUAL(nq_cgroup_cpus(v2.text), 3);
    put_text(v1.text, "proc/self", "cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/job\n");
    const char *const quotas[][2] = {
        {"sys/fs/cgroup/cpu", "-1\n"}, {"sys/fs/cgroup/cpu/job", "400000\n"}, {"sys/fs/cgroup/cpu/other", "100000\n"}};
    for (size_t i = 0; i < NQ_LENGTH(quotas); i++) {
        put_text(v1.text, quotas[i][0], "cpu.cfs_quota_us", quotas[i][1]);
        put_text(v1.text, quotas[i][0], "cpu.cfs_period_us", "100000\n");
    }
    CU_ASSERT_EQUAL(nq_cgroup_cpus(v1.text), 4);
    setenv("SLURM_CPUS_PER_TASK", "16", true);
    CU_ASSERT_EQUAL(nq_launch_threads((nq_launch){.tasks = 1}, &(nq_topology){.cores = 4, .quota_cpus = 4}), 4);
    unsetenv("SLURM_CPUS_PER_TASK");
}

static const nq_needs NEEDS = {.thread_bytes = 100 << 20, .sharing = {.team_threads = 8, .copy_bytes = 400 << 20}};

/* Four ranks of two threads on one host, which has room for so many times what one of them wants. */
static void describe_ranks(nq_rank_info *infos, double times)
{
    double wanted = (double)nq_rank_bytes(nq_threads_bytes(NEEDS, 2), 2, false);
    for (uint32_t rank = 0; rank < 4; rank++)
        infos[rank] = (nq_rank_info){.origin = {.rank = rank, .host = "a"},
                                     .threads = 2,
                                     .cpuset = rank == 3,
                                     .host_memory_bytes = (uint64_t)(times * wanted),
                                     .process_memory_bytes = UINT64_MAX};
}

TEST(ranks_share_their_hosts_memory_and_seats)
{
    nq_rank_info infos[4];
    nq_resources given[4];
    nq_error error = {{0}};
    describe_ranks(infos, 2.5);
    CU_ASSERT_EQUAL(nq_hosts_arrange(&(nq_round_spec){0}, NEEDS, infos, 4, given, &error), NQ_ERR_SYSTEM);
    CU_ASSERT(strstr(error.message, nq_bytes_text(4.0 * (416 << 20)).text) && strstr(error.message, "host a"));
    infos[1].origin.host[0] = 'b';
    REQUIRE(nq_hosts_arrange(&(nq_round_spec){0}, NEEDS, infos, 4, given, NULL) == NQ_OK);
    const nq_pinning expected[] = {{0, 4}, {0, 2}, {2, 4}, {0, 2}};
    for (int rank = 0; rank < 4; rank++)
        CU_ASSERT(!memcmp(&given[rank].pinning, &expected[rank], sizeof *expected));
}

static bool says_of_idle_cores(const nq_rank_info *infos, nq_allocation allocation, int cpus_per_core, bool chosen,
                               const char *words)
{
    nq_error warning = nq_hosts_find_idle_cores(infos, 4, allocation, cpus_per_core, chosen);
    return words ? strstr(warning.message, words) != NULL : !*warning.message;
}

TEST(idle_cores_are_found_and_idle_hardware_threads_are_not)
{
    nq_rank_info infos[4];
    for (uint32_t rank = 0; rank < 4; rank++)
        infos[rank] = (nq_rank_info){.origin = {.rank = rank, .host = "a"}, .threads = 2, .cpus = 2, .cpuset = rank};
    CU_ASSERT(says_of_idle_cores(infos, (nq_allocation){.cpus = 15}, 1, false, NULL));
    CU_ASSERT(
        says_of_idle_cores(infos, (nq_allocation){.cpus = 16}, 1, false, "8 of the 16 cores that Slurm gave it; ask"));
    CU_ASSERT(says_of_idle_cores(infos, (nq_allocation){.cpus = 16}, 2, false, NULL));
    CU_ASSERT(says_of_idle_cores(infos, (nq_allocation){.cpus = 16, .are_cores = true}, 2, false, "8 of the 16"));
    CU_ASSERT(says_of_idle_cores(infos, (nq_allocation){.cpus = 64}, 1, true, NULL));
    for (int rank = 0; rank < 4; rank++)
        infos[rank].cpuset = 0;
    CU_ASSERT(
        says_of_idle_cores(infos, (nq_allocation){.cpus = 64}, 1, true, "2 of the 8 cores that Slurm gave it; its"));
    infos[0].origin.host[0] = 'b';
    infos[2].origin.host[0] = 'c';
    CU_ASSERT(says_of_idle_cores(infos, (nq_allocation){.cpus = 8}, 1, false, NULL));
}

TEST(tables_get_the_memory_that_there_is_and_no_more_than_they_want)
{
    nq_rank_info infos[4];
    nq_resources given[4];
    describe_ranks(infos, 3.5);
    REQUIRE(nq_hosts_arrange(&(nq_round_spec){0}, NEEDS, infos, 4, given, NULL) == NQ_OK);
    for (int rank = 0; rank < 4; rank++)
        CU_ASSERT_EQUAL(given[rank].shared_bytes, (616 * 7 / 8 - 216) << 20);
    describe_ranks(infos, 9);
    infos[2].process_memory_bytes = 500 << 20;
    REQUIRE(nq_hosts_arrange(&(nq_round_spec){0}, NEEDS, infos, 4, given, NULL) == NQ_OK);
    CU_ASSERT(given[0].shared_bytes == 400 << 20 && given[2].shared_bytes == (200 + (500 - 416) / 2) << 20);
}
