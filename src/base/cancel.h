/* Long work is cancelled through a flag that it looks at now and then. A flag that is set stays set. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

/* Work without a flag is never cancelled. */
static inline bool nq_cancelled(const atomic_bool *cancel)
{
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}
