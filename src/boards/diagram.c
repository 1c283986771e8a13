#include "boards/diagram.h"

#include <stdio.h>

/* The queens of an earlier row that attack a square. */
static uint32_t attackers(const nq_diagram *board, int row, nq_square square)
{
    uint32_t cell = 1U << square.column;
    int distance = square.row - row;
    return board->queens[row] & (distance ? cell | cell << distance | cell >> distance : cell - 1);
}

bool nq_diagram_find_attack(const nq_diagram *board, nq_square pair[2])
{
    uint32_t columns = 0, left = 0, right = 0; /* of the next row, those that are attacked from above */
    for (int row = 0; row < board->n; row++) {
        uint32_t queens = board->queens[row], attacked = queens & (columns | left | right | (queens - 1));
        if (attacked) {
            pair[1] = (nq_square){row, nq_lowest(attacked)};
            for (pair[0].row = 0; !attackers(board, pair[0].row, pair[1]);)
                pair[0].row++;
            pair[0].column = nq_lowest(attackers(board, pair[0].row, pair[1]));
            return true;
        }
        columns |= queens;
        left = (left | queens) << 1;
        right = (right | queens) >> 1;
    }
    return false;
}

nq_phrase nq_attack_text(const nq_square pair[2], int first)
{
    nq_phrase out;
    snprintf(out.text, sizeof out.text,
             "the queens at row %d, column %d and row %d, column %d (from %d) attack each other", pair[0].row + first,
             pair[0].column + first, pair[1].row + first, pair[1].column + first, first);
    return out;
}
