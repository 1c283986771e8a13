/* A truth value for each cell, row by row, as SAT solvers print a model in the DIMACS format:
 *
 *     v -1 2 -3 -4 -5 -6 -7 8
 *     v 9 -10 -11 -12 -13 -14 15 -16 0
 *
 * Variable 1 + N * row + column is true if a queen stands there. Later variables are the encoding's own. The v may be
 * missing, and so may the 0 or the variables that are false. A flat array of N * N zeros and ones is read here too. */
#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "boards/notations/notation.h"

typedef struct {
    struct {
        int variable;
        uint64_t line;
    } * truths;
    size_t count, room;
    size_t falsehoods;
    int last_variable;
    bool ended; /* by its 0 */
} model;

static nq_status add_literal(model *m, int literal, uint64_t line, nq_error *err)
{
    m->last_variable = NQ_MAX(m->last_variable, abs(literal));
    m->ended = !literal;
    m->falsehoods += literal < 0;
    if (literal <= 0)
        return NQ_OK;
    if (!NQ_RESERVE(m->truths, m->room, m->count + 1))
        return nq_fail_memory(err);
    m->truths[m->count].variable = literal;
    m->truths[m->count++].line = line;
    return NQ_OK;
}

static int root_of(size_t number)
{
    return (int)lround(sqrt((double)number));
}

static bool has_v(const nq_reader *r, const nq_segment *s)
{
    const nq_token *t = r->tokens.items;
    return r->tokens.count && s->is_line && t->length == 1 && nq_segment_chars(r, s)[t->at] == 'v';
}

static bool begins_model(const nq_reader *r)
{
    if (has_v(r, &r->segment))
        return r->tokens.numbers && 2 * r->tokens.numbers + 1 >= r->tokens.count;
    size_t negative = 0;
    for (size_t i = 0; i < r->tokens.count; i++)
        negative += r->tokens.items[i].kind == NQ_NUMBER && r->tokens.items[i].value < -1;
    return negative >= 4 && 2 * negative >= r->tokens.count;
}

static nq_status gather_literals(nq_reader *r, model *m, nq_error *err)
{
    nq_segment s = r->segment;
    nq_cursor cursor = r->after;
    bool with_v = has_v(r, &s);
    do {
        for (const nq_token *t = r->tokens.items + with_v; t < r->tokens.items + r->tokens.count; t++) {
            if (t->kind != NQ_NUMBER || m->ended)
                return nq_refuse_token(r, &s, t, m->ended ? "the end of the model" : "a variable", err);
            NQ_TRY(add_literal(m, t->value, s.place.line + t->line, err));
        }
        r->after = cursor;
        if (m->ended || !s.is_line)
            break;
        NQ_TRY(nq_look_ahead(r, &cursor, &s, err));
    } while (with_v ? has_v(r, &s)
                    : r->tokens.count && r->tokens.numbers == r->tokens.count && abs(r->tokens.items->value) != 1);
    return NQ_OK;
}

static bool is_flat_grid(const nq_reader *r)
{
    size_t count = r->tokens.count, ones = 0, side = root_of(count);
    if (!r->reading.is_list || !r->segment.is_list || r->tokens.numbers < count || side < 4 || side * side != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if ((unsigned)r->tokens.items[i].value > 1)
            return false;
        ones += r->tokens.items[i].value;
    }
    return 2 * ones > side;
}

static nq_status gather_bits(const nq_reader *r, model *m, nq_error *err)
{
    for (int i = 0; i < (int)r->tokens.count; i++) {
        const nq_token *t = &r->tokens.items[i];
        NQ_TRY(add_literal(m, t->value ? i + 1 : -i - 1, r->segment.place.line + t->line, err));
    }
    return NQ_OK;
}

static nq_status add_board(nq_reader *r, const model *m, nq_error *err)
{
    nq_place place = r->segment.place;
    int side = root_of(m->last_variable);
    bool is_square = (int64_t)side * side == m->last_variable;
    if (m->count + m->falsehoods > (size_t)m->last_variable)
        return nq_fail_board(r, place, err, "%s", "this model names a variable twice, or lacks the 0 at its end");
    if (!r->n_is_stated && m->falsehoods && !is_square && !m->ended)
        return nq_fail_board(r, place, err, "this model is cut short after variable %d", m->last_variable);
    if (!r->n_is_stated && m->falsehoods && !is_square)
        return nq_fail_at(&r->text, place, err, NQ_ERR_INPUT,
                          "this model has %d variables, which is not N * N; if the first of them are the cells, give N",
                          m->last_variable);
    if (m->falsehoods && m->last_variable < (int64_t)r->n * r->n && r->n_is_stated)
        return nq_fail_board(r, place, err, "this model has %d variables, too few for N=%d", m->last_variable, r->n);
    int64_t n = !m->falsehoods ? (int64_t)m->count : r->n_is_stated ? r->n : side;
    NQ_TRY(nq_begin_board(r, NQ_MODEL, n, m->falsehoods ? "row" : "queen", place, err));
    for (size_t i = 0; i < m->count; i++) {
        int cell = m->truths[i].variable - 1;
        if (cell < n * n)
            NQ_TRY(nq_add_queen(r, cell / r->n, cell % r->n, m->truths[i].line, err));
    }
    return nq_end_board(r, err);
}

nq_status nq_read_model(nq_reader *r, nq_error *err)
{
    bool is_flat = is_flat_grid(r);
    if (!is_flat && !begins_model(r))
        return NQ_OK;
    model m = {0};
    nq_status status = (is_flat ? gather_bits(r, &m, err) : gather_literals(r, &m, err));
    if (status == NQ_OK)
        status = m.last_variable ? add_board(r, &m, err) : nq_tokens_read(&r->tokens, &r->text, &r->segment, err);
    free(m.truths);
    return status;
}
