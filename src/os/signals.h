/* Signals that ask a job to stop cleanly: SIGUSR1, SIGTERM and SIGINT. */
#pragma once

#include "os/stop.h"

/* A repeated signal changes nothing, except that Ctrl-C more than a second after the first request kills at once. */
void nq_signals_catch(nq_stop *stop);
