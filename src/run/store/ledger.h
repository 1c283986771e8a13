/* What the count files of a run add up to. Reading them changes nothing, so it is safe beside a live job.
 *
 * Invariants:
 * L1. The records are ascending and disjoint, and `total` is their sum: no unit is ever added twice.
 * L2. Of records that overlap, the one that begins first stays, and of those the longest. A recount only fills gaps,
 *     and no valid record begins in a gap, so a record that stayed once stays for good.
 * L3. A record stays only if its shard is long enough to hold its solutions. */
#pragma once

#include "run/shards/reader.h"
#include "run/store/directory.h"
#include "run/store/line.h"

/* A record, and where its line stands. */
typedef struct {
    nq_record record;
    uint64_t line;
    uint32_t file, origin; /* in the ledger's arrays */
} nq_filed_record;

typedef struct {
    char *name; /* in its folder's counts/ */
    nq_part part;
    bool unterminated; /* its last line has no newline */
} nq_count_file;

typedef enum { NQ_TORN, NQ_DAMAGED, NQ_REPEATED, NQ_WITHOUT_SOLUTIONS } nq_flaw;

/* A line that does not count. */
typedef struct {
    uint32_t file;
    uint64_t line;
    nq_flaw flaw;
} nq_dropped;

typedef struct {
    nq_path directory;
    nq_manifest manifest; /* its part says how much of the run was read */
    uint64_t units_done;
    nq_u128 total;

    nq_filed_record *records;
    size_t record_count, record_room;
    nq_origin *origins;
    size_t origin_count, origin_room;
    nq_count_file *files;
    size_t file_count, file_room;
    nq_dropped *dropped; /* by file and line */
    size_t dropped_count, dropped_room;
} nq_ledger;

/* Reads the manifest's part of the run in a directory; for index 0, all of it. Fails with NQ_ERR_INPUT on a record of
 * another run, and with NQ_ERR_CHECK on two valid records that disagree. Must be freed even then. */
nq_status nq_ledger_load(nq_ledger *ledger, const char *directory, const nq_manifest *manifest, nq_error *err);
void nq_ledger_free(nq_ledger *ledger);

/* How many units there are in what was read, done or not. */
uint64_t nq_ledger_units(const nq_ledger *ledger);

/* Appends the units that are not done. False when out of memory. */
bool nq_ledger_missing(const nq_ledger *ledger, nq_ranges *missing);

nq_path nq_ledger_file_path(const nq_ledger *ledger, uint32_t file);
nq_piece_address nq_ledger_piece(const nq_ledger *ledger, const nq_filed_record *filed);

/* Its units, rank, host, file and line. */
nq_error nq_ledger_name_record(const nq_ledger *ledger, const nq_filed_record *filed);

/* A sentence with the file, the line and the flaw. */
nq_error nq_ledger_describe(const nq_ledger *ledger, const nq_dropped *dropped);
