/* Memory for slices: blocks of one size, which are handed out one by one and taken back all at once. It keeps its
 * memory from one set of tables to the next. Any thread may take and give blocks. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/buffer.h"

typedef struct {
    size_t block_bytes, limit_bytes;
    atomic_size_t out_bytes;

    pthread_mutex_t mutex; /* guards the rest */
    nq_buffer *slabs;
    size_t slab_count, slab_room;
    size_t slab, used_bytes; /* where the blocks begin that have not been out yet */
    void *returned;          /* a list of blocks, each of which begins with the address of the next */
} nq_stock;

/* Blocks are aligned to a cache line, if their size is a multiple of one. */
void nq_stock_init(nq_stock *stock, size_t block_bytes, size_t limit_bytes);
void nq_stock_free(nq_stock *stock);

/* NULL when out of memory. It does not heed the limit: that is for the caller, who knows where it can stop. */
void *nq_stock_take(nq_stock *stock);
void nq_stock_give(nq_stock *stock, void *block);

/* Takes every block back. No other thread may be using the stock. */
void nq_stock_reset(nq_stock *stock);

/* Whether so many bytes more would reach the limit. */
static inline bool nq_stock_is_full(const nq_stock *stock, size_t more_bytes)
{
    return stock->out_bytes + more_bytes >= stock->limit_bytes;
}
