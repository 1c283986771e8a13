/* The queens' squares, as in chess: "g7 a3" or "Qg7, Qa3". File a is the left column, and rank 1 the bottom row. */
#include <wctype.h>

#include "boards/notations/notation.h"

static const wchar_t SPACING[] = L" \n\",[]()";

static bool is_file(wchar_t c)
{
    return towlower(c) >= 'a' && towlower(c) <= 'z';
}

static bool fits(const wchar_t *text)
{
    text += wcsspn(text, SPACING);
    text += towlower(text[0]) == 'q' && is_file(text[1]);
    if (!is_file(text[0]) || !nq_is_digit(text[1]) || text[1] == '0')
        return false;
    return wcschr(SPACING, text[2 + nq_is_digit(text[2])]);
}

static nq_status read_square(nq_board_builder *b, nq_error *err)
{
    static const char advice[] = "a square is a letter and a number, such as g7";
    nq_source *source = b->source;
    nq_place place = source->place;
    int n = b->reading.n;
    /* A q that no letter follows is itself the file. */
    bool has_q = nq_source_take_word(source, "q");
    char file = 'q';
    if (is_file(*source->at)) {
        file = (char)towlower(*source->at);
        nq_source_advance(source);
    } else if (!has_q) {
        return nq_source_refuse(source, *source->at, advice, err);
    }
    int64_t rank;
    if (!nq_source_take_number(source, &rank))
        return nq_source_refuse(source, *source->at, advice, err);
    if (file - 'a' >= n || rank < 1 || rank > n)
        return nq_fail_at(source, place, err, nq_misfit_status(b), "%c%" PRId64 " is not on a board of N=%d", file,
                          rank, n);
    b->board.queens[n - rank] |= 1U << (file - 'a');
    b->board.lines[n - rank] = place.line;
    return NQ_OK;
}

static nq_status read_squares(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    nq_source_skip(source, SPACING);
    uint64_t line = source->place.line;
    if (b->reading.n < 0)
        return nq_fail_in_board(b, err, "%s",
                                "chess squares do not say how large the board is; give N, such as 8, on the command "
                                "line or on a line above them");
    for (; *source->at; nq_source_skip(source, SPACING))
        NQ_TRY(read_square(b, err));
    return nq_board_builder_end_board(b, line, err);
}

const nq_notation nq_squares_notation = {fits, read_squares};
