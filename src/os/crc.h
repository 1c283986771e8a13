/* The checksum of records, shards and ids: zlib's CRC-32. */
#pragma once

#include <stdint.h>
#include <zlib.h>

/* Continues a checksum, which begins as 0, over more bytes. */
static inline uint32_t nq_crc(uint32_t so_far, const void *data, size_t bytes)
{
    return bytes ? (uint32_t)crc32_z(so_far, data, bytes) : so_far;
}
