/* The steps that a job takes in its run directory, before, between and after its rounds. run.c has their order.
 *
 * A step that takes a void pointer can block, so it is an nq_blocking_call on an nq_checkpoint. The others are for the
 * main thread. */
#pragma once

#include "job/provenance.h"
#include "job/round.h"
#include "store/store.h"

/* The job's work in one folder: the top, or that of a part. */
typedef struct {
    nq_totals *totals; /* of the units that belong there */
    bool needs_round;
    bool needs_reading; /* the totals are not known until the files are read again */
    nq_ranges missing;
    nq_round_files files;

    nq_path path;
    bool was_finished, has_log;
    nq_work work;
    nq_shard_tails tails;
    nq_totals part_totals;
} nq_folder_work;

typedef struct {
    const nq_job *job;
    const nq_assignment *assignment;
    nq_totals *totals; /* of all of its units */
    double began_s;

    nq_store store;
    nq_ledger ledger;    /* as last read; it is freed before a round, which needs the memory */
    nq_ranges due_parts; /* the numbers of the parts that come before the last folder */
    size_t folders_left;
    nq_folder_work folder;
} nq_checkpoint;

/* An assignment without a plan counts nothing and keeps no log: it can only add up and publish. */
nq_checkpoint nq_checkpoint_for(const nq_job *job, const nq_assignment *assignment, nq_totals *totals);

/* Reads and checks the run, and finds the folders that have work. A run that is refused stays as it was, and one that
 * is finished gets no trace of this job. */
nq_status nq_checkpoint_open(void *checkpoint, nq_error *err);

/* Goes on to the next folder. */
nq_status nq_checkpoint_enter_folder(void *checkpoint, nq_error *err);

/* Finds the missing units and begins to follow other jobs. Before a folder's first round, it creates the job's files.
 */
nq_status nq_checkpoint_prepare_round(void *checkpoint, nq_error *err);

/* Adds what a round has counted, whether it has finished or not. False when out of memory. */
bool nq_checkpoint_add_round(nq_checkpoint *c, const nq_totals *added);

/* Takes the folder's totals from the files of all jobs. */
nq_status nq_checkpoint_read_again(void *checkpoint, nq_error *err);

/* Puts all of the job's records in the folder on disk. */
nq_status nq_checkpoint_sync(nq_checkpoint *c, nq_error *err);

/* Checks the folder's total, and writes its result.json if it is to have one. */
nq_status nq_checkpoint_publish(void *checkpoint, nq_error *err);

/* Ends the job's log in that folder. `err` is the cause of a failure. */
void nq_checkpoint_leave_folder(nq_checkpoint *c, nq_status status, const nq_error *err);

/* After any step, even one that has failed: saves what was counted, and frees all. It takes the status so far, and
 * gives the job's. */
nq_status nq_checkpoint_close(nq_checkpoint *c, nq_status status, nq_error *err);
