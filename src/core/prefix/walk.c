#include "core/prefix/walk.h"

enum { STEPS_BETWEEN_LOOKS = 1 << 20 };

static void play(nq_walk *walk, int row, uint32_t queen)
{
    walk->columns[row] = (uint8_t)nq_lowest(queen);
    walk->untried[row] &= ~(queen | (queen - 1));
    walk->masks[row + 1] = nq_masks_play(walk->masks[row], queen, 1);
}

static void enter(nq_walk *walk, int row)
{
    walk->untried[row] = nq_masks_moves(walk->masks[row], walk->board->allowed[row]);
}

static bool search_from(nq_walk *walk, int row)
{
    while (row >= walk->top) {
        uint32_t moves = walk->untried[row];
        if (!moves) {
            if (++walk->steps == walk->last_step ||
                (walk->steps % STEPS_BETWEEN_LOOKS == 0 && nq_cancelled(walk->cancel))) {
                walk->gave_up = true;
                return false;
            }
            row--;
            continue;
        }
        play(walk, row, moves & -moves);
        if (++row == walk->depth)
            return true;
        enter(walk, row);
    }
    return false;
}

void nq_walk_resume(nq_walk *walk, const nq_board *board, const uint8_t *columns, int depth)
{
    walk->board = board;
    walk->top = 0;
    walk->depth = depth;
    walk->masks[0] = (nq_masks){.open = nq_low_bits(board->n)};
    for (int row = 0; row < depth; row++) {
        enter(walk, row);
        play(walk, row, 1U << columns[row]);
    }
}

bool nq_walk_first(nq_walk *walk, const nq_board *board, const uint8_t *columns, int top, int depth)
{
    nq_walk_resume(walk, board, columns, top);
    walk->top = top;
    walk->depth = depth;
    if (top == depth)
        return true;
    enter(walk, top);
    return search_from(walk, top);
}

bool nq_walk_next(nq_walk *walk)
{
    return search_from(walk, walk->depth - 1);
}

double nq_walk_share(const nq_walk *walk)
{
    double share = 0, width = 1;
    for (int row = walk->top; row < walk->depth; row++) {
        uint32_t moves = nq_masks_moves(walk->masks[row], walk->board->allowed[row]);
        width /= nq_popcount(moves);
        share += width * nq_popcount(moves & nq_low_bits(walk->columns[row]));
    }
    return share;
}

uint64_t nq_walk_skip(nq_walk *walk, uint64_t most)
{
    if (walk->depth == walk->top)
        return 0;
    int row = walk->depth - 1;
    uint32_t queen = 0;
    uint64_t skipped = 0;
    for (uint32_t moves = walk->untried[row]; moves && skipped < most; moves ^= queen, skipped++)
        queen = moves & -moves;
    if (queen)
        play(walk, row, queen);
    return skipped;
}
