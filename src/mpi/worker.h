/* Every rank but 0: does the master's jobs until dismissed. It reads no option and no input of its own. */
#pragma once

#include "base/error.h"

/* Fails, and breaks the world, only if the master falls silent. Other failures go to the master. */
nq_status nq_worker_serve(nq_error *err);
