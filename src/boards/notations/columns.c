/* The column of each row's queen: "1 3 0 2" or [1, 3, 0, 2]. A row without a queen is -1. */
#include "base/text.h"
#include "boards/notations/notation.h"

enum { NO_QUEEN = -1 };

/* What the beginning of a text looks like. A mark is a character that is no punctuation. */
typedef struct {
    wchar_t first_mark;
    size_t rows, marks, high_digits; /* those are 2 to 9 */
    size_t first_row_marks, first_row_words;
} sketch;

static sketch sketch_of(const wchar_t *text)
{
    enum { ENOUGH_MARKS = 4096 };
    sketch s = {0};
    nq_punctuation gap = NQ_ROW_END; /* the widest since the last mark */
    for (int open_brackets = 0; *text && s.marks < ENOUGH_MARKS; text++) {
        nq_punctuation kind = nq_punctuation_of(*text, &open_brackets);
        if (kind != NQ_NO_PUNCTUATION) {
            gap = NQ_MAX(gap, kind);
            continue;
        }
        s.first_mark = s.marks++ ? s.first_mark : *text;
        s.high_digits += *text >= '2' && *text <= '9';
        s.rows += gap == NQ_ROW_END;
        s.first_row_marks += s.rows == 1;
        s.first_row_words += s.rows == 1 && gap != NQ_NO_PUNCTUATION;
        gap = NQ_NO_PUNCTUATION;
    }
    return s;
}

/* A grid of 0 and 1 has several rows and next to no other digits, while half of the digits of a solution are others. */
static bool fits(const wchar_t *text)
{
    sketch s = sketch_of(text);
    if (!nq_is_digit(s.first_mark) && !(s.first_mark == '-' && wcschr(text, '-')[1] == '1'))
        return false;
    if (s.first_row_marks == 1)
        return s.first_mark != '1' || s.high_digits;
    return s.rows == 1 || 5 * s.high_digits > s.marks || (s.first_row_words == 2 && s.rows > 2);
}

/* Rows of one or two numbers are somebody's notation, but not one that the file alone explains. */
static nq_status refuse_short_rows(nq_board_builder *b, nq_error *err)
{
    nq_source_skip(b->source, L" \n");
    sketch s = sketch_of(b->source->at);
    if (s.first_row_words == 2 && (s.high_digits || s.rows > 2))
        return nq_fail_in_board(
            b, err, "%s",
            "bare pairs of numbers are ambiguous: they may be queens or holes, from 0 or from 1, row "
            "or column first. Write a grid, queens as chess squares such as 'g7 a3', or holes as "
            "'letting n = 8 letting blocks = [[row, column], ...]', from 1");
    if (s.first_row_words == 1 && s.high_digits)
        return nq_fail_in_board(b, err, "%s",
                                "one number is no board: write a solution's columns on one line with spaces between "
                                "them, as in '1 3 0 2', or name a grid's digits with --cells");
    return NQ_OK;
}

typedef struct {
    int count;
    int64_t columns[NQ_MAX_N]; /* as they were written */
    nq_place places[NQ_MAX_N];
} numbers;

/* Names the likeliest reason why a column is not on the board. */
static nq_status refuse_column(const nq_board_builder *b, const numbers *row, int index, nq_error *err)
{
    int n = row->count, first = b->reading.one_based;
    int64_t column = row->columns[index];
    bool has_zero = false;
    for (int i = 0; i < n; i++)
        has_zero |= !row->columns[i];
    const char *advice = column < first                       ? "; leave out --one-based if columns count from 0"
                         : !first && !has_zero && column == n ? "; add --one-based if columns count from 1"
                         : b->n_is_of_first_row && !b->boards && column < NQ_MAX_N + first ? "; a queen may be missing"
                                                                                           : "";
    return nq_fail_at(b->source, row->places[index], err, nq_misfit_status(b),
                      "a board of %d queen%s has columns %d to %d, and not %" PRId64 "%s", n, nq_plural(n), first,
                      n - 1 + first, column, advice);
}

static nq_status add_board(nq_board_builder *b, const numbers *row, nq_error *err)
{
    int n = row->count;
    nq_board_builder_infer_n(b, n);
    if (n != b->reading.n)
        return nq_fail_at(b->source, row->places[0], err, nq_misfit_status(b), "this board has %d queen%s, but %s%d%s",
                          n, nq_plural(n), b->n_is_of_first_row ? "the first has " : "N=", b->reading.n,
                          n > b->reading.n     ? ""
                          : b->reading.is_list ? ": a queen is missing"
                                               : "; write -1 for a row without one, or use --prefix");
    for (int i = 0; i < n; i++) {
        int64_t column = row->columns[i] - b->reading.one_based;
        b->board.lines[i] = row->places[i].line;
        if (row->columns[i] == NO_QUEEN)
            continue;
        if (column < 0 || column >= n)
            return refuse_column(b, row, i, err);
        b->board.queens[i] = 1U << column;
    }
    return nq_board_builder_end_board(b, row->places[0].line, err);
}

static nq_status read_number(nq_board_builder *b, numbers *row, nq_error *err)
{
    static const char advice[] = "a column is a whole number, or -1 for a row without a queen";
    nq_source *source = b->source;
    if (row->count == NQ_MAX_N)
        return nq_fail_in_board(b, err, "this board has more than %d queens, the largest N", NQ_MAX_N);
    row->places[row->count] = source->place;
    int64_t *column = &row->columns[row->count++];
    bool found = nq_source_take_number(source, column);
    if (!found) {
        *column = NO_QUEEN;
        found = nq_source_take_word(source, "-1");
    }
    if (found && *source->at == '.') { /* as in 3.0, from an array of floats */
        nq_source_advance(source);
        nq_source_skip(source, L"0");
    }
    return found && !nq_is_digit(*source->at) ? NQ_OK : nq_source_refuse(source, *source->at, advice, err);
}

static nq_status read_columns(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    numbers row = {0};
    NQ_TRY(refuse_short_rows(b, err));
    while (*source->at) {
        nq_punctuation kind = nq_punctuation_of(*source->at, &source->open_brackets);
        if (kind == NQ_NO_PUNCTUATION) {
            NQ_TRY(read_number(b, &row, err));
            continue;
        }
        if (kind == NQ_ROW_END && row.count) {
            NQ_TRY(add_board(b, &row, err));
            row.count = 0;
        }
        nq_source_advance(source);
    }
    return row.count && !source->open_brackets ? add_board(b, &row, err) : NQ_OK;
}

const nq_notation nq_columns_notation = {fits, read_columns};
