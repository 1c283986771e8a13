/* Appends the master's records to the count files. One thread writes and another syncs, so that a slow disk holds up
 * neither the master nor, with a long sync, the records that follow.
 *
 * A record is written within about a second and synced within about ten. No file stays open, so there may be more
 * ranks than descriptors. */
#pragma once

#include "base/error.h"
#include "os/stop.h"
#include "run/store/line.h"

typedef struct nq_recorder nq_recorder;

/* Creates a count file for every rank. A write or a sync that takes longer than `patience_s` counts as failed. */
nq_status nq_recorder_open(nq_recorder **recorder, const char *folder, int ranks, double patience_s, nq_stop *stop,
                           nq_error *err);

/* Both fail once a write has failed. The check must be made several times a second, as it times the disk. */
nq_status nq_recorder_add(nq_recorder *recorder, const nq_record_line *line, nq_error *err);
nq_status nq_recorder_check(nq_recorder *recorder, nq_error *err);

/* Has what is queued written now: the process may be about to die. */
void nq_recorder_hurry(nq_recorder *recorder);

/* Writes and syncs the rest, and frees the recorder. A job that has to stop does not wait for slow syncs: the system
 * puts what was written on disk by itself. Takes NULL too. */
nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err);
