/* The picture that `list --format svg` draws (boards/picture.c), and no other. A board is a <g data-n="4">, and
 * each of its queens a <use x="1" y="0">. */
#include "boards/notations/notation.h"

static bool fits(const wchar_t *text)
{
    return !wcsncmp(text, L"<svg", 4) || !wcsncmp(text, L"<?xml", 5);
}

/* Reads `name="12"`, after any spaces. */
static bool take_attribute(nq_source *source, const char *name, int64_t *value)
{
    nq_source_skip(source, L" \n");
    return nq_source_take_word(source, name) && nq_source_take_word(source, "=\"") &&
           nq_source_take_number(source, value) && nq_source_take(source, L"\"");
}

/* Moves past the next '<'. False at the end of the text. */
static bool find_tag(nq_source *source)
{
    nq_source_skip_to(source, L"<");
    return nq_source_take(source, L"<");
}

static nq_status read_board(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    uint64_t line = source->place.line;
    while (find_tag(source) && !nq_source_take_word(source, "/g>")) {
        int64_t column, row;
        if (!nq_source_take_word(source, "use") || !take_attribute(source, "x", &column) ||
            !take_attribute(source, "y", &row))
            continue;
        if (NQ_MAX(row, column) >= b->reading.n)
            return nq_fail_at(source, source->place, err, nq_misfit_status(b), "this queen is not on a board of N=%d",
                              b->reading.n);
        b->board.queens[row] |= 1U << column;
        b->board.lines[row] = source->place.line;
    }
    return nq_board_builder_end_board(b, line, err);
}

static nq_status read_picture(nq_board_builder *b, nq_error *err)
{
    bool ours = wcsstr(b->source->at, L"<desc>nqueens-mpi</desc>");
    if (!ours)
        return nq_fail_in_board(b, err, "%s", "of pictures, only those of 'list --format svg' can be read");
    for (int64_t n; find_tag(b->source);)
        if (nq_source_take_word(b->source, "g") && take_attribute(b->source, "data-n", &n)) {
            NQ_TRY(nq_board_builder_set_n(b, n, err));
            NQ_TRY(read_board(b, err));
        }
    return NQ_OK;
}

const nq_notation nq_svg_notation = {fits, read_picture};
