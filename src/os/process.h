/* What /proc says about another process. One that is gone, or hidden from us, has no name, parent or arguments. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/text.h"

/* That of this host, made safe by nq_copy_name. */
void nq_host_name(char *name, size_t room);

/* The name of its program, as ps shows it. */
nq_short_text nq_process_name(pid_t process);

/* Whether it exists, even if it is hidden, and has not ended. */
bool nq_process_is_alive(pid_t process);

/* Whether that is the name of Open MPI's or MPICH's mpirun. */
bool nq_is_mpirun_name(const char *name);

/* The nearest mpirun among this process's ancestors, or 0. */
pid_t nq_process_find_mpirun(void);

/* Whether it has a controlling terminal, and whether its standard error is one. */
bool nq_process_has_terminal(pid_t process);
bool nq_process_writes_to_terminal(pid_t process);

typedef struct {
    char **words;
    size_t count;
} nq_arguments;

/* Its command line, which the caller frees. */
nq_arguments nq_process_arguments(pid_t process);
void nq_arguments_free(nq_arguments *arguments);
