/* What the files of a run hold and add up to. loader.h reads a ledger.
 *
 * Invariants:
 * L1. The records are ascending and disjoint, and `total` is their sum: no unit is ever added twice.
 * L2. Of records that overlap, the one that begins first stays, and of those the longest. A resume only fills gaps,
 *     and no valid record begins in a gap, so a record that stayed once stays for good.
 * L3. A record stays only if its shard is long enough to hold its solutions. */
#pragma once

#include "run/shards/reader.h"
#include "run/store/draw_file.h"
#include "run/store/manifest.h"
#include "run/store/paths.h"
#include "run/store/result.h"
#include "run/work/record.h"

/* Fields called folder, file and origin are indices into the ledger's arrays. */
typedef struct {
    nq_part part;
    nq_result result;
    bool has_counts, has_solutions; /* whether those directories exist */
    nq_draw draw;                   /* of an audit */
    uint64_t units;                 /* that it has to count */
    uint64_t units_done;            /* by the records that stay; the top folder has those of all parts */
    nq_u128 total;
    uint64_t units_without_shard;  /* of the records whose shard is gone */
    size_t first_file, file_count; /* its own, among the ledger's */
    size_t first_shard, shard_count;
} nq_folder;

typedef struct {
    char *name;
    uint32_t folder;
    bool has_records;  /* some line is valid */
    bool unterminated; /* its last line has no newline */
} nq_count_file;

typedef struct {
    uint32_t folder, rank;
    uint64_t size_bytes;
    bool has_records;        /* some valid line names its rank */
    uint64_t recorded_bytes; /* where the last piece that has a record ends */
} nq_shard_file;

/* A record, and where its line stands. */
typedef struct {
    nq_record record;
    uint64_t line;
    uint32_t file, origin;
} nq_filed_record;

typedef enum { NQ_TORN, NQ_DAMAGED, NQ_REPEATED, NQ_SHARD_GONE, NQ_SHARD_SHORT } nq_flaw;

/* A line that does not count. */
typedef struct {
    uint32_t file;
    uint64_t line;
    nq_flaw flaw;
    uint32_t rank; /* that it names, for the flaws of a shard */
} nq_dropped;

typedef struct {
    nq_path directory;
    bool is_folder;       /* the directory is the part's own folder, and not that of its run */
    nq_manifest manifest; /* its part says how much of the run was read */
    uint64_t units_done;
    nq_u128 total;

    nq_folder *folders; /* the first is that of the manifest's part; those of the parts follow a top folder */
    size_t folder_count, folder_room;
    nq_count_file *files;
    size_t file_count, file_room;
    nq_shard_file *shards; /* by folder and rank */
    size_t shard_count, shard_room;
    nq_filed_record *records;
    size_t record_count, record_room;
    nq_origin *origins;
    size_t origin_count, origin_room;
    nq_dropped *dropped; /* by file and line */
    size_t dropped_count, dropped_room;
} nq_ledger;

void nq_ledger_free(nq_ledger *ledger);

/* For the loader: notes a line that does not count. */
nq_status nq_ledger_drop(nq_ledger *ledger, nq_dropped dropped, nq_error *err);

/* For the loader: sorts the records, drops those that overlap, and makes the sums. Fails with NQ_ERR_CHECK on two
 * records that give different counts for the same units. */
nq_status nq_ledger_add_up(nq_ledger *ledger, const atomic_bool *cancel, nq_error *err);

/* How many units there are in what was read, done or not. */
uint64_t nq_ledger_units(const nq_ledger *ledger);

/* The same, but only those of the manifest's section if it names one. */
uint64_t nq_ledger_wanted_units(const nq_ledger *ledger);

/* Whether it is an audit of which some part has not drawn its records yet. Then it has more units than it knows of. */
bool nq_ledger_lacks_draws(const nq_ledger *ledger);

/* Appends the units that are not done: of the manifest's part and section, or of an audit's draw. False when out of
 * memory. */
bool nq_ledger_missing(const nq_ledger *ledger, nq_ranges *missing);

/* The records that lie within some units, and what they add up to. */
typedef struct {
    size_t first, end; /* among the ledger's */
    uint64_t units_done;
    nq_u128 count;
    double cpu_s;
    bool crossed; /* some other record has units both within and without */
} nq_excerpt;

nq_excerpt nq_ledger_excerpt(const nq_ledger *ledger, nq_range units);

/* That of the manifest's section, or of all records. */
nq_excerpt nq_ledger_section(const nq_ledger *ledger);

/* Whether a record has both that unit and the one before it. */
bool nq_ledger_crosses(const nq_ledger *ledger, uint64_t unit);

/* Fails with NQ_ERR_INPUT unless the manifest's section exists, and the records give it a subtotal of its own. */
nq_status nq_ledger_check_section(const nq_ledger *ledger, nq_error *err);

/* How many of a folder's units are not done. */
uint64_t nq_folder_units_left(const nq_folder *folder);

/* Whether a folder once had records that it has no more: it has a result, but some units are in no line. No crash
 * leaves that; somebody deleted lines or files, or a copy is not yet whole. */
bool nq_folder_lost_records(const nq_folder *folder);

/* The shard that a record points into, or NULL if there is no such file. */
nq_shard_file *nq_ledger_shard(const nq_ledger *ledger, const nq_filed_record *filed);

nq_path nq_ledger_folder_path(const nq_ledger *ledger, uint32_t folder);
nq_path nq_ledger_file_path(const nq_ledger *ledger, uint32_t file);
nq_path nq_ledger_shard_path(const nq_ledger *ledger, uint32_t folder, uint32_t rank);
nq_piece_address nq_ledger_piece(const nq_ledger *ledger, const nq_filed_record *filed);

/* Its units, rank, host, file and line. */
nq_error nq_ledger_name_record(const nq_ledger *ledger, const nq_filed_record *filed);

/* A sentence with the file, the line and the flaw. */
nq_error nq_ledger_describe(const nq_ledger *ledger, const nq_dropped *dropped);

/* A sentence that says what is wrong with a result that is damaged, or is not the sum of its records. */
nq_error nq_ledger_describe_result(const nq_ledger *ledger, uint32_t folder);
