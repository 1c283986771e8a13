/* A ledger is a run's files, read into memory: its folders, count files, shards, draws and records. loader.h reads
 * one, and the functions here say what it adds up to.
 *
 * Invariants:
 * L1. The records are ascending and disjoint, so no unit is ever added twice.
 * L2. No other choice among the valid lines would cover more units (overlaps.h). So a further line never means less
 *     progress. The valid lines that were not chosen are the repeats.
 * L3. A line is a record or a repeat only if its shard is long enough to hold its solutions. */
#pragma once

#include "schedule/record.h"
#include "store/draw_file.h"
#include "store/manifest.h"
#include "store/paths.h"
#include "store/result.h"
#include "store/shards/reader.h"

/* What the records come to within some units. */
typedef struct {
    uint64_t units, units_done;
    nq_u128 count;
    bool crossed; /* some record has units both within and without, so its count cannot be shared out */
    bool known;   /* `count` is that of all the units: records or repeats cover exactly those */
} nq_sum;

/* Fields called folder, file and origin are indices into the ledger's arrays. */
typedef struct {
    char *path;
    uint32_t source; /* which of the directories that were read has it */
    nq_part part;    /* zeroed for the top */
    nq_result result;
    bool has_counts, has_solutions, has_logs; /* whether those directories exist */
    bool has_draw;
    bool is_summed; /* all records of its units were read, so that `sum` can be held against its result */
    nq_sum sum;
    uint64_t units_without_shard; /* of the records whose shard is gone */
} nq_folder;

typedef struct {
    char *name;
    uint32_t folder;
    nq_job_name job;     /* empty in formats 1 and 2 */
    bool is_regular;     /* anything else holds no records */
    uint64_t bytes;      /* that were read */
    uint64_t line_bytes; /* of those, up to the last newline */
    bool has_records;    /* some line is valid */
    double latest_s;     /* when the last of those was finished */
    nq_extent *extents;  /* with shards: one for each line */
    size_t extent_room;
} nq_count_file;

typedef struct {
    uint32_t folder, rank;
    nq_job_name job;
    uint64_t size_bytes;
    bool has_records;        /* some valid line names it */
    uint64_t recorded_bytes; /* where the last piece that has a record ends */
} nq_shard_file;

typedef struct {
    char *path;
    uint32_t folder;
    nq_draw draw;
} nq_draw_file;

/* A record, and where its line stands. There can be millions, so it has just 64 bytes. */
typedef struct {
    nq_range units;
    nq_u128 count;
    double finished_at_s;
    float seconds, cpu_s;
    uint32_t file, line, origin;
    uint32_t rank : 20, thread : 12;
} nq_filed_record;

typedef enum { NQ_TORN, NQ_DAMAGED, NQ_REPEATED, NQ_SHARD_GONE, NQ_SHARD_SHORT } nq_flaw;

/* A line that does not count because something is wrong with it. Only in a run with shards is a repeat among them. */
typedef struct {
    uint32_t file, line;
    nq_flaw flaw;
    uint32_t rank; /* that it names, for the flaws of a shard */
} nq_dropped;

typedef struct {
    nq_path directory;
    nq_manifest manifest;
    /* The units of the manifest's parts and sections. In an audit: a range for each record that was drawn. */
    nq_ranges wanted;

    nq_folder *folders; /* the first is the directory itself */
    size_t folder_count, folder_room;
    nq_count_file *files;
    size_t file_count, file_room;
    nq_shard_file *shards; /* by folder, job and rank */
    size_t shard_count, shard_room;
    nq_draw_file *draws;
    size_t draw_count, draw_room;
    nq_filed_record *records, *repeats; /* each by their units */
    size_t record_count, record_room, repeat_count, repeat_room;
    nq_origin *origins; /* one for each host and kernel */
    size_t origin_count, origin_room;
    nq_dropped *dropped; /* by file and line */
    size_t dropped_count, dropped_room;
} nq_ledger;

void nq_ledger_free(nq_ledger *ledger);

/* Notes a line that does not count. */
nq_status nq_ledger_drop(nq_ledger *ledger, nq_dropped dropped, nq_error *err);

/* The index of the first record that ends after a unit, or their number. */
size_t nq_ledger_record_from(const nq_ledger *ledger, uint64_t unit);

/* The units of the record that has both that unit and the one before it, or none. */
nq_range nq_ledger_crossing(const nq_ledger *ledger, uint64_t unit);

static inline bool nq_ledger_wants(const nq_ledger *ledger, const nq_filed_record *filed)
{
    return nq_ranges_units_in(&ledger->wanted, filed->units);
}

/* How many of the records it wants. */
size_t nq_ledger_wanted_records(const nq_ledger *ledger);

/* Of some units; of the wanted ones among them; of all that are wanted; of one part, whatever is wanted. */
nq_sum nq_ledger_sum_of(const nq_ledger *ledger, nq_range units);
nq_sum nq_ledger_sum_within(const nq_ledger *ledger, nq_range units);
nq_sum nq_ledger_sum(const nq_ledger *ledger);
nq_sum nq_ledger_part_sum(const nq_ledger *ledger, nq_part part);

/* Appends the units of a range that have no record. False when out of memory. */
bool nq_ledger_add_gaps(const nq_ledger *ledger, nq_range units, nq_ranges *gaps);

/* The same for all wanted units. Where a count has parts, they are cut at every block. */
bool nq_ledger_missing(const nq_ledger *ledger, nq_ranges *missing);

/* The folder of a part, or for index 0 the top. NULL if it was not read. */
const nq_folder *nq_ledger_folder(const nq_ledger *ledger, nq_part part);

/* Whether it is an audit that has not drawn for that part, or for some of the manifest's. Then it has more units than
 * it knows of. */
bool nq_ledger_lacks_draw(const nq_ledger *ledger, nq_part part);
bool nq_ledger_lacks_draws(const nq_ledger *ledger);

/* Fails with NQ_ERR_INPUT unless the manifest's sections exist, and no record crosses their edges. */
nq_status nq_ledger_check_sections(const nq_ledger *ledger, nq_error *err);

/* Whether a folder's result is damaged, or is not what the records add up to. */
bool nq_ledger_result_is_wrong(const nq_ledger *ledger, const nq_folder *folder);

/* Whether a folder has a result although some of its units have no record. */
bool nq_folder_result_is_early(const nq_folder *folder);

/* The same, unless a deleted shard explains it. No crash leaves that: somebody deleted lines or files, or a copy is not
 * yet whole. */
bool nq_folder_lost_records(const nq_folder *folder);

/* The shard that a record points into, or NULL if there is no such file. */
nq_shard_file *nq_ledger_shard(const nq_ledger *ledger, const nq_filed_record *filed);
int nq_shard_file_order(const void *a, const void *b);

nq_path nq_ledger_file_path(const nq_ledger *ledger, uint32_t file);
nq_path nq_ledger_shard_path(const nq_ledger *ledger, const nq_shard_file *shard);
nq_piece_address nq_ledger_piece(const nq_ledger *ledger, const nq_filed_record *filed);

/* Its units, rank, host, file and line. */
nq_error nq_ledger_name_record(const nq_ledger *ledger, const nq_filed_record *filed);

/* A sentence with the file, the line and the flaw. */
nq_error nq_ledger_describe(const nq_ledger *ledger, const nq_dropped *dropped);

/* A sentence that says what is wrong with a result. */
nq_error nq_folder_describe_result(const nq_folder *folder);
