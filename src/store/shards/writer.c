#include "store/shards/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

#include "boards/column_line.h"
#include "core/sink.h"
#include "os/crc.h"
#include "os/watchdog.h"

/* A piece ends with the unit that takes it past FULL_BYTES. Only a huge unit reaches SPILL_BYTES: its thread then
 * keeps the shard to itself and writes as it goes. */
enum { FULL_BYTES = 2 << 20, SPILL_BYTES = 6 << 20, ZSTD_LEVEL = 3 };

struct nq_shard {
    nq_path path;
    nq_shard_format format;
    int fd;
    pthread_mutex_t appending; /* held from a piece's first byte to its last; guards the rest */
    uint64_t end;              /* of the file, if nobody else writes to it */
    nq_error failure;          /* the first, after which the end is unknown and no thread may append */
};

struct nq_piece {
    nq_shard *shard;
    char *buffer;
    size_t size, committed;
    bool is_appending;
    nq_extent extent;
    nq_status status;
    nq_error error;
};

nq_status nq_shard_open(nq_shard **shard, const char *path, nq_shard_format format, nq_error *err)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (fd < 0)
        return nq_fail_errno(err, "cannot create %s", path);
    if (!(*shard = malloc(sizeof **shard))) {
        close(fd);
        return nq_fail_memory(err);
    }
    **shard = (nq_shard){.path = nq_path_of("%s", path), .format = format, .fd = fd};
    pthread_mutex_init(&(*shard)->appending, NULL);
    return NQ_OK;
}

nq_status nq_shard_sync(nq_shard *shard, nq_error *err)
{
    return fdatasync(shard->fd) ? nq_fail_errno(err, "cannot write %s", shard->path.text) : NQ_OK;
}

void nq_shard_close(nq_shard *shard)
{
    if (!shard)
        return;
    close(shard->fd); /* whatever has a record is synced already */
    pthread_mutex_destroy(&shard->appending);
    free(shard);
}

nq_piece *nq_piece_create(nq_shard *shard)
{
    nq_piece *piece = calloc(1, sizeof *piece);
    char *buffer = malloc(SPILL_BYTES + NQ_SINK_SOLUTIONS * NQ_LINE_ROOM);
    if (!piece || !buffer) {
        free(piece);
        free(buffer);
        return NULL;
    }
    piece->shard = shard;
    piece->buffer = buffer;
    return piece;
}

static void end_appending(nq_piece *piece)
{
    if (piece->is_appending)
        pthread_mutex_unlock(&piece->shard->appending);
    piece->is_appending = false;
}

void nq_piece_free(nq_piece *piece)
{
    if (!piece)
        return;
    end_appending(piece);
    free(piece->buffer);
    free(piece);
}

/* Somebody may have copied an older state of the shard over it. A piece must not get a record then, as it does not lie
 * where its writer thinks. */
static nq_status check_end(const nq_shard *shard, nq_error *err)
{
    off_t end = lseek(shard->fd, 0, SEEK_END);
    if (end < 0)
        return nq_fail_errno(err, "cannot write %s", shard->path.text);
    if ((uint64_t)end != shard->end)
        return nq_fail(err, NQ_ERR_SYSTEM, "%s was changed from outside this job", shard->path.text);
    return NQ_OK;
}

static nq_status append(nq_piece *piece, const void *data, size_t bytes, nq_error *err)
{
    nq_shard *shard = piece->shard;
    piece->extent.crc = nq_crc(piece->extent.crc, data, bytes);
    piece->extent.bytes += bytes;
    if (!piece->is_appending) {
        pthread_mutex_lock(&shard->appending);
        piece->is_appending = true;
        piece->extent.offset = shard->end;
    }
    if (shard->failure.message[0])
        return nq_fail(err, NQ_ERR_SYSTEM, "%s", shard->failure.message);
    nq_timed_call timed;
    nq_watchdog_begin_call(&timed, NQ_SHARD_DISK);
    nq_status status = check_end(shard, &shard->failure);
    if (status == NQ_OK && !nq_write_all(shard->fd, data, bytes))
        status = nq_fail_errno(&shard->failure, "cannot write %s", shard->path.text);
    shard->end += bytes;
    if (status == NQ_OK)
        status = check_end(shard, &shard->failure);
    nq_watchdog_end_call(&timed);
    return status == NQ_OK ? NQ_OK : nq_fail(err, status, "%s", shard->failure.message);
}

/* With zstd, each call makes a frame of its own. */
static nq_status encode(nq_piece *piece, nq_error *err)
{
    if (piece->shard->format == NQ_SHARDS_ZSTD) {
        size_t room = ZSTD_compressBound(piece->size);
        void *frame = malloc(room);
        size_t bytes = frame ? ZSTD_compress(frame, room, piece->buffer, piece->size, ZSTD_LEVEL) : 0;
        nq_status status = frame && !ZSTD_isError(bytes) ? append(piece, frame, bytes, err) : nq_fail_memory(err);
        free(frame);
        return status;
    }
    return append(piece, piece->buffer, piece->size, err);
}

static bool write_out(nq_piece *piece)
{
    if (piece->size && piece->status == NQ_OK)
        piece->status = encode(piece, &piece->error);
    piece->size = piece->committed = 0;
    return piece->status == NQ_OK;
}

bool nq_piece_add(const uint8_t *solutions, size_t count, int n, void *context)
{
    nq_piece *piece = context;
    char *end = piece->buffer + piece->size;
    if (piece->shard->format == NQ_SHARDS_TEXT)
        end = nq_write_lines(end, solutions, count, n, false);
    else
        end = (char *)memcpy(end, solutions, count * n) + count * n;
    piece->size = end - piece->buffer;
    return piece->size < SPILL_BYTES || write_out(piece);
}

nq_status nq_piece_check(const nq_piece *piece, nq_error *err)
{
    return piece->status == NQ_OK ? NQ_OK : nq_fail(err, piece->status, "%s", piece->error.message);
}

bool nq_piece_commit(nq_piece *piece)
{
    piece->committed = piece->size;
    return piece->size >= FULL_BYTES || piece->is_appending;
}

bool nq_piece_roll_back(nq_piece *piece)
{
    piece->size = piece->committed;
    return !piece->is_appending;
}

nq_status nq_piece_finish(nq_piece *piece, nq_extent *extent, nq_error *err)
{
    write_out(piece);
    end_appending(piece);
    *extent = piece->extent;
    piece->extent = (nq_extent){0};
    return nq_piece_check(piece, err);
}
