/* Appends the master's records to the count files. One thread writes and another syncs, so that a slow disk holds up
 * neither the master nor, with a long sync, the records that follow.
 *
 * A record is written within about a second and synced within about ten. Each rank has a count file, but in a large job
 * neighbouring ranks share one. No file stays open, as a network file system shows others a file when it is closed. */
#pragma once

#include "base/error.h"
#include "os/stop.h"
#include "store/record_line.h"

typedef struct nq_recorder nq_recorder;

typedef struct {
    const char *folder, *job; /* needed only by nq_recorder_open */
    int ranks;
    bool has_shards;  /* then no other job follows the files, and they have their final names from the start */
    double timeout_s; /* a write or a sync that takes longer counts as failed */
    nq_stop *stop;
} nq_recording;

/* Creates the job's count files. */
nq_status nq_recorder_open(nq_recorder **recorder, nq_recording terms, nq_error *err);

nq_status nq_recorder_add(nq_recorder *recorder, const nq_record_line *line, nq_error *err);

/* Fails once a write has failed. It must be called several times a second, as it times the disk. */
nq_status nq_recorder_check(nq_recorder *recorder, nq_error *err);

/* Waits until a reader would find all that was added. */
nq_status nq_recorder_flush(nq_recorder *recorder, nq_error *err);

/* Has what is queued written now: the process may be about to die. */
void nq_recorder_hurry(nq_recorder *recorder);

/* Writes and syncs the rest, and frees the recorder. A job that has to stop does not wait for slow syncs: the system
 * puts what was written on disk by itself. Takes NULL too. */
nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err);
