/* A rank's own share of a round: it tests its kernel, opens its shard and keeps its compute threads going. It takes
 * the master's messages and makes the replies (messages.h). A worker carries both over MPI; on rank 0, which counts
 * too, the master passes them directly.
 *
 * The main thread makes all of these calls. Until DONE, none of them waits for a disk or a compute thread. */
#pragma once

#include <math.h>

#include "mpi/messages.h"
#include "os/stop.h"

/* Takes BEGIN, START, CHUNK or END. */
void nq_rank_handle(nq_message_kind kind, const void *body);

typedef void nq_rank_reply(void *context, nq_message_kind kind, const void *body, size_t bytes);

/* Passes on the replies that are due: READY, RECORD, FAILED and DONE. The main thread is woken when there may be one
 * (os/helper.h). */
void nq_rank_poll(nq_rank_reply *reply, void *context);

/* Whether every compute thread has a chunk. */
bool nq_rank_is_busy(void);

/* After DONE, waits until the memory of the round is given back; in a job that has to stop, only briefly. */
void nq_rank_await_cleanup(const nq_stop *stop);

/* How long to sleep before looking for a message again: as long as nothing has happened, within limits. */
static inline double nq_pause_s(double quiet_s, double most_s)
{
    return fmin(fmax(quiet_s, 1e-4), most_s);
}
