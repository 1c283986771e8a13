/* Makes real system calls fail. A seccomp filter hands each call that has to do with files to the test, which lets it
 * through or answers with an error. So it also reaches the calls that the C library makes. Needs Linux 5.8. */
#pragma once

#include <stdbool.h>

typedef struct {
    long first;   /* the call that fails, counted from 1 over all threads that the work starts */
    bool forever; /* all later calls fail too, which leaves the files as a kill at that moment would */
    int error;
    bool only_locks; /* only fcntl counts as a call */
} sabotage;

/* Runs the work on a thread of its own. Returns how many calls it made, or -1 if this system has no such filters. */
long run_sabotaged(sabotage plan, void (*work)(void *context), void *context);
