#include "core/join/slice.h"

static uint64_t diagonals_of(nq_square square)
{
    return UINT64_C(1) << square.sum | UINT64_C(1) << square.difference;
}

void nq_diagonals_prepare(nq_diagonals *diagonals, const nq_quarter *quarter)
{
    diagonals->digits = (quarter->queens + 1) / 2;
    for (int queen = 0; queen < quarter->queens; queen += 2) {
        uint64_t *of_digit = diagonals->of_digit[queen / 2];
        for (int x = 0; x < quarter->width; x++) {
            uint64_t first = diagonals_of(quarter->square[queen][x]);
            if (queen + 1 == quarter->queens)
                of_digit[x + 1] = first;
            for (int y = 0; queen + 1 < quarter->queens && y < quarter->width; y++)
                of_digit[x | y << NQ_QUEEN_BITS] = first | diagonals_of(quarter->square[queen + 1][y]);
        }
    }
}
