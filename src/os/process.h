/* The name of this host, and facts about other processes on it, such as the mpirun that started this one.
 *
 * Those facts come from /proc/PID, because Linux 4.18 has no system call that gives another process's name, parent,
 * state, arguments or open files. A process that is gone, or hidden from us, has none of them. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/text.h"

/* The name is made safe by nq_copy_name. */
void nq_host_name(char *name, size_t room);

/* The name of its program, as ps shows it. */
nq_short_text nq_process_name(pid_t process);

/* Whether it exists, even if it is hidden, and has not ended. */
bool nq_process_is_alive(pid_t process);

/* Whether that is the name of Open MPI's or MPICH's mpirun. */
bool nq_is_mpirun_name(const char *name);

/* The nearest mpirun among this process's ancestors, or 0. */
pid_t nq_process_find_mpirun(void);

/* Whether its standard error is a terminal. */
bool nq_process_writes_to_terminal(pid_t process);

typedef struct {
    char **words;
    size_t count;
} nq_arguments;

/* Its command line, which the caller frees. */
nq_arguments nq_process_arguments(pid_t process);
void nq_arguments_free(nq_arguments *arguments);

/* Lets this process open as many files as its hard limit allows. Returns how many it may then open. */
uint64_t nq_process_raise_file_limit(void);
