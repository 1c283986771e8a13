/* The ranks of this job and the messages between them. The only file that calls MPI, from the main thread alone.
 *
 * No call here blocks on another rank, because MPI's blocking calls spin and never return from a silent host.
 * Without an MPI launcher the world is this one process, and MPI is never started. */
#pragma once

#include "base/error.h"
#include "mpi/messages.h"
#include "os/launch.h"

/* Whether it is worth starting MPI to look for the other tasks of this launch. */
bool nq_world_may_exist(nq_launch launch);

/* Collective. Starts MPI, and finds out whether all ranks give the same `work`, which is any checksum. It fails, and
 * breaks the world, if they have not all given theirs after `timeout_s`. */
nq_status nq_world_start(uint32_t work, double timeout_s, bool *same_work, nq_error *err);

/* Collective, before any message. Ends MPI, and from then on the world is this one process. */
void nq_world_dissolve(void);

int nq_world_rank(void);
int nq_world_size(void);

/* Copies the message and returns at once. */
void nq_send(int rank, nq_message_kind kind, const void *body, size_t bytes);

/* The next message, which lasts until the next call, or NULL if none has arrived. */
const nq_message *nq_receive(void);

/* Notes that some rank cannot be reached, so that ending the world aborts it. */
void nq_world_break(void);
bool nq_world_is_broken(void);

/* For the watchdog's thread: has the main thread end every rank with that exit code, or else ends this one. */
_Noreturn void nq_world_abort(int exit_code);

/* Collective, unless the world is broken: then it ends every rank with that exit code and does not return.
 * MPI's ending waits for all ranks, so if it takes longer than `timeout_s` the process exits without it. */
void nq_world_end(int exit_code, double timeout_s);

/* The MPI library's name and version. */
const char *nq_world_library(void);
