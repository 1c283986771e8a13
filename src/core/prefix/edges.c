#include "core/prefix/edges.h"

typedef struct {
    int top, bottom, left, right;
} sides;

static uint32_t encode(sides s)
{
    return (uint32_t)(s.top << 24 | s.bottom << 16 | s.left << 8 | s.right);
}

/* 0 unless these are the least of their images. Mirroring and transposing in turn visits all eight. */
static int weight_of(sides s, int last)
{
    uint32_t own = encode(s);
    int unchanged = 1;
    for (int image = 1; image < 8; image++) {
        s = image % 2 ? (sides){last - s.top, last - s.bottom, s.right, s.left}
                      : (sides){s.left, s.right, s.top, s.bottom};
        if (encode(s) < own)
            return 0;
        unchanged += encode(s) == own;
    }
    return 8 / unchanged;
}

static nq_edges corner_class(int n, int column)
{
    nq_edges edges = {encode((sides){.bottom = column}), 8, nq_board_empty(n)};
    nq_board_place(&edges.board, 0, 0);
    nq_board_place(&edges.board, 1, column);
    for (int row = 2; row <= column; row++)
        edges.board.allowed[row] &= ~2U;
    return edges;
}

static bool make_class(int n, sides s, nq_edges *edges)
{
    int last = n - 1;
    if (!s.top) {
        if (s.bottom < 2 || s.left || s.right)
            return false;
        *edges = corner_class(n, s.bottom);
    } else {
        int weight = weight_of(s, last); /* 0 if another queen is in a corner, for then an image has top = 0 */
        if (!weight)
            return false;
        *edges = (nq_edges){encode(s), weight, nq_board_empty(n)};
        nq_board_place(&edges->board, 0, s.top);
        nq_board_place(&edges->board, last, s.bottom);
        nq_board_place(&edges->board, s.left, 0);
        nq_board_place(&edges->board, s.right, last);
    }
    return !nq_board_has_empty_row(&edges->board);
}

bool nq_edges_find(const nq_problem *problem, uint32_t from, nq_edges *edges)
{
    int n = problem->board.n;
    if (!problem->symmetry || n < 4) {
        *edges = (nq_edges){0, 1, problem->board};
        return from == 0 && !nq_board_has_empty_row(&problem->board);
    }
    sides s = {(int)(from >> 24), (int)(from >> 16 & 255), (int)(from >> 8 & 255), (int)(from & 255)};
    for (; 2 * s.top < n; s.top++, s.bottom = 0)
        for (; s.bottom < n; s.bottom++, s.left = 0)
            for (; s.left < n; s.left++, s.right = 0)
                for (; s.right < n; s.right++)
                    if (make_class(n, s, edges))
                        return true;
    return false;
}
