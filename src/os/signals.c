#include "os/signals.h"

#include <signal.h>
#include <stddef.h>

#include "base/clock.h"

static nq_stop *_Atomic target;

static void on_signal(int number)
{
    nq_stop *stop = target;
    if (number == SIGINT && stop->requested && stop->urgent && nq_now_s() > stop->requested_s + 1) {
        signal(SIGINT, SIG_DFL);
        raise(SIGINT);
    }
    nq_stop_request(stop, number);
}

void nq_signals_catch(nq_stop *stop)
{
    target = stop;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
}
