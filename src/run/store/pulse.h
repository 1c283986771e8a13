/* Shows other jobs that the holder of a folder is alive. A lock cannot: that of a crashed host outlasts it, and some
 * file systems keep a lock to the host that took it.
 *
 * The pulse is an empty file whose time of change a thread renews twice a second. A job does without it wherever it
 * cannot be made or read, so nothing here fails. */
#pragma once

#include <stdbool.h>

typedef struct nq_pulse nq_pulse;

/* The caller holds the folder's lock alone. May give NULL. */
nq_pulse *nq_pulse_start(const char *folder);

/* Removes the file. With `as_found`, one that a dead job had left stays, as does all of a run that is refused. */
void nq_pulse_stop(nq_pulse *pulse, bool as_found);

/* When the folder's pulse last beat, in Unix time on the clock of its file system; 0 if it has none. */
double nq_pulse_time_s(const char *folder);
