/* Appends the master's records to the count files, on a thread of its own so that a slow disk holds up no worker.
 *
 * A record is written within about a second and synced within about ten. No file stays open, so there may be more
 * ranks than descriptors. */
#pragma once

#include "base/error.h"
#include "run/store/line.h"

typedef struct nq_journal nq_journal;

/* Creates a count file for every rank. */
nq_status nq_journal_open(nq_journal **journal, const char *tree, int ranks, nq_error *err);

/* Both fail once a write has failed. */
nq_status nq_journal_add(nq_journal *journal, const nq_record *record, nq_error *err);
nq_status nq_journal_check(nq_journal *journal, nq_error *err);

/* Has what is queued written now: the process may be about to die. */
void nq_journal_hurry(nq_journal *journal);

/* Writes and syncs the rest, and frees the journal. Takes NULL too. */
nq_status nq_journal_close(nq_journal *journal, nq_error *err);
