#include "core/join/bins.h"

#include <string.h>

enum { PAGE_LANES = NQ_LENGTH(((nq_bin_page *)0)->columns) };

/* The four central sums and the four central differences, in turn, with the most central ones on top. */
static size_t bin_of(int n, uint64_t diagonals)
{
    static const uint8_t spread_out[16] = {0x00, 0x01, 0x10, 0x11, 0x40, 0x41, 0x50, 0x51,
                                           0x04, 0x05, 0x14, 0x15, 0x44, 0x45, 0x54, 0x55};
    uint64_t central = diagonals >> NQ_MAX(n / 2 - 2, 0);
    return spread_out[central & 15] | (size_t)spread_out[central >> n & 15] << 1;
}

bool nq_bins_fill(nq_bins *bins, int n, nq_lanes *lanes, nq_arena *arena)
{
    for (size_t i = 0; i < lanes->count; i++) {
        size_t bin = bin_of(n, lanes->diagonals[i]), at = bins->lanes[bin] % PAGE_LANES;
        if (!at) {
            nq_bin_page *page = nq_arena_take(arena);
            if (!page)
                return false;
            *(bins->lanes[bin] ? &bins->last[bin]->next : &bins->first[bin]) = page;
            bins->last[bin] = page;
        }
        bins->last[bin]->diagonals[at] = lanes->diagonals[i];
        bins->last[bin]->columns[at] = lanes->columns[i];
        bins->lanes[bin]++;
    }
    lanes->count = 0;
    return true;
}

bool nq_bins_empty(nq_bins *bins, size_t bin, nq_lanes *lanes, nq_arena *arena)
{
    if (!nq_lanes_reserve(lanes, bins->lanes[bin]))
        return false;
    while (bins->lanes[bin]) {
        nq_bin_page *page = bins->first[bin];
        size_t count = NQ_MIN(bins->lanes[bin], PAGE_LANES);
        memcpy(lanes->diagonals + lanes->count, page->diagonals, count * sizeof *lanes->diagonals);
        memcpy(lanes->columns + lanes->count, page->columns, count * sizeof *lanes->columns);
        lanes->count += count;
        bins->lanes[bin] -= count;
        bins->first[bin] = bins->lanes[bin] ? page->next : NULL;
        nq_arena_give(arena, page);
    }
    return true;
}
