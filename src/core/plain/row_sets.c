#include "core/plain/row_sets.h"

static uint64_t choose(const nq_row_sets *sets, uint32_t rows, int wanted)
{
    return wanted < 0 ? 0 : sets->choose[nq_popcount(rows)][wanted];
}

void nq_row_sets_init(nq_row_sets *sets, const nq_board *board)
{
    *sets = (nq_row_sets){.even_columns = (board->n + 1) / 2};
    for (int all = 0; all <= board->n; all++)
        for (int some = 0; some <= all; some++)
            sets->choose[all][some] = some ? sets->choose[all - 1][some - 1] + sets->choose[all - 1][some] : 1;
    for (int row = 0; row < board->n; row++) {
        bool dark = board->allowed[row] & nq_cells_of(NQ_DARK, row);
        bool light = board->allowed[row] & nq_cells_of(NQ_LIGHT, row);
        sets->dark |= (uint32_t)(dark && !light) << row;
        sets->undecided |= (uint32_t)(dark && light) << row;
        sets->even_columns -= row % 2 ? light && !dark : dark && !light;
    }
    sets->count = nq_board_has_empty_row(board) ? 0 : choose(sets, sets->undecided, sets->even_columns);
}

/* Decides the rows from the last one up. Of the sets that agree in the rows so far, those that leave the next row light
 * come first. */
uint32_t nq_row_sets_at(const nq_row_sets *sets, uint64_t unit)
{
    uint32_t dark = sets->dark;
    int even_columns = sets->even_columns;
    for (uint32_t rest = sets->undecided; rest;) {
        int row = nq_highest(rest);
        rest ^= 1U << row;
        uint64_t if_light = choose(sets, rest, even_columns - row % 2);
        if (unit < if_light) {
            even_columns -= row % 2;
        } else {
            unit -= if_light;
            dark |= 1U << row;
            even_columns -= 1 - row % 2;
        }
    }
    return dark;
}
