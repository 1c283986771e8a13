/* What a job's log says, and the lines that say it. docs/run-directory.md specifies them, and job_log.h writes them.
 *
 * Each line is a JSON object that adds some facts, so a job that is killed leaves those that it knew by then. Anybody
 * may have edited a log: a fact that is missing, or has the wrong type, is read as NULL or 0. */
#pragma once

#include "base/error.h"
#include "schedule/ranges.h"

/* A log gets a line this often at least, by which others tell that its job is at work. */
enum { NQ_SIGN_OF_LIFE_S = 60 };

/* The first line. Times are Unix times, and the host, the process and the program are rank 0's. */
typedef struct {
    const char *job;
    uint64_t began_us;
    const char *slurm_job, *slurm_cluster;
    const char *host;
    uint64_t pid; /* 0 in format 2 */
    uint64_t ranks;
    const char *version, *commit, *compiler, *mpi;
} nq_job_start;

/* Those ranks of one host that have the same CPU, kernel and program. */
typedef struct {
    const char *host;
    uint64_t ranks, threads;
    const char *cpu, *kernel, *commit, *compiler;
} nq_job_host;

/* The line that is written when the ranks begin to count. */
typedef struct {
    uint64_t threads;   /* of all ranks together */
    nq_job_host *items; /* sorted by host; NULL if the job never began to count */
    size_t count;
} nq_job_hosts;

/* The last line. */
typedef struct {
    uint64_t ended_us;
    const char *ending; /* "finished", "stopped" or "failed" */
    const char *cause;
    uint64_t units; /* that the job added to the folder */
    double cpu_s;
} nq_job_end;

/* Each makes a line, without its newline, which the caller frees. NULL when out of memory. */
char *nq_job_start_line(const nq_job_start *start);
char *nq_job_hosts_line(const nq_job_hosts *hosts);
char *nq_job_claims_line(const nq_ranges *claims);
char *nq_job_alive_line(uint64_t alive_us);
char *nq_job_end_line(const nq_job_end *end);

/* A log, as far as it has been read. Starts zeroed, and owns all that it points to. */
typedef struct {
    nq_job_start start;
    nq_job_hosts hosts;
    uint64_t alive_us; /* the last sign of life */
    nq_job_end end;
} nq_job_facts;

/* Adds the facts of a line, and appends its claims unless `claims` is NULL. A line that is not JSON is passed over, so
 * it fails only for lack of memory. */
nq_status nq_job_facts_read(nq_job_facts *facts, nq_ranges *claims, const char *line, size_t length, nq_error *err);

void nq_job_facts_free(nq_job_facts *facts);

/* Forgets the list of hosts, which can have thousands. */
void nq_job_facts_drop_hosts(nq_job_facts *facts);

/* Whether the log has no end and a recent sign of life, and the job's process, if that was on this host, is still
 * there. So a job that was killed on another host seems to be at work for up to three more minutes. No count depends
 * on the answer. */
bool nq_job_seems_at_work(const nq_job_facts *facts);
