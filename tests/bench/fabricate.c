/* Writes a finished run with very many records, for timing a resume. Its counts are made up: each is 0, on a board
 * for which nothing is published.
 *
 *   fabricate DIR RECORDS     then:  nqueens-mpi 32 --prefix 0 -k 7 -o DIR */
#include <stdio.h>
#include <stdlib.h>

#include "run/store/recorder.h"
#include "run/store/survey.h"

enum { RANKS = 64 };

static nq_status write_records(const char *directory, const nq_manifest *manifest, uint64_t records, nq_error *err)
{
    static nq_stop stop;
    nq_recorder *recorder;
    NQ_TRY(nq_recorder_open(&recorder, directory, RANKS, 600, &stop, err));
    nq_record_line line = {.origin = {.host = "fabricated", .kernel = "portable"},
                           .run_id = nq_manifest_id(manifest),
                           .record.finished_at_s = 1.8e9};
    nq_status status = NQ_OK;
    for (uint64_t i = 0, seed = 0; status == NQ_OK && i < records; i++) {
        uint64_t scattered = i * 1000003 % records; /* a prime, so each comes once */
        line.record.units =
            (nq_range){scattered * manifest->units / records, (scattered + 1) * manifest->units / records};
        line.origin.rank = (uint32_t)nq_random(&seed, RANKS);
        status = nq_recorder_add(recorder, &line, err);
    }
    nq_status closed = nq_recorder_close(recorder, err);
    return status == NQ_OK ? closed : status;
}

static nq_status fabricate(const char *directory, uint64_t records, nq_error *err)
{
    nq_board board;
    nq_manifest manifest = {0};
    nq_plan plan;
    NQ_TRY(nq_board_from_query(&(nq_query){.n = 32, .prefix = (int[]){0}, .prefix_length = 1}, &board, err));
    NQ_TRY(nq_problem_define(&manifest.problem, &board, (nq_choices){.depth = 7}, err));
    NQ_TRY(nq_plan_create(&plan, &manifest.problem, NULL, err));
    manifest.units = plan.units;
    manifest.format = NQ_FORMAT_VERSION;
    manifest.block_units = plan.block_units;
    nq_plan_free(&plan);
    if (!records || records > manifest.units)
        return nq_fail(err, NQ_ERR_INPUT, "there can be 1 to %s records", nq_decimal(manifest.units).text);
    NQ_TRY(nq_make_directories(directory, err));
    NQ_TRY(nq_manifest_write(directory, &manifest, err));
    return write_records(directory, &manifest, records, err);
}

int main(int argc, char **argv)
{
    nq_error error = {"usage: fabricate DIR RECORDS"};
    nq_status status = argc == 3 ? fabricate(argv[1], strtoull(argv[2], NULL, 10), &error) : NQ_ERR_INPUT;
    if (status != NQ_OK)
        fprintf(stderr, "%s\n", error.message);
    return (int)status;
}
