#include "os/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <time.h>

static atomic_int first_signal;
static atomic_long first_at_s;

static void on_signal(int number)
{
    long now_s = time(NULL);
    if (!first_signal) {
        first_at_s = now_s;
        first_signal = number;
    } else if (number == SIGINT && now_s > first_at_s + 1) {
        signal(SIGINT, SIG_DFL);
        raise(SIGINT);
    }
}

void nq_signals_catch(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
}

int nq_stop_signal(void)
{
    return first_signal;
}
