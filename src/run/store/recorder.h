/* Appends the master's records to the count files, on a thread of its own so that a slow disk holds up no worker.
 *
 * A record is written within about a second and synced within about ten. No file stays open, so there may be more
 * ranks than descriptors. */
#pragma once

#include "base/error.h"
#include "run/store/line.h"

typedef struct nq_recorder nq_recorder;

/* Creates a count file for every rank. */
nq_status nq_recorder_open(nq_recorder **recorder, const char *folder, int ranks, nq_error *err);

/* Both fail once a write has failed. */
nq_status nq_recorder_add(nq_recorder *recorder, const nq_record_line *line, nq_error *err);
nq_status nq_recorder_check(nq_recorder *recorder, nq_error *err);

/* Has what is queued written now: the process may be about to die. */
void nq_recorder_hurry(nq_recorder *recorder);

/* Writes and syncs the rest, and frees the recorder. Takes NULL too. */
nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err);
