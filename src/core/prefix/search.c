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
        search->stacks[search->levels].size = 0;
        search->row[search->levels] = row;
        search->allowed[search->levels++] = board->allowed[row];
    }
}

nq_masks nq_search_enter(const nq_search *search, nq_masks masks)
{
    masks.open &= search->unplaced_columns;
    return nq_masks_play(masks, 0, search->row[0] - search->top);
}

void nq_search_seed(nq_search *search, nq_masks masks, uint32_t path)
{
    nq_stack *stack = &search->stacks[0];
    size_t at = stack->size;
    stack->open[at] = masks.open;
    stack->left[at] = masks.left;
    stack->right[at] = masks.right;
    stack->moves[at] = nq_masks_moves(masks, search->allowed[0]);
    stack->path[at] = path;
    stack->size += stack->moves[at] != 0;
}
