#include "core/kernels/dispatch.h"

#include <pthread.h>
#include <string.h>
#include <strings.h>

#include "base/numbers.h"
#include "base/text.h"
#include "core/kernels/pack_order.h"

extern const nq_loops nq_loops_portable, nq_loops_neon, nq_loops_avx2, nq_loops_avx512bw, nq_loops_avx512;

#ifdef __x86_64__
#define ON_X86(...) __VA_ARGS__

/* One test for each flag that cmake/Kernels.cmake gives the kernel's file. The builtin also asks the system. */
static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}

static bool has_avx512bw(void)
{
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}

static bool has_avx512(void)
{
    return has_avx512bw() && __builtin_cpu_supports("avx512bitalg");
}
#else
#define ON_X86(...)
#endif

#ifdef __aarch64__
#define ON_ARM(...) __VA_ARGS__
#else
#define ON_ARM(...)
#endif

/* Of two kernels that a CPU runs, the later is the faster. Rows that have the same name stand together. */
static const nq_kernel table[] = {
    {.name = "portable", .loops = &nq_loops_portable},
    {.name = "avx2", ON_X86(.loops = &nq_loops_avx2, .runs_here = has_avx2)},
    {.name = "avx512", ON_X86(.loops = &nq_loops_avx512bw, .runs_here = has_avx512bw)},
    {.name = "avx512", ON_X86(.loops = &nq_loops_avx512, .runs_here = has_avx512)},
    {.name = "neon", ON_ARM(.loops = &nq_loops_neon)},
};
_Static_assert(NQ_LENGTH(table) <= NQ_MAX_KERNELS, "nq_kernels_usable must have room for them all");

_Alignas(64) uint32_t nq_pack_order[256][8];

static void fill_pack_order(void)
{
    for (uint32_t set = 0; set < 256; set++) {
        uint32_t *next = nq_pack_order[set];
        for (uint32_t rest = set; rest; rest &= rest - 1)
            *next++ = nq_lowest(rest);
    }
}

int nq_kernels_usable(const nq_kernel *kernels[NQ_MAX_KERNELS])
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_pack_order);
    int count = 0;
    for (size_t row = NQ_LENGTH(table); row--;)
        if (table[row].loops && (!table[row].runs_here || table[row].runs_here()))
            kernels[count++] = &table[row];
    return count;
}

nq_status nq_kernel_choose(const char *name, const nq_kernel **kernel, nq_error *err)
{
    const nq_kernel *usable[NQ_MAX_KERNELS];
    int count = nq_kernels_usable(usable);
    for (int i = 0; i < count; i++)
        if (!name || !strcasecmp(name, "auto") || !strcasecmp(name, usable[i]->name)) {
            *kernel = usable[i];
            return NQ_OK;
        }
    if (nq_names_find(nq_kernel_choice, name) >= 0)
        return nq_fail(err, NQ_ERR_INPUT, "this CPU lacks kernel %s; its best is %s", name, usable[0]->name);
    return nq_fail(err, NQ_ERR_INPUT, "unknown kernel '%s'; choose %s", name, nq_names_text(nq_kernel_choice).text);
}

const char *nq_kernel_choice(int index)
{
    const char *name = "auto";
    for (size_t row = 0; index && row < NQ_LENGTH(table); row++) {
        index -= strcmp(name, table[row].name) != 0;
        name = table[row].name;
    }
    return index ? NULL : name;
}

bool nq_level_3_is_slow(void)
{
    return ON_X86(__builtin_cpu_is("intel") ||) false;
}
