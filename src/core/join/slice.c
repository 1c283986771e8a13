#include "core/join/slice.h"

#include <string.h>

enum { SET_QUADS = NQ_SLICE_LANES / 64 };

static void fill_digit(nq_diagonals *diagonals, const nq_quarter *quarter, int digit, int queen, uint64_t code,
                       uint64_t used)
{
    if (queen == quarter->first_queen[digit + 1]) {
        diagonals->of_digit[digit][code >> nq_digit_shift(digit)] = used;
        return;
    }
    for (const nq_square *square = quarter->square[queen]; square < quarter->square[queen] + quarter->width; square++)
        fill_digit(diagonals, quarter, digit, queen + 1, code + square->code,
                   used | UINT64_C(1) << square->sum | UINT64_C(1) << square->difference);
}

void nq_diagonals_prepare(nq_diagonals *diagonals, const nq_quarter *quarter)
{
    diagonals->digits = quarter->queens ? quarter->digits : 0;
    for (int digit = 0; digit < diagonals->digits; digit++) {
        diagonals->of_digit[digit][0] = 0; /* read for a blank */
        fill_digit(diagonals, quarter, digit, quarter->first_queen[digit], 0, 0);
    }
}

/* Transposes eight matrices of 64 by 64 bits side by side, by swapping ever smaller squares. */
static void transpose_bits(nq_lane_set rows[64])
{
    uint64_t low = UINT32_MAX;
    for (int size = 32; size; size /= 2, low ^= low << size)
        for (int row = 0; row < 64; row = (row + size + 1) & ~size) {
            uint64_t *restrict upper = rows[row].bits, *restrict lower = rows[row + size].bits;
            for (int quad = 0; quad < SET_QUADS; quad++) {
                uint64_t change = (upper[quad] >> size ^ lower[quad]) & low;
                upper[quad] ^= change << size;
                lower[quad] ^= change;
            }
        }
}

void nq_slice_write(nq_slice *slice, int n, const uint64_t lanes[NQ_SLICE_LANES])
{
    nq_lane_set rows[64], in_use = {{0}};
    for (int quad = 0; quad < SET_QUADS; quad++)
        for (int bit = 0; bit < 64; bit++) {
            uint64_t lane = lanes[64 * quad + bit];
            rows[bit].bits[quad] = ~lane;
            in_use.bits[quad] |= (uint64_t)(lane != NQ_EMPTY_LANE) << bit;
        }
    transpose_bits(rows);
    memcpy(slice->free, rows, 2 * (size_t)n * sizeof *rows);
    slice->in_use = in_use;
}
