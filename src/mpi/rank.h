/* A rank's own work in a round: kernel, shard and compute threads. The engine takes the master's messages and makes the
 * rank's answers (messages.h). A worker carries them over MPI, and the master hands them to its own engine directly.
 *
 * A process has one engine, which its main thread drives. That thread also answers for the rank being alive, so until
 * DONE no call here waits for the disk or for a compute thread: such work is done as an errand. */
#pragma once

#include <math.h>

#include "mpi/messages.h"
#include "os/stop.h"

/* Takes BEGIN, START, CHUNK or END. */
void nq_rank_obey(nq_message_kind kind, const void *body);

typedef void (*nq_rank_answer)(void *context, nq_message_kind kind, const void *body, size_t bytes);

/* Passes on the answers that are due, which are READY, RECORD, HALT and DONE. Must be called several times a second.
 * Fails only if the disk has stopped answering, and then the engine will never be done. */
nq_status nq_rank_advance(nq_rank_answer answer, void *context, nq_error *err);

/* Sleeps for at most that long, and less if an answer may be due. */
void nq_rank_wait(double most_s);

/* Whether every compute thread has work in hand. */
bool nq_rank_is_fed(void);

/* After DONE, waits until the memory of the round is given back; in a job that has to stop, only briefly. */
void nq_rank_settle(const nq_stop *stop);

/* How long to sleep before looking for a message again: as long as nothing has happened, within limits. */
static inline double nq_pause_s(double quiet_s, double most_s)
{
    return fmin(fmax(quiet_s, 1e-4), most_s);
}
