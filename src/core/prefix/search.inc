/* The usual bitmask search, with one board in each 32-bit word of a vector; see search.h.
 *
 * A sweep takes boards off a stack and plays the lowest move of each. Boards with moves left go back, and children that
 * can still be finished go onto the next stack. So vectors stay full, and no branch depends on a single board. A child
 * is dropped as soon as one of the next two levels has no free cell or, in the last five, any row or column has
 * none. */

enum {
    FULL_LOOKAHEAD = 5, /* with at most this many levels to come, a child is checked against them all */
    SHORT_LOOKAHEAD = 2 /* with more, against this many */
};

typedef struct {
    words open, left, right, moves, path;
} boards;

KERNEL_INLINE size_t push(nq_stack *stack, size_t at, unsigned keep, boards b, bool traced)
{
    pack plan = pack_plan(keep);
    words_pack(stack->open + at, plan, b.open);
    words_pack(stack->left + at, plan, b.left);
    words_pack(stack->right + at, plan, b.right);
    words_pack(stack->moves + at, plan, b.moves);
    if (traced)
        words_pack(stack->path + at, plan, b.path);
    return at + mask_count(keep);
}

/* A child survives if each of the next `ahead` levels has a free cell and, when those are `all` that are left, each
 * open column has one too. Survivors with one level to go are solutions: returns their number. */
KERNEL_INLINE size_t sweep_with(nq_search *search, int level, int ahead, bool all, bool traced)
{
    nq_stack *here = &search->stacks[level], *next = here + 1;
    size_t size = here->size, from = size > NQ_SWEEP ? size - NQ_SWEEP : 0, kept = from, made = next->size, found = 0;
    uint32_t *paths = traced ? search->paths + search->path_count : NULL;
    uint32_t next_move = traced ? 1U << nq_path_shift(search->levels - 1 - level) : 0;
    words allowed[FULL_LOOKAHEAD], distance[FULL_LOOKAHEAD];
    UNROLLED
    for (int k = 0; k < ahead; k++) {
        allowed[k] = (words){0} + search->allowed[level + 1 + k];
        distance[k] = (words){0} + (uint32_t)(search->row[level + 1 + k] - search->row[level]);
    }
    words_store(here->moves + size, (words){0}); /* words beyond the stack have no move */
    for (size_t i = from; i < size; i += WORDS) {
        boards b = {words_load(here->open + i), words_load(here->left + i), words_load(here->right + i),
                    words_load(here->moves + i), traced ? words_load(here->path + i) : (words){0}};
        words queen = b.moves & -b.moves, left = b.left | queen, right = b.right | queen;
        boards child = b; /* GCC 9 and older take no computed vector in a designated initialiser */
        child.open ^= queen;
        b.moves ^= queen;
        b.path += next_move;
        kept = push(here, kept, words_nonzero(b.moves), b, traced);

        child.left = left << distance[0];
        child.right = right >> distance[0];
        child.moves = child.open & allowed[0] & ~(child.left | child.right);
        words least = words_min(queen, child.moves), reachable = child.moves;
        UNROLLED
        for (int k = 1; k < ahead; k++) {
            words cells = child.open & allowed[k] & ~(left << distance[k] | right >> distance[k]);
            least = words_min(least, cells);
            reachable |= cells;
        }
        unsigned alive = words_nonzero(least);
        if (ahead == 1 && all) {
            if (traced)
                words_pack(paths + found, pack_plan(alive), child.path);
            found += mask_count(alive);
        } else {
            made = push(next, made, all ? alive & words_disjoint(child.open, ~reachable) : alive, child, traced);
        }
    }
    here->size = kept;
    next->size = made;
    return found;
}

KERNEL_INLINE size_t sweep(nq_search *search, int level, bool traced)
{
    switch (search->levels - 1 - level) { /* constants, so that each gets a loop of its own */
    case 1:
        return sweep_with(search, level, 1, true, traced);
    case 2:
        return sweep_with(search, level, 2, true, traced);
    case 3:
        return sweep_with(search, level, 3, true, traced);
    case 4:
        return sweep_with(search, level, 4, true, traced);
    case FULL_LOOKAHEAD:
        return sweep_with(search, level, FULL_LOOKAHEAD, true, traced);
    default:
        return sweep_with(search, level, SHORT_LOOKAHEAD, false, traced);
    }
}

/* Sweeps the deepest stack that holds a full sweep or, failing that, the highest that holds anything. So a stack is
 * below NQ_SWEEP before a sweep adds at most as many to it. Needs two levels or more.
 * The count cannot overflow: it grows by at most 16 for each instruction, and 2^60 of them take years. */
KERNEL_INLINE uint64_t run_search(nq_search *search, bool traced)
{
    uint64_t found = 0;
    for (int highest = 0, level = 0; highest < search->levels - 1 && !nq_cancelled(search->cancel);) {
        if (traced && !NQ_RESERVE(search->paths, search->path_room, search->path_count + NQ_SWEEP + WORDS)) {
            search->out_of_memory = true;
            break;
        }
        size_t solutions = sweep(search, level, traced);
        found += solutions;
        if (traced)
            search->path_count += solutions;
        level++;
        while (level > highest && search->stacks[level].size < NQ_SWEEP)
            level--;
        if (level == highest && !search->stacks[level].size)
            level = ++highest;
    }
    return found;
}

static uint64_t search_count(nq_search *search)
{
    return run_search(search, false);
}

static bool search_trace(nq_search *search)
{
    search->path_count = 0;
    search->out_of_memory = false;
    run_search(search, true);
    return !search->out_of_memory;
}
