#include "core/join/stock.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

/* Slabs double in size, so that a small board takes little memory and a large one few allocations. */
enum { FIRST_SLAB_BYTES = 128 << 10, DOUBLINGS = 6 };

void nq_stock_init(nq_stock *stock, size_t block_bytes, size_t limit_bytes)
{
    *stock = (nq_stock){.block_bytes = block_bytes, .limit_bytes = limit_bytes};
    pthread_mutex_init(&stock->mutex, NULL);
}

void nq_stock_free(nq_stock *stock)
{
    for (size_t i = 0; i < stock->slab_count; i++)
        nq_buffer_free(&stock->slabs[i]);
    free(stock->slabs);
    pthread_mutex_destroy(&stock->mutex);
}

static size_t slab_bytes(size_t slab)
{
    return (size_t)FIRST_SLAB_BYTES << NQ_MIN(slab, DOUBLINGS);
}

static void *cut_block(nq_stock *stock)
{
    if (stock->used_bytes + stock->block_bytes > slab_bytes(stock->slab)) {
        stock->slab++;
        stock->used_bytes = 0;
    }
    if (stock->slab == stock->slab_count) {
        nq_buffer slab = {0};
        if (!NQ_RESERVE(stock->slabs, stock->slab_room, stock->slab_count + 1) ||
            !nq_buffer_reserve(&slab, slab_bytes(stock->slab)))
            return NULL;
        stock->slabs[stock->slab_count++] = slab;
    }
    void *block = (char *)stock->slabs[stock->slab].data + stock->used_bytes;
    stock->used_bytes += stock->block_bytes;
    return block;
}

void *nq_stock_take(nq_stock *stock)
{
    pthread_mutex_lock(&stock->mutex);
    void *block = stock->returned;
    if (block)
        memcpy((void *)&stock->returned, block, sizeof block);
    else
        block = cut_block(stock);
    stock->out_bytes += stock->block_bytes;
    pthread_mutex_unlock(&stock->mutex);
    return block;
}

void nq_stock_give(nq_stock *stock, void *block)
{
    pthread_mutex_lock(&stock->mutex);
    memcpy(block, (void *)&stock->returned, sizeof block);
    stock->returned = block;
    stock->out_bytes -= stock->block_bytes;
    pthread_mutex_unlock(&stock->mutex);
}

void nq_stock_reset(nq_stock *stock)
{
    stock->out_bytes = stock->slab = stock->used_bytes = 0;
    stock->returned = NULL;
}
