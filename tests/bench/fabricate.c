/* Writes a run with very many records, for timing what reads and writes them. Its counts are made up: each is 0, on a
 * board for which nothing is published.
 *
 *   fabricate DIR RECORDS [JOBS RANKS]     then:  nqueens-mpi -o DIR
 *
 * By default one job of 64 ranks has counted it all. Each job has hosts of its own, with 64 ranks on each. With JOBS,
 * it prints the seconds that the last one took to make its files, and to save its records at the end. */
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "store/directory_info.h"
#include "store/job_log.h"
#include "store/recorder.h"

enum { RANKS_ON_A_HOST = 64 };

typedef struct {
    const char *directory;
    uint64_t records, jobs, ranks;
    nq_manifest manifest;
    double opening_s, saving_s;
} campaign;

static void name_host(nq_origin *origin, const campaign *c, uint64_t job)
{
    snprintf(origin->host, sizeof origin->host, "node%05d.cluster.example",
             (int)((job * c->ranks + origin->rank) / RANKS_ON_A_HOST));
}

static nq_status write_log(const campaign *c, uint64_t job, const char *name, nq_error *err)
{
    nq_job_hosts hosts = {.count = (c->ranks - 1) / RANKS_ON_A_HOST + 1};
    nq_origin *origins = calloc(hosts.count, sizeof *origins);
    hosts.items = calloc(hosts.count, sizeof *hosts.items);
    char *line = NULL;
    if (origins && hosts.items) {
        for (size_t i = 0; i < hosts.count; i++) {
            origins[i].rank = (uint32_t)i * RANKS_ON_A_HOST;
            name_host(&origins[i], c, job);
            hosts.items[i] =
                (nq_job_host){.host = origins[i].host, .ranks = RANKS_ON_A_HOST, .threads = RANKS_ON_A_HOST};
        }
        line = nq_job_hosts_line(&hosts);
    }
    free(hosts.items);
    free(origins);
    nq_job_log *log = nq_job_log_open(c->directory, name);
    nq_job_log_add(log, nq_job_start_line(&(nq_job_start){.job = name, .began_us = 1, .ranks = c->ranks}));
    nq_job_log_add(log, line);
    nq_job_log_add(log, nq_job_end_line(&(nq_job_end){.ended_us = 2}));
    return nq_job_log_close(log, 60, err);
}

static nq_status write_job(campaign *c, uint64_t job, nq_error *err)
{
    static nq_stop stop;
    nq_job_name name = nq_job_name_create();
    nq_recorder *recorder;
    double began_s = nq_now_s();
    NQ_TRY(
        nq_recorder_open(&recorder, (nq_recorder_config){c->directory, name.text, (int)c->ranks, false, &stop}, err));
    c->opening_s = nq_now_s() - began_s;
    nq_record_line line = {.origin.kernel = "portable", .run_id = nq_manifest_id(&c->manifest)};
    nq_status status = NQ_OK;
    for (uint64_t i = job; status == NQ_OK && i < c->records; i += c->jobs) {
        uint64_t scattered = i * 1000003 % c->records; /* a prime, so each comes once */
        nq_range units = {scattered * c->manifest.units / c->records, (scattered + 1) * c->manifest.units / c->records};
        line.record = (nq_record){.units = units, .seconds = 8, .cpu_s = 8, .finished_at_s = 1.7e9 + (double)i / 100};
        line.origin.rank = (uint32_t)(i / c->jobs % c->ranks);
        name_host(&line.origin, c, job);
        status = nq_recorder_add(recorder, &line, err);
    }
    began_s = nq_now_s();
    nq_status closed = nq_recorder_close(recorder, err);
    c->saving_s = nq_now_s() - began_s;
    NQ_TRY(status == NQ_OK ? closed : status);
    return write_log(c, job, name.text, err);
}

static nq_status fabricate(campaign *c, nq_error *err)
{
    nq_board board;
    nq_plan plan;
    NQ_TRY(nq_board_from_query(&(nq_query){.n = 32, .prefix = (int[]){0}, .prefix_length = 1}, &board, err));
    NQ_TRY(nq_problem_define(&c->manifest.problem, &board, (nq_choices){.depth = 7}, err));
    NQ_TRY(nq_plan_create(&plan, &c->manifest.problem, NULL, err));
    c->manifest.units = plan.units;
    c->manifest.format = NQ_FORMAT_VERSION;
    c->manifest.block_units = plan.block_units;
    nq_plan_free(&plan);
    if (!c->records || c->records > c->manifest.units || !c->jobs || !c->ranks)
        return nq_fail(err, NQ_ERR_INPUT, "there can be 1 to %s records, of 1 job or more",
                       nq_decimal(c->manifest.units).text);
    NQ_TRY(nq_make_directories(c->directory, err));
    NQ_TRY(nq_manifest_write(c->directory, &c->manifest, false, err));
    for (uint64_t job = 0; job < c->jobs; job++)
        NQ_TRY(write_job(c, job, err));
    return NQ_OK;
}

int main(int argc, char **argv)
{
    nq_error error = {"usage: fabricate DIR RECORDS [JOBS RANKS]"};
    campaign c = {.directory = argv[1], .records = argc > 2 ? strtoull(argv[2], NULL, 10) : 0, .jobs = 1, .ranks = 64};
    if (argc == 5) {
        c.jobs = strtoull(argv[3], NULL, 10);
        c.ranks = strtoull(argv[4], NULL, 10);
    }
    nq_status status = argc == 3 || argc == 5 ? fabricate(&c, &error) : NQ_ERR_INPUT;
    if (status != NQ_OK)
        fprintf(stderr, "%s\n", error.message);
    else if (argc == 5)
        printf("%.3f %.3f\n", c.opening_s, c.saving_s);
    return (int)status;
}
