#include "os/stop.h"

#include <math.h>
#include <signal.h>

#include "base/clock.h"

/* The margin is for stopping the ranks and syncing the files: 8% of the limit, and from 1 to 30 seconds if that leaves
 * most of the time for work. */
void nq_stop_set_limit(nq_stop *stop, double began_s, double seconds)
{
    stop->limit_s = began_s + seconds;
    stop->margin_s = fmax(fmin(0.08 * seconds, 30), fmin(0.2 * seconds, 1));
}

double nq_stop_check_limit(nq_stop *stop)
{
    double left_s = stop->limit_s > 0 ? stop->limit_s - stop->margin_s - nq_now_s() : INFINITY;
    if (left_s <= 0)
        nq_stop_request(stop, NQ_BY_TIME_LIMIT);
    return stop->requested ? INFINITY : left_s;
}

void nq_stop_request(nq_stop *stop, int cause)
{
    int none = 0;
    if (cause == NQ_BY_TIME_LIMIT || cause == SIGUSR1)
        stop->planned = true;
    if (cause != NQ_BY_TIME_LIMIT)
        stop->urgent = true;
    if (atomic_compare_exchange_strong(&stop->cause, &none, cause)) {
        stop->requested_s = nq_now_s();
        stop->requested = true;
    }
}

const char *nq_stop_cause(const nq_stop *stop)
{
    int cause = stop->cause;
    return cause == SIGUSR1            ? "SIGUSR1"
           : cause == SIGTERM          ? "SIGTERM"
           : cause == SIGINT           ? "SIGINT"
           : cause == NQ_BY_TIME_LIMIT ? "the time limit"
                                       : "a signal to another rank";
}

bool nq_stop_gives_up(const nq_stop *stop, double since_s, double timeout_s)
{
    double now_s = nq_now_s();
    return stop->requested && now_s > fmax(since_s, stop->requested_s) + timeout_s &&
           (stop->urgent || now_s > stop->limit_s - stop->margin_s * fmax(1 - timeout_s, 0));
}

void nq_stop_note_progress(nq_stop *stop, double allowance_s)
{
    stop->progress_s = nq_now_s() + allowance_s;
}
