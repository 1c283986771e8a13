#include "boards/diagram.h"

#include <stdio.h>
#include <string.h>

bool nq_diagram_find_attack(const nq_diagram *board, uint32_t *scratch, nq_queen pair[2])
{
    /* The number of the queen in each column and on each diagonal, or NOBODY. */
    const uint32_t NOBODY = UINT32_MAX;
    size_t n = board->n;
    uint32_t *columns = memset(scratch, 0xff, 5 * n * sizeof *scratch), *sums = columns + n,
             *differences = sums + 3 * n;
    for (uint32_t i = 0; i < board->queen_count; i++) {
        const nq_queen *q = &board->queens[i];
        uint32_t *lines[] = {&columns[q->column], &sums[q->row + q->column], &differences[q->row - q->column]};
        uint32_t attacker = i && q[-1].row == q->row ? i - 1 : NOBODY;
        for (size_t line = 0; line < NQ_LENGTH(lines); line++) {
            attacker = NQ_MIN(attacker, *lines[line]);
            *lines[line] = i;
        }
        if (attacker != NOBODY) {
            pair[0] = board->queens[attacker];
            pair[1] = *q;
            return true;
        }
    }
    return false;
}

nq_phrase nq_attack_text(const nq_queen pair[2], int first)
{
    nq_phrase out;
    snprintf(out.text, sizeof out.text,
             "the queens at row %d, column %d and row %d, column %d (from %d) attack each other", pair[0].row + first,
             pair[0].column + first, pair[1].row + first, pair[1].column + first, first);
    return out;
}
