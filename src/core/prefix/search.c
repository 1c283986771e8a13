#include "core/prefix/search.h"

void nq_search_prepare(nq_search *search, const nq_board *board, int top)
{
    search->top = top;
    search->levels = 0;
    search->unplaced_columns = nq_low_bits(board->n);
    for (int row = top; row < board->n; row++) {
        if (board->placed >> row & 1) {
            search->unplaced_columns &= ~board->allowed[row];
            continue;
        }
        search->piles[search->levels].size = 0;
        search->row[search->levels] = row;
        search->allowed[search->levels++] = board->allowed[row];
    }
}

nq_front nq_search_enter(const nq_search *search, nq_front front)
{
    front.open &= search->unplaced_columns;
    return nq_front_play(front, 0, search->row[0] - search->top);
}

void nq_search_seed(nq_search *search, nq_front front, uint32_t path)
{
    nq_pile *pile = &search->piles[0];
    size_t at = pile->size;
    pile->open[at] = front.open;
    pile->left[at] = front.left;
    pile->right[at] = front.right;
    pile->moves[at] = nq_front_moves(front, search->allowed[0]);
    pile->path[at] = path;
    pile->size += pile->moves[at] != 0;
}
