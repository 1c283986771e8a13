#include "boards/checker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/problem.h"

static nq_status fail_board(const nq_checker *c, const nq_diagram *board, uint64_t line, const char *fault,
                            nq_error *err)
{
    nq_phrase doubt = {""};
    if (board->gap_line)
        snprintf(doubt.text, sizeof doubt.text, "; a row may be missing, as there is a gap after line %" PRIu64,
                 board->gap_line);
    return nq_fail(err, NQ_ERR_CHECK, "%s, line %" PRIu64 ": in board %zu, %s%s", c->name, line, c->solutions.count + 1,
                   fault, doubt.text);
}

static nq_status fail_empty_row(const nq_checker *c, const nq_diagram *board, int row, nq_error *err)
{
    bool x_may_be_queen = !board->queen_count && nq_popcount(board->forbidden[0]) == 1;
    nq_phrase fault;
    snprintf(fault.text, sizeof fault.text, "a queen is missing: row %d (from %d) has none%s", row + c->one_based,
             c->one_based, x_may_be_queen ? "; if x is a queen here, say so with --cells 'x.'" : "");
    return fail_board(c, board, board->row_lines ? board->row_lines[row] : board->line, fault.text, err);
}

/* Leaves the columns of a board that is a solution. Of its faults, it names the one that is furthest up. */
static nq_status judge(nq_checker *c, const nq_diagram *board, nq_error *err)
{
    nq_queen pair[2];
    bool attack = nq_diagram_find_attack(board, (uint32_t *)c->scratch, pair);
    for (int row = 0; row < board->n; row++) {
        if ((size_t)row == board->queen_count || board->queens[row].row > row)
            return fail_empty_row(c, board, row, err);
        if (attack && row == pair[1].row)
            return fail_board(c, board, pair[1].line, nq_attack_text(pair, c->one_based).text, err);
        c->columns[row] = board->queens[row].column;
    }
    return NQ_OK;
}

/* The option that allows no queen on that square, or NULL. */
static const char *option_against(const nq_query *query, int row, int column)
{
    const char *cells = query->board ? query->board + (size_t)row * query->n : NULL;
    for (int other = 0; cells && other < query->n; other++)
        if (cells[other] == (other == column ? 'x' : 'Q'))
            return "--board";
    if (row < query->prefix_length && query->prefix[row] != column)
        return "--prefix";
    bool is_dark_row = false;
    for (int i = 0; i < query->dark_row_count; i++)
        is_dark_row |= query->dark_rows[i] == row;
    return query->dark_row_count && is_dark_row != ((row + column) % 2 == 0) ? "--dark-rows" : NULL;
}

static nq_status check_fit(const nq_checker *c, const nq_diagram *board, nq_error *err)
{
    for (const nq_queen *q = board->queens; nq_query_restricts(&c->query) && q < board->queens + board->n; q++) {
        const char *option = option_against(&c->query, q->row, q->column);
        if (!option)
            continue;
        nq_phrase fault;
        snprintf(fault.text, sizeof fault.text, "the queen at row %d, column %d (from %d) does not fit %s",
                 q->row + c->one_based, q->column + c->one_based, c->one_based, option);
        return fail_board(c, board, q->line, fault.text, err);
    }
    return NQ_OK;
}

static nq_status begin(nq_checker *c, int n, nq_error *err)
{
    c->query.n = c->solutions.n = n;
    if (nq_query_restricts(&c->query))
        NQ_TRY(nq_board_from_query(&c->query, &(nq_board){0}, err));
    c->columns = calloc(6 * (size_t)n + 1, sizeof(int));
    if (!c->columns)
        return nq_fail_memory(err);
    c->scratch = c->columns + n;
    return NQ_OK;
}

nq_status nq_checker_add(void *checker, const nq_diagram *board, nq_error *err)
{
    nq_checker *c = checker;
    nq_solution_set *set = &c->solutions;
    if (!c->columns)
        NQ_TRY(begin(c, board->n, err));
    NQ_TRY(judge(c, board, err));
    NQ_TRY(check_fit(c, board, err));
    if (set->count == set->room) /* so that an endless file of repeats does not fill the memory */
        NQ_TRY(nq_checker_find_repeat(c, err));
    if (NQ_MAX(board->line, set->count) >= UINT32_MAX)
        return nq_fail(err, NQ_ERR_INPUT, "%s is too long: check takes up to 4 billion lines and boards", c->name);
    if (c->query.unique)
        nq_make_least(c->columns, board->n, c->scratch);
    if (!nq_solution_set_add(set, c->columns, board->notation, (uint32_t)board->line))
        return nq_fail(err, NQ_ERR_SYSTEM, "out of memory after %zu boards", set->count);
    return NQ_OK;
}

nq_status nq_checker_find_repeat(nq_checker *c, nq_error *err)
{
    const nq_kept_solution *repeat = nq_solution_set_find_repeat(&c->solutions);
    if (!repeat)
        return NQ_OK;
    return nq_fail(err, NQ_ERR_CHECK,
                   "%s, line %" PRIu32 ": board %" PRIu32 " repeats board %" PRIu32 " of line %" PRIu32 "%s", c->name,
                   repeat->line, repeat->number, repeat[-1].number, repeat[-1].line,
                   c->query.unique ? ", up to turning and mirroring" : "");
}

void nq_checker_free(nq_checker *checker)
{
    nq_solution_set_free(&checker->solutions);
    free(checker->columns);
}
