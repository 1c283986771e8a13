#include "run/store/repair.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    FILE *stream;
    char *text;
    size_t bytes;
} memory_file;

/* Sorts a file's lines into two. `dropped` is the ledger's first dropped line that is not in an earlier file. */
static nq_status sift_lines(const nq_ledger *ledger, uint32_t file, size_t dropped, FILE *kept, FILE *moved,
                            nq_error *err)
{
    nq_path path = nq_ledger_file_path(ledger, file);
    FILE *stream = fopen(path.text, "re");
    if (!stream)
        return nq_fail_errno(err, "cannot read %s", path.text);
    char *line = NULL;
    size_t room = 0;
    ssize_t length;
    for (uint64_t number = 1; (length = getline(&line, &room, stream)) > 0; number++) {
        bool drop = dropped < ledger->dropped_count && ledger->dropped[dropped].file == file &&
                    ledger->dropped[dropped].line == number;
        dropped += drop;
        fwrite(line, 1, length - (line[length - 1] == '\n'), drop ? moved : kept);
        fputc('\n', drop ? moved : kept);
    }
    nq_status status = feof(stream) ? NQ_OK : nq_fail_errno(err, "cannot read %s", path.text);
    free(line);
    fclose(stream);
    return status;
}

static bool finish(memory_file *file)
{
    if (!file->stream)
        return false;
    bool good = !ferror(file->stream);
    return !fclose(file->stream) && good;
}

static nq_status rewrite(const nq_ledger *ledger, const char *folder, uint32_t file, size_t dropped, nq_error *err)
{
    memory_file kept = {0}, moved = {0};
    kept.stream = open_memstream(&kept.text, &kept.bytes);
    moved.stream = open_memstream(&moved.text, &moved.bytes);
    nq_status status =
        kept.stream && moved.stream ? sift_lines(ledger, file, dropped, kept.stream, moved.stream, err) : NQ_OK;
    bool kept_all = finish(&kept), moved_all = finish(&moved);
    if (status == NQ_OK && !(kept_all && moved_all))
        status = nq_fail_memory(err);
    if (status == NQ_OK && moved.bytes)
        status = nq_append(nq_dropped_path(folder).text, moved.text, moved.bytes, true, err);
    if (status == NQ_OK)
        status = nq_publish(nq_ledger_file_path(ledger, file).text, kept.text, kept.bytes, true, err);
    free(kept.text);
    free(moved.text);
    return status;
}

typedef struct {
    const char *folder;
    nq_shard_format format;
    uint64_t *end_of_rank;
    size_t ranks;
} trimmer;

static nq_status trim_shard(const char *name, void *context, nq_error *err)
{
    const trimmer *t = context;
    uint32_t rank;
    if (!nq_shard_name_parse(name, t->format, &rank))
        return NQ_OK;
    nq_path path = nq_shard_path(t->folder, rank, t->format);
    uint64_t end = rank < t->ranks ? t->end_of_rank[rank] : 0;
    struct stat shard;
    if (stat(path.text, &shard) || !S_ISREG(shard.st_mode) || (uint64_t)shard.st_size <= end)
        return NQ_OK;
    return truncate(path.text, (off_t)end) ? nq_fail_errno(err, "cannot shorten %s", path.text) : NQ_OK;
}

static nq_status trim_shards(const nq_ledger *ledger, const char *folder, nq_error *err)
{
    trimmer t = {folder, ledger->manifest.shards, NULL, 1};
    for (size_t i = 0; i < ledger->origin_count; i++)
        t.ranks = NQ_MAX(t.ranks, ledger->origins[i].rank + (size_t)1);
    t.end_of_rank = calloc(t.ranks, sizeof *t.end_of_rank);
    if (!t.end_of_rank)
        return nq_fail_memory(err);
    for (size_t i = 0; i < ledger->record_count; i++) {
        const nq_filed_record *e = &ledger->records[i];
        uint64_t *end = &t.end_of_rank[ledger->origins[e->origin].rank];
        *end = NQ_MAX(*end, e->record.extent.offset + e->record.extent.bytes);
    }
    nq_status status = nq_each_entry(nq_solutions_path(folder).text, trim_shard, &t, err);
    free(t.end_of_rank);
    return status;
}

nq_status nq_repair(const nq_ledger *ledger, nq_error *err)
{
    nq_path folder = nq_part_path(ledger->directory.text, ledger->manifest.part);
    size_t dropped = 0;
    for (uint32_t file = 0; file < ledger->file_count; file++) {
        size_t first = dropped;
        while (dropped < ledger->dropped_count && ledger->dropped[dropped].file == file)
            dropped++;
        if (dropped > first || ledger->files[file].unterminated)
            NQ_TRY(rewrite(ledger, folder.text, file, first, err));
    }
    return ledger->manifest.shards ? trim_shards(ledger, folder.text, err) : NQ_OK;
}
