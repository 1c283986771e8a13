#include "boards/checker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/published.h"

/* Up to here, the search for the first missing solution takes about as long as it took to read those before it. */
enum { LARGEST_N_TO_SEARCH = 20 };

/* Below 32!, which is below 2^118. */
static nq_u128 rank_of(const uint8_t *columns, int n)
{
    nq_u128 rank = 0;
    uint32_t unused = nq_low_bits(n);
    for (int row = 0; row < n; row++) {
        rank = rank * (unsigned)(n - row) + (unsigned)nq_popcount(unused & nq_low_bits(columns[row]));
        unused ^= 1U << columns[row];
    }
    return rank;
}

/* The least among the eight images of a solution. */
static nq_u128 rank_of_class(const uint8_t *columns, int n)
{
    nq_u128 least = rank_of(columns, n);
    for (int image = 1; image < 8; image++) {
        uint8_t moved[NQ_MAX_N] = {0};
        for (int row = 0; row < n; row++) {
            int down = image & 1 ? n - 1 - row : row, across = image & 2 ? n - 1 - columns[row] : columns[row];
            moved[image & 4 ? across : down] = (uint8_t)(image & 4 ? down : across);
        }
        nq_u128 rank = rank_of(moved, n);
        least = NQ_MIN(least, rank);
    }
    return least;
}

static nq_u128 rank_in(const nq_checked_board *board)
{
    return (nq_u128)board->rank_high << 64 | board->rank_low;
}

static nq_status fail_board(const nq_checker *c, const nq_diagram *board, int row, const char *fault, nq_error *err)
{
    /* Gaps may stand between all rows. But one alone is more likely the end of a board that lacks a row. */
    nq_phrase doubt = {""};
    if (board->gaps && board->gaps != nq_low_bits(board->n) - 1)
        snprintf(doubt.text, sizeof doubt.text, "; a row may be missing, as there is a gap after line %" PRIu64,
                 board->lines[nq_lowest(board->gaps) - 1]);
    return nq_fail(err, NQ_ERR_CHECK, "%s, line %" PRIu64 ": in board %zu, %s%s", c->name, board->lines[row],
                   c->count + 1, fault, doubt.text);
}

/* Gives the columns of a board that is a solution. */
static nq_status judge(const nq_checker *c, const nq_diagram *board, uint8_t *columns, nq_error *err)
{
    nq_square pair[2];
    bool attack = nq_diagram_find_attack(board, pair);
    for (int row = 0; row < board->n; row++) {
        if (attack && row == pair[1].row)
            return fail_board(c, board, row, nq_attack_text(pair, c->one_based).text, err);
        if (!board->queens[row]) {
            nq_phrase fault;
            snprintf(fault.text, sizeof fault.text, "a queen is missing: row %d (from %d) has none%s",
                     row + c->one_based, c->one_based,
                     nq_popcount(board->forbidden[row]) == 1 ? "; if x is a queen here, say so with --cells" : "");
            return fail_board(c, board, row, fault.text, err);
        }
        columns[row] = (uint8_t)nq_lowest(board->queens[row]);
    }
    return NQ_OK;
}

nq_status nq_checker_add(void *checker, const nq_diagram *board, nq_error *err)
{
    nq_checker *c = checker;
    uint8_t columns[NQ_MAX_N] = {0};
    c->n = board->n;
    NQ_TRY(judge(c, board, columns, err));
    if (c->count == c->room) /* so that an endless file of repeats does not fill the memory */
        NQ_TRY(nq_checker_find_repeat(c, err));
    if (NQ_MAX(board->lines[0], c->count) >= UINT32_MAX)
        return nq_fail(err, NQ_ERR_INPUT, "%s is too long: check takes up to 4 billion lines and boards", c->name);
    if (!NQ_RESERVE(c->boards, c->room, c->count + 1))
        return nq_fail(err, NQ_ERR_SYSTEM, "out of memory after %zu boards, at %zu bytes each", c->count,
                       sizeof *c->boards);
    nq_u128 rank = (c->unique ? rank_of_class : rank_of)(columns, c->n);
    c->unsorted |= c->count && rank <= rank_in(&c->boards[c->count - 1]);
    c->boards[c->count] =
        (nq_checked_board){(uint64_t)(rank >> 64), (uint64_t)rank, (uint32_t)c->count + 1, (uint32_t)board->lines[0]};
    c->count++;
    return NQ_OK;
}

static int by_rank_and_number(const void *a, const void *b)
{
    const nq_checked_board *x = a, *y = b;
    return rank_in(x) != rank_in(y) ? NQ_COMPARE(rank_in(x), rank_in(y)) : NQ_COMPARE(x->number, y->number);
}

nq_status nq_checker_find_repeat(nq_checker *c, nq_error *err)
{
    if (!c->unsorted)
        return NQ_OK;
    qsort(c->boards, c->count, sizeof *c->boards, by_rank_and_number);
    const nq_checked_board *first = NULL;
    for (const nq_checked_board *board = c->boards + 1; board < c->boards + c->count; board++)
        if (rank_in(board) == rank_in(board - 1) && (!first || board->number < first->number))
            first = board;
    c->unsorted = first;
    if (!first)
        return NQ_OK;
    return nq_fail(err, NQ_ERR_CHECK,
                   "%s, line %" PRIu32 ": board %" PRIu32 " repeats board %" PRIu32 " of line %" PRIu32 "%s", c->name,
                   first->line, first->number, first[-1].number, first[-1].line,
                   c->unique ? ", up to turning and mirroring" : "");
}

/* Walks the sorted boards beside the solutions, until one of those is not among them. */
typedef struct {
    const nq_checker *checker;
    size_t matched;
    nq_completeness *completeness;
} walk;

static bool match(const uint8_t *columns, int n, void *context)
{
    walk *w = context;
    if (w->matched < w->checker->count && rank_in(&w->checker->boards[w->matched++]) == rank_of(columns, n))
        return true;
    memcpy(w->completeness->first_missing, columns, n);
    w->completeness->has_missing = true;
    return false;
}

nq_status nq_checker_completeness(const nq_checker *c, nq_completeness *completeness, nq_error *err)
{
    const char *published = nq_published_total(c->n);
    nq_u128 *total = &completeness->total;
    *completeness = (nq_completeness){0};
    completeness->has_total = published && nq_parse_decimal(published, strlen(published), total) &&
                              nq_published_compare(c->n, *total) == NQ_MATCHES_OEIS;
    if (completeness->has_total && c->unique)
        NQ_TRY(nq_count_classes(c->n, *total, nq_published_rotations(c->n), total, err));
    if (c->n > LARGEST_N_TO_SEARCH || c->count == *total)
        return NQ_OK;
    return nq_list(&(nq_query){.n = c->n, .unique = c->unique}, match, &(walk){c, 0, completeness}, err);
}

void nq_checker_free(nq_checker *checker)
{
    free(checker->boards);
}
