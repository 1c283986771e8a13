#include "core/plain/roles.h"

/* The ways to give each of these rows a column of its own, of that parity and without a placed queen. */
static uint64_t count_arrangements(const nq_board *board, uint32_t rows, int column_parity)
{
    int columns = nq_popcount(nq_board_free_columns(board, column_parity));
    uint64_t ways = 1; /* at most 16! */
    for (rows &= ~board->placed; rows; rows &= rows - 1)
        ways *= columns--;
    return ways;
}

nq_roles nq_roles_for(const nq_board *board, uint32_t dark_rows, bool well_shared)
{
    uint32_t light_rows = nq_low_bits(board->n) ^ dark_rows;
    bool dark = nq_popcount(dark_rows & ~board->placed) >= nq_popcount(light_rows & ~board->placed);
    nq_roles roles = {.many = dark ? NQ_DARK : NQ_LIGHT, .rows = dark ? dark_rows : light_rows};
    bool odd_is_larger = count_arrangements(board, roles.rows & nq_parity_lines(1), nq_column_parity(roles.many, 1)) >
                         count_arrangements(board, roles.rows & nq_parity_lines(0), nq_column_parity(roles.many, 0));
    roles.fixed_parity = odd_is_larger == well_shared;
    return roles;
}
