#include "store/shards/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

#include "os/crc.h"

enum { BUFFER_BYTES = 1 << 17 };

/* The functions below return NQ_ERR_CHECK without a message; nq_piece_read words it. */
typedef struct reader {
    nq_path path;
    int fd, n;
    nq_shard_format format;
    nq_extent extent;
    nq_visitor visit;
    void *context, *zstd;
    const atomic_bool *cancel;

    uint32_t crc;
    bool has_crlf;
    nq_u128 solutions;
    int row, number; /* where a buffer ended within a solution; number is -1 between numbers */
    uint8_t columns[NQ_MAX_N], buffer[BUFFER_BYTES], unpacked[BUFFER_BYTES];
} reader;

static nq_status end_solution(reader *r)
{
    r->row = 0;
    r->solutions++;
    return r->visit(r->columns, r->n, r->context) ? NQ_OK : NQ_STOPPED;
}

static nq_status take_crc(reader *r, const uint8_t *data, size_t bytes)
{
    r->crc = nq_crc(r->crc, data, bytes);
    r->has_crlf |= r->format == NQ_SHARDS_TEXT && memchr(data, '\r', bytes);
    return NQ_OK;
}

static nq_status take_bytes(reader *r, const uint8_t *data, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        if (data[i] >= r->n)
            return NQ_ERR_CHECK;
        r->columns[r->row++] = data[i];
        if (r->row == r->n)
            NQ_TRY(end_solution(r));
    }
    return NQ_OK;
}

static nq_status take_text(reader *r, const uint8_t *data, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        if (data[i] >= '0' && data[i] <= '9') {
            r->number = 10 * NQ_MAX(r->number, 0) + (data[i] - '0');
            if (r->number >= r->n)
                return NQ_ERR_CHECK;
            continue;
        }
        bool last = r->row + 1 >= r->n;
        if ((r->n && r->number < 0) || data[i] != (last ? '\n' : ' '))
            return NQ_ERR_CHECK;
        r->columns[r->row++] = (uint8_t)r->number;
        r->number = -1;
        if (last)
            NQ_TRY(end_solution(r));
    }
    return NQ_OK;
}

static nq_status take_solutions(reader *r, const uint8_t *data, size_t bytes)
{
    if (r->format == NQ_SHARDS_ZSTD) {
        ZSTD_inBuffer in = {data, bytes, 0};
        ZSTD_outBuffer out = {r->unpacked, BUFFER_BYTES, 0};
        do {
            out.pos = 0;
            if (ZSTD_isError(ZSTD_decompressStream(r->zstd, &out, &in)))
                return NQ_ERR_CHECK;
            NQ_TRY(take_bytes(r, r->unpacked, out.pos));
        } while (in.pos < in.size || out.pos == out.size);
        return NQ_OK;
    }
    return r->format == NQ_SHARDS_TEXT ? take_text(r, data, bytes) : take_bytes(r, data, bytes);
}

static nq_status read_extent(reader *r, nq_status (*take)(reader *, const uint8_t *, size_t), nq_error *err)
{
    for (uint64_t done = 0; done < r->extent.bytes;) {
        if (nq_cancelled(r->cancel))
            return NQ_STOPPED;
        ssize_t got =
            pread(r->fd, r->buffer, NQ_MIN(r->extent.bytes - done, BUFFER_BYTES), (off_t)(r->extent.offset + done));
        if (got <= 0)
            return got ? nq_fail_errno(err, "cannot read %s", r->path.text) : NQ_ERR_CHECK;
        NQ_TRY(take(r, r->buffer, got));
        done += got;
    }
    return NQ_OK;
}

static nq_status read_piece(reader *r, nq_u128 count, nq_error *err)
{
    if (r->extent.bytes && (r->fd = open(r->path.text, O_RDONLY | O_CLOEXEC)) < 0)
        return nq_fail_errno(err, "cannot read %s", r->path.text);
    if (r->format == NQ_SHARDS_ZSTD && !(r->zstd = ZSTD_createDStream()))
        return nq_fail_memory(err);
    NQ_TRY(read_extent(r, take_crc, err));
    if (r->crc != r->extent.crc)
        return NQ_ERR_CHECK;
    if (!r->visit)
        return NQ_OK;
    NQ_TRY(read_extent(r, take_solutions, err));
    if (r->n == 0 && r->format != NQ_SHARDS_TEXT)
        NQ_TRY(end_solution(r)); /* the empty board takes no bytes */
    return r->solutions == count && !r->row && r->number < 0 ? NQ_OK : NQ_ERR_CHECK;
}

nq_status nq_piece_read(const nq_piece_address *piece, nq_visitor visit, void *context, const atomic_bool *cancel,
                        nq_error *err)
{
    reader *r = calloc(1, sizeof *r);
    if (!r)
        return nq_fail_memory(err);
    r->path = piece->shard;
    r->fd = r->number = -1;
    r->n = piece->n;
    r->format = piece->format;
    r->extent = piece->extent;
    r->visit = visit;
    r->context = context;
    r->cancel = cancel;
    nq_status status = read_piece(r, piece->solutions, err);
    if (status == NQ_ERR_CHECK)
        nq_error_set(err, 0, "%s is damaged: the %" PRIu64 " bytes from %" PRIu64 " %s; %s", r->path.text,
                     r->extent.bytes, r->extent.offset,
                     r->crc != r->extent.crc ? "fail their checksum" : "are not the solutions that their record counts",
                     r->has_crlf ? "its lines end in CRLF, as git or an editor can make them, so turn them back into LF"
                                 : "restore it, or delete it and run the count again");
    ZSTD_freeDStream(r->zstd);
    if (r->fd >= 0)
        close(r->fd);
    free(r);
    return status;
}
