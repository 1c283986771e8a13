/* The request that a job end early, which comes from a signal or from the time limit.
 *
 * A job that has to stop waits only for what keeps moving. Each kind of wait has a short timeout: 0.5 s for a rank,
 * 0.75 s for the last sync, and 1 s for anything else. After a signal, that is all the time that there is.
 *
 * A time limit leaves more. With `--time-limit 100`, the job starts to stop at 92 s, which is a margin of 8 s. A wait
 * may then also use its timeout's share of that margin: a rank that does not stop is left behind at 96 s, the last sync
 * at 98 s, and anything else at 100 s. */
#pragma once

#include "base/cancel.h"

/* Any cause above 0 is the number of a signal. */
enum { NQ_BY_TIME_LIMIT = -1, NQ_BY_OTHER_RANK = -2 };

/* Starts zeroed. Any thread may use it, and a signal handler may make the request. */
typedef struct {
    double limit_s, margin_s; /* the end of the time limit on nq_now_s, or 0; how long before it the request is made */
    atomic_bool requested;    /* long work takes this as its flag for cancelling */
    atomic_int cause;         /* of the first request */
    atomic_bool urgent;       /* some request came from a signal, so the margin no longer counts */
    atomic_bool planned;   /* some came from the time limit or SIGUSR1. A launcher whose rank has died sends SIGTERM */
    atomic_bool has_saved; /* some record of this job has reached its file, so a stop would not have been in vain */
    _Atomic double requested_s, progress_s;
} nq_stop;

/* Gives the job so many seconds from `began_s` on. */
void nq_stop_set_limit(nq_stop *stop, double began_s, double seconds);

/* Makes the request if the time limit calls for it. Returns the seconds until it does, or infinity. */
double nq_stop_check_limit(nq_stop *stop);

void nq_stop_request(nq_stop *stop, int cause);

/* Of the first request, in words: "SIGUSR1", "the time limit". */
const char *nq_stop_cause(const nq_stop *stop);

/* Whether a wait that last saw progress at `since_s` is to be given up. Never before the request. */
bool nq_stop_gives_up(const nq_stop *stop, double since_s, double timeout_s);

/* Tells the watchdog (watchdog.h) that the job has just saved something, or else that it may take so much longer. */
void nq_stop_note_progress(nq_stop *stop, double allowance_s);
