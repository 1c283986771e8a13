/* Appends a job's records to its count files. Each rank has one, but in a large job neighbouring ranks share one.
 *
 * The main thread only queues records. A helper writes them within about a second, and another syncs them within about
 * ten, so that a slow sync does not hold up the records that follow. No file stays open, as a network file system shows
 * a file's new contents to other hosts when it is closed. */
#pragma once

#include "base/error.h"
#include "os/stop.h"
#include "store/record_line.h"

typedef struct nq_recorder nq_recorder;

typedef struct {
    const char *folder, *job; /* needed only by nq_recorder_open */
    int ranks;
    bool has_shards; /* then no other job follows the files, and they have their final names from the start */
    nq_stop *stop;
} nq_recorder_config;

/* Creates the job's count files. This call blocks; the others are for the main thread. */
nq_status nq_recorder_open(nq_recorder **recorder, nq_recorder_config config, nq_error *err);

nq_status nq_recorder_add(nq_recorder *recorder, const nq_record_line *line, nq_error *err);

/* Starts the writes and syncs that are due, and fails once one has failed. Call it many times a second. With `hurry`,
 * all that is queued is due: the process may be about to die. */
nq_status nq_recorder_tick(nq_recorder *recorder, bool hurry, nq_error *err);

/* Between rounds: waits until a reader would find all that was added. */
nq_status nq_recorder_flush(nq_recorder *recorder, nq_error *err);

/* Between rounds: writes and syncs the rest, and frees the recorder. A job that has to stop does not wait for a slow
 * sync: the system puts what was written on disk by itself. Takes NULL too. */
nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err);
