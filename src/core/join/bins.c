#include "core/join/bins.h"

enum { BLOCK_LANES = NQ_LENGTH(((nq_bin_block *)0)->columns) };

/* Four diagonals of each half of the footprint, sums and differences in turn, with the most central ones on top. */
static size_t bin_of(uint32_t footprint)
{
    enum { HALF = NQ_FOOTPRINT_BITS / 2, FIRST = HALF / 2 - 2 };
    static const uint8_t spread_out[16] = {0x00, 0x01, 0x10, 0x11, 0x40, 0x41, 0x50, 0x51,
                                           0x04, 0x05, 0x14, 0x15, 0x44, 0x45, 0x54, 0x55};
    return spread_out[footprint >> FIRST & 15] | (size_t)spread_out[footprint >> (HALF + FIRST) & 15] << 1;
}

bool nq_bins_fill(nq_bins *bins, nq_lanes *lanes, nq_stock *stock)
{
    nq_placements *list = lanes->list;
    for (size_t i = 0; i < list->size; i++) {
        size_t bin = bin_of(list->footprint[i]), at = bins->lanes[bin] % BLOCK_LANES;
        if (!at) {
            nq_bin_block *block = nq_stock_take(stock);
            if (!block)
                return false;
            *(bins->lanes[bin] ? &bins->last[bin]->next : &bins->first[bin]) = block;
            bins->last[bin] = block;
        }
        bins->last[bin]->diagonals[at] = lanes->diagonals[i];
        bins->last[bin]->columns[at] = lanes->columns[i];
        bins->lanes[bin]++;
    }
    list->size = 0;
    return true;
}

bool nq_bins_empty(nq_bins *bins, size_t bin, int n, nq_lanes *lanes, nq_stock *stock)
{
    nq_placements *list = lanes->list;
    if (!nq_lanes_reserve(lanes, list->size + bins->lanes[bin]))
        return false;
    while (bins->lanes[bin]) {
        nq_bin_block *block = bins->first[bin];
        size_t count = NQ_MIN(bins->lanes[bin], BLOCK_LANES), at = list->size;
        for (size_t i = 0; i < count; i++)
            nq_lanes_set(lanes, at + i, n, block->diagonals[i], block->columns[i]);
        list->size += count;
        bins->lanes[bin] -= count;
        bins->first[bin] = bins->lanes[bin] ? block->next : NULL;
        nq_stock_give(stock, block);
    }
    return true;
}
