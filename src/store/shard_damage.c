#include "store/shard_damage.h"

#include <inttypes.h>
#include <string.h>

/* Reading all shards of a large run again could use up a job's time. Beyond this many bytes only an even sample of
 * the pieces is checked, and the last piece of each shard, after which a job may cut. `verify` checks them all. */
static const uint64_t MOST_CHECKED_BYTES = UINT64_C(4) << 30;

/* The count file that would have a shard's records. Only in a job of more ranks than files is that not its rank's own.
 */
static const nq_count_file *count_file_of(const nq_ledger *ledger, const nq_shard_file *shard, bool *is_shared)
{
    const nq_count_file *best = NULL;
    *is_shared = false;
    for (const nq_count_file *file = ledger->files; file < ledger->files + ledger->file_count; file++) {
        uint32_t rank = nq_rank_in_name(file->name);
        if (file->folder != shard->folder || strcmp(file->name, nq_count_file_name(rank, shard->job.text).text) != 0)
            continue;
        *is_shared |= shard->job.text[0] && rank >= NQ_MAX_COUNT_FILES;
        if (rank <= shard->rank && (!best || rank > nq_rank_in_name(best->name)))
            best = file;
    }
    return best && (*is_shared || nq_rank_in_name(best->name) == shard->rank) ? best : NULL;
}

/* A crash leaves a shard without any record only beside its count file, which then has none of its rank either. */
static nq_status check_unrecorded(const nq_ledger *ledger, const nq_shard_file *shard, nq_error *err)
{
    bool is_shared;
    const nq_count_file *file = count_file_of(ledger, shard, &is_shared);
    bool has_others = file && file->has_records && !is_shared;
    if (file && !has_others && !nq_folder_lost_records(&ledger->folders[shard->folder]))
        return NQ_OK;
    nq_path path = nq_ledger_shard_path(ledger, shard);
    nq_path counts = nq_count_file_path(ledger->folders[shard->folder].path,
                                        file ? file->name : nq_count_file_name(shard->rank, shard->job.text).text);
    if (has_others)
        return nq_fail(err, NQ_ERR_CHECK,
                       "the records in %s point into another rank's shard, and none into %s; if the two were renamed, "
                       "give them their names back, and if they come from another run, move them away",
                       counts.text, path.text);
    return nq_fail(err, NQ_ERR_CHECK,
                   "%s has %" PRIu64 " bytes of solutions, but %s %s; put that file back or let its copy finish, or "
                   "delete the shard to have its solutions found again",
                   path.text, shard->size_bytes, counts.text, file ? "has none of their records" : "is missing");
}

bool nq_dropped_is_harmless(const nq_ledger *ledger, const nq_dropped *dropped)
{
    const nq_folder *folder = &ledger->folders[ledger->files[dropped->file].folder];
    return !ledger->manifest.shards || dropped->flaw == NQ_TORN ||
           (dropped->flaw == NQ_SHARD_GONE && folder->has_solutions);
}

static nq_status check_dropped(const nq_ledger *ledger, const nq_dropped *dropped, nq_error *err)
{
    static const char *const ways_out[] = {
        [NQ_DAMAGED] = "restore that file, or delete the line to have its units counted again",
        [NQ_REPEATED] = "move away the count file that was copied in, or delete the lines that were",
        [NQ_SHARD_GONE] = "put the directory of the shards back, or make an empty one to have them written again",
        [NQ_SHARD_SHORT] = "restore that shard or let its copy finish, or delete it to have its solutions found again"};
    if (nq_dropped_is_harmless(ledger, dropped))
        return NQ_OK;
    return nq_fail(err, NQ_ERR_CHECK, "%s; %s", nq_ledger_describe(ledger, dropped).message, ways_out[dropped->flaw]);
}

static nq_status check_pieces(const nq_ledger *ledger, const atomic_bool *cancel, nq_error *err)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < ledger->shard_count; i++)
        bytes += ledger->shards[i].recorded_bytes;
    uint64_t stride = bytes / MOST_CHECKED_BYTES + 1;
    for (size_t i = 0; i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        nq_extent extent = ledger->files[filed->file].extents[filed->line - 1];
        if (!extent.bytes ||
            (i % stride && extent.offset + extent.bytes < nq_ledger_shard(ledger, filed)->recorded_bytes))
            continue;
        nq_piece_address piece = nq_ledger_piece(ledger, filed);
        nq_error cause = {""};
        nq_status status = nq_piece_read(&piece, NULL, NULL, cancel, &cause);
        if (status == NQ_ERR_CHECK)
            return nq_fail(err, status,
                           "%s. Their record is %s, line %" PRIu32 "; if that came from another run, move it away",
                           cause.message, nq_ledger_file_path(ledger, filed->file).text, filed->line);
        if (status != NQ_OK)
            return nq_fail(err, status, "%s", cause.message);
    }
    return NQ_OK;
}

nq_status nq_shard_damage_check(const nq_ledger *ledger, const atomic_bool *cancel, nq_error *err)
{
    if (!ledger->manifest.shards)
        return NQ_OK;
    for (size_t i = 0; i < ledger->shard_count; i++)
        if (ledger->shards[i].size_bytes && !ledger->shards[i].has_records)
            NQ_TRY(check_unrecorded(ledger, &ledger->shards[i], err));
    for (size_t i = 0; i < ledger->dropped_count; i++)
        NQ_TRY(check_dropped(ledger, &ledger->dropped[i], err));
    return check_pieces(ledger, cancel, err);
}
