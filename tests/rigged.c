/* Turns the real program into nqueens-rigged, by wrapping its counter at link time. Messages, scheduling and files
 * stay the real ones. NQ_RIG chooses what the counter does:
 *
 *   slow      counts truly, a unit at a time, with a pause of NQ_RIG_PAUSE_US microseconds before each
 *   stall     the same, but never finishes unit NQ_RIG_UNIT
 *   hold      the same, but after half a second each thread ends its chunk and never finishes another unit
 *   big       gives 2^32 + 1 for every unit but NQ_RIG_UNIT, which brings N=29's 29 units to the claimed total
 *   instant   gives 0 at once, except on rank 0, whose threads keep out of the way: for timing the master
 *   wrong     rank 1 fails its known-answer test
 *   dealer    the split's dealer loses one lane of each list
 *   weights   the split's symmetry gives some rows half of their weight
 *
 * The last two spare the boards of the known-answer test, as a fault that only large boards show would.
 *
 * In any mode, NQ_RIG_FILE makes the disk misbehave once in each rank, for a file whose path holds those words. Its
 * first sync takes NQ_RIG_DISK_S seconds, and then fails if NQ_RIG_ERRNO is set. With NQ_RIG_WRITE=1, a shard's first
 * write takes that long instead.
 *
 * With NQ_RIG_LOCKS=local every lock is granted, as on a host of its own where locks do not reach further.
 *
 * And it always aborts if the main thread of a job with several ranks plans, opens or syncs a file or flushes its
 * output. Those can block, and then the other ranks would take this one for dead. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "core/counter.h"
#include "core/join/deal.h"
#include "core/plan.h"
#include "core/published.h"
#include "core/split/symmetry.h"
#include "core/team.h"
#include "mpi/world.h"
#include "os/files.h"
#include "os/locks.h"

#define WRAP(result, name, ...) result __real_##name(__VA_ARGS__), __wrap_##name(__VA_ARGS__)
WRAP(nq_status, nq_counter_seek, nq_counter *counter, const nq_start *start, nq_error *err);
WRAP(nq_status, nq_counter_step, nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err);
WRAP(nq_status, nq_counter_run, nq_counter *counter, const nq_start *start, uint64_t units, nq_tally *tally,
     nq_error *err);
WRAP(nq_needs, nq_needs_of, const nq_problem *problem);
WRAP(bool, nq_deal_lanes, nq_deal *deal, nq_lanes *lanes, size_t keep);
WRAP(int, nq_row_weight, const nq_keys *keys, int queens, nq_line_set fixed, unsigned varying, int offset);
WRAP(int, fdatasync, int fd);
WRAP(bool, nq_write_all, int fd, const void *data, size_t bytes);
WRAP(nq_status, nq_lock_take, nq_lock_request request, nq_lock_state *state, nq_error *err);
WRAP(nq_status, nq_plan_create, nq_plan *plan, const nq_problem *problem, const atomic_bool *cancel, nq_error *err);
typedef FILE *stream_pointer;
WRAP(stream_pointer, fopen, const char *path, const char *mode);
WRAP(int, fflush, FILE *stream);

static _Thread_local uint64_t next_unit;

static bool rigged(const char *mode)
{
    const char *chosen = getenv("NQ_RIG");
    return chosen && !strcmp(chosen, mode);
}

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

nq_status __wrap_nq_counter_seek(nq_counter *counter, const nq_start *start, nq_error *err)
{
    next_unit = start->unit;
    return rigged("instant") ? NQ_OK : __real_nq_counter_seek(counter, start, err);
}

static nq_u128 big_count(uint64_t unit)
{
    const nq_u128 each = ((nq_u128)1 << 32) + 1;
    nq_u128 total = 0;
    nq_parse_decimal(nq_published_total(29), strlen(nq_published_total(29)), &total);
    return unit == setting("NQ_RIG_UNIT", 0) ? total - 28 * each : each;
}

/* Called before each unit, with the number that are left in its chunk. */
static bool is_held(uint64_t units_left)
{
    static _Thread_local double until_s;
    static _Thread_local bool ended_chunk;
    until_s = until_s > 0 ? until_s : nq_now_s() + 0.5;
    bool held = ended_chunk && nq_now_s() > until_s;
    ended_chunk = units_left == 1;
    return held;
}

nq_status __wrap_nq_counter_step(nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    if (rigged("instant")) {
        if (nq_world_rank() == 0)
            nq_sleep(0.05);
        tally->units += max_units;
        return NQ_OK;
    }
    uint64_t unit = next_unit++;
    if (rigged("big")) {
        tally->units++;
        tally->count += big_count(unit);
        return NQ_OK;
    }
    bool stalls = rigged("hold") ? is_held(max_units) : rigged("stall") && unit == setting("NQ_RIG_UNIT", 0);
    while (stalls && !nq_cancelled(counter->setup.cancel))
        nq_sleep(0.01);
    nq_sleep((double)setting("NQ_RIG_PAUSE_US", 0) / 1e6);
    return __real_nq_counter_step(counter, 1, tally, err);
}

nq_status __wrap_nq_counter_run(nq_counter *counter, const nq_start *start, uint64_t units, nq_tally *tally,
                                nq_error *err)
{
    tally->count += rigged("wrong") && nq_world_rank() == 1;
    return __real_nq_counter_run(counter, start, units, tally, err);
}

nq_needs __wrap_nq_needs_of(const nq_problem *problem)
{
    return rigged("instant") ? (nq_needs){.sharing.team_threads = 1} : __real_nq_needs_of(problem);
}

enum { LARGEST_KNOWN_ANSWER = 12 };

bool __wrap_nq_deal_lanes(nq_deal *deal, nq_lanes *lanes, size_t keep)
{
    if (deal->centre.n > LARGEST_KNOWN_ANSWER && lanes->count && rigged("dealer"))
        lanes->diagonals[0] = NQ_EMPTY_LANE;
    return __real_nq_deal_lanes(deal, lanes, keep);
}

int __wrap_nq_row_weight(const nq_keys *keys, int queens, nq_line_set fixed, unsigned varying, int offset)
{
    int weight = __real_nq_row_weight(keys, queens, fixed, varying, offset);
    return keys->n > LARGEST_KNOWN_ANSWER && varying % 7 == 0 && rigged("weights") ? (weight + 1) / 2 : weight;
}

static void expect_other_thread(const char *call)
{
    if (nq_world_size() > 1 && syscall(SYS_gettid) == getpid()) {
        fprintf(stderr, "the main thread has called %s, which can block\n", call);
        abort();
    }
}

nq_status __wrap_nq_plan_create(nq_plan *plan, const nq_problem *problem, const atomic_bool *cancel, nq_error *err)
{
    expect_other_thread("nq_plan_create");
    return __real_nq_plan_create(plan, problem, cancel, err);
}

FILE *__wrap_fopen(const char *path, const char *mode)
{
    if (strncmp(path, "/proc/", 6) != 0)
        expect_other_thread("fopen");
    return __real_fopen(path, mode);
}

int __wrap_fflush(FILE *stream)
{
    expect_other_thread("fflush");
    return __real_fflush(stream);
}

/* Returns whether the call is to fail, with errno set. */
static bool misbehave(int fd)
{
    static atomic_flag struck = ATOMIC_FLAG_INIT;
    const char *words = getenv("NQ_RIG_FILE");
    nq_path path = {""};
    if (!words || readlink(nq_path_of("/proc/self/fd/%d", fd).text, path.text, sizeof path.text - 1) < 0 ||
        !strstr(path.text, words) || atomic_flag_test_and_set(&struck))
        return false;
    for (double until_s = nq_now_s() + (double)setting("NQ_RIG_DISK_S", 0); nq_now_s() < until_s;)
        nq_sleep(1); /* it wakes now and then, as a call that waits for a file server does */
    errno = (int)setting("NQ_RIG_ERRNO", 0);
    return errno != 0;
}

int __wrap_fdatasync(int fd)
{
    expect_other_thread("fdatasync");
    return misbehave(fd) ? -1 : __real_fdatasync(fd);
}

bool __wrap_nq_write_all(int fd, const void *data, size_t bytes)
{
    return !(setting("NQ_RIG_WRITE", 0) && misbehave(fd)) && __real_nq_write_all(fd, data, bytes);
}

nq_status __wrap_nq_lock_take(nq_lock_request request, nq_lock_state *state, nq_error *err)
{
    *state = NQ_LOCK_TAKEN;
    return getenv("NQ_RIG_LOCKS") ? NQ_OK : __real_nq_lock_take(request, state, err);
}
