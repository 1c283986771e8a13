#include "os/alarm.h"

#include <math.h>
#include <signal.h>
#include <sys/time.h>

#include "base/clock.h"

static atomic_bool rung;

static void ring(int number)
{
    (void)number;
    rung = true;
}

const atomic_bool *nq_alarm_at(double time_s)
{
    struct timespec left = nq_timespec(fmax(time_s - nq_now_s(), 0.001)); /* zero would switch the timer off */
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ring, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {left.tv_sec, left.tv_nsec / 1000}}, NULL);
    rung = false;
    return &rung;
}
