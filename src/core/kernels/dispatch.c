#include "core/kernels/dispatch.h"

#include <pthread.h>
#include <strings.h>

#include "core/kernels/kernel.h"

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
#if defined __x86_64__
    /* One test for each flag that cmake/Kernels.cmake gives the file. The builtin also asks the system. */
#define HAS(feature) __builtin_cpu_supports(feature)
    bool avx2 = HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt");
    bool avx512 = avx2 && HAS("avx512f") && HAS("avx512bw");
    if (avx512 && HAS("avx512bitalg"))
        kernels[count++] = &nq_kernel_avx512;
    if (avx512)
        kernels[count++] = &nq_kernel_avx512bw;
    if (avx2)
        kernels[count++] = &nq_kernel_avx2;
#elif defined __aarch64__
    kernels[count++] = &nq_kernel_neon; /* part of the architecture */
#endif
    kernels[count++] = &nq_kernel_portable;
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
    if (!strcasecmp(name, "avx2") || !strcasecmp(name, "avx512") || !strcasecmp(name, "neon"))
        return nq_fail(err, NQ_ERR_INPUT, "this CPU lacks kernel %s; its best is %s", name, usable[0]->name);
    return nq_fail(err, NQ_ERR_INPUT, "unknown kernel '%s'; choose auto, portable, avx2, avx512 or neon", name);
}

const char *nq_kernel_name(const nq_kernel *kernel)
{
    return kernel->name;
}
