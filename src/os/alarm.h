/* A flag that is set at a given time, to cancel long work (base/cancel.h) in a command that has no watchdog. */
#pragma once

#include "base/cancel.h"

/* Clears the process's one such flag, and has SIGALRM set it at that time on nq_now_s. */
const atomic_bool *nq_alarm_at(double time_s);
