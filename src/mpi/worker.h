/* Every rank but 0: takes part in the master's rounds until it is dismissed. It reads no input of its own. */
#pragma once

#include "base/error.h"
#include "os/stop.h"

/* Fails, and breaks the world, only if the master falls silent; other failures go to the master.
 * If by then the job had to stop anyway, the status is NQ_STOPPED, and has a message all the same. */
nq_status nq_worker_serve(double silence_s, nq_stop *stop, nq_error *err);
