/* Signals that ask a job to stop cleanly: SIGUSR1, SIGTERM and SIGINT. */
#pragma once

/* A repeated signal changes nothing, except that Ctrl-C more than a second after the first request kills at once. */
void nq_signals_catch(void);

/* The first such signal that arrived, or 0. */
int nq_stop_signal(void);
