#include "run/store/repair.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

enum { MOST_NAMED_LINES = 5 };

typedef struct {
    char *data;
    size_t bytes, room;
} text;

typedef struct {
    const nq_ledger *ledger;
    const nq_listener *listener;
    const atomic_bool *cancel;
    size_t next; /* of the ledger's dropped lines */

    /* Of the count file that is being rewritten. */
    uint32_t file;
    uint64_t line;
    text kept, moved;
} repairer;

static nq_status withdraw(const repairer *r, const char *folder, const nq_result *result, uint64_t units_left,
                          nq_error *err)
{
    if (!result->exists || !units_left)
        return NQ_OK;
    NQ_TRY(nq_result_withdraw(folder, err));
    nq_warn(r->listener, "the run had finished, but %" PRIu64 " unit%s must be counted again; %s is moved to %s",
            units_left, nq_plural(units_left), nq_result_path(folder).text, nq_dropped_path(folder).text);
    return NQ_OK;
}

/* A result is there only while all of its units are done. That of the top folder needs those of every part. */
static nq_status withdraw_results(const repairer *r, nq_error *err)
{
    const nq_ledger *ledger = r->ledger;
    if (ledger->manifest.part.index) {
        nq_result top;
        NQ_TRY(nq_result_read(ledger->directory.text, &top, err));
        NQ_TRY(withdraw(r, ledger->directory.text, &top, nq_folder_units_left(ledger->folders), err));
    }
    for (uint32_t i = 0; i < ledger->folder_count; i++)
        NQ_TRY(withdraw(r, nq_ledger_folder_path(ledger, i).text, &ledger->folders[i].result,
                        nq_folder_units_left(&ledger->folders[i]), err));
    return NQ_OK;
}

static bool has_dropped_line(const repairer *r)
{
    return r->next < r->ledger->dropped_count && r->ledger->dropped[r->next].file == r->file;
}

static nq_status sift_line(const char *line, size_t length, void *context, nq_error *err)
{
    repairer *r = context;
    r->line++;
    bool drop = has_dropped_line(r) && r->ledger->dropped[r->next].line == r->line;
    r->next += drop;
    text *to = drop ? &r->moved : &r->kept;
    if (!NQ_RESERVE(to->data, to->room, to->bytes + length + 1))
        return nq_fail_memory(err);
    memcpy(to->data + to->bytes, line, length);
    to->bytes += length;
    if (line[length - 1] != '\n')
        to->data[to->bytes++] = '\n';
    return nq_cancelled(r->cancel) ? NQ_STOPPED : NQ_OK;
}

/* The lines are in dropped.txt before they leave their count file. */
static nq_status rewrite(repairer *r, nq_error *err)
{
    const nq_ledger *ledger = r->ledger;
    nq_path path = nq_ledger_file_path(ledger, r->file);
    nq_path dropped = nq_dropped_path(nq_ledger_folder_path(ledger, ledger->files[r->file].folder).text);
    size_t first = r->next;
    r->line = r->kept.bytes = r->moved.bytes = 0;
    NQ_TRY(nq_each_line(path.text, sift_line, r, err));
    if (r->moved.bytes)
        NQ_TRY(nq_append(dropped.text, r->moved.data, r->moved.bytes, true, err));
    NQ_TRY(nq_publish(path.text, r->kept.data, r->kept.bytes, true, err));
    for (size_t i = first; i < NQ_MIN(r->next, MOST_NAMED_LINES); i++)
        nq_warn(r->listener, "%s; dropped", nq_ledger_describe(ledger, &ledger->dropped[i]).message);
    return NQ_OK;
}

static nq_status rewrite_files(repairer *r, nq_error *err)
{
    nq_status status = NQ_OK;
    size_t lines = 0, bytes = 0;
    for (; status == NQ_OK && r->file < r->ledger->file_count; r->file++)
        if ((has_dropped_line(r) || r->ledger->files[r->file].unterminated) && (status = rewrite(r, err)) == NQ_OK) {
            lines = r->next;
            bytes += r->moved.bytes;
        }
    if (lines)
        nq_warn(r->listener, "moved %zu line%s, %zu bytes, from the count files to dropped.txt", lines,
                nq_plural(lines), bytes);
    free(r->kept.data);
    free(r->moved.data);
    return status;
}

/* Where records were lost, the end of a shard may be their solutions and not the leavings of a crash. It stays, and
 * new solutions go after it. */
static bool is_to_be_cut(const nq_ledger *ledger, const nq_shard_file *shard)
{
    return shard->size_bytes > shard->recorded_bytes && !nq_folder_lost_records(&ledger->folders[shard->folder]);
}

static nq_status cut_shards(const repairer *r, nq_error *err)
{
    const nq_ledger *ledger = r->ledger;
    nq_status status = NQ_OK;
    uint64_t bytes = 0, shards = 0;
    for (size_t i = 0; status == NQ_OK && i < ledger->shard_count; i++) {
        const nq_shard_file *shard = &ledger->shards[i];
        if (!is_to_be_cut(ledger, shard))
            continue;
        nq_path path = nq_ledger_shard_path(ledger, shard->folder, shard->rank);
        status = nq_cancelled(r->cancel) ? NQ_STOPPED : nq_shorten(path.text, shard->recorded_bytes, err);
        if (status == NQ_OK) {
            bytes += shard->size_bytes - shard->recorded_bytes;
            shards++;
        }
    }
    if (shards)
        nq_warn(r->listener, "removed %" PRIu64 " bytes that have no record from the end of %" PRIu64 " shard%s", bytes,
                shards, nq_plural(shards));
    return status;
}

bool nq_repair_is_due(const nq_ledger *ledger)
{
    bool due = ledger->dropped_count;
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++)
        due |= folder->result.exists && nq_folder_units_left(folder);
    for (size_t i = 0; i < ledger->file_count; i++)
        due |= ledger->files[i].unterminated;
    for (size_t i = 0; i < ledger->shard_count; i++)
        due |= is_to_be_cut(ledger, &ledger->shards[i]);
    return due;
}

/* The results go first. Otherwise a repair that is cut short could leave one beside an emptied count file, which the
 * next job would take for lost records. */
nq_status nq_repair(const nq_ledger *ledger, const nq_listener *listener, const atomic_bool *cancel, nq_error *err)
{
    repairer r = {.ledger = ledger, .listener = listener, .cancel = cancel};
    NQ_TRY(withdraw_results(&r, err));
    NQ_TRY(rewrite_files(&r, err));
    return cut_shards(&r, err);
}
