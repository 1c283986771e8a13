/* The picture that `list --format svg` draws (boards/picture.c), and no other. A board is a <g data-n="4">, and each of
 * its queens a <use x="1" y="0">. */
#include "boards/notations/notation.h"
#include "boards/notations/scanner.h"

/* Reads `name="12"`, after any spaces. */
static bool take_attribute(nq_scanner *s, const char *name, int64_t *value)
{
    nq_scan_skip(s, L" \t\n");
    return nq_scan_word(s, name) && nq_scan_word(s, "=\"") && nq_scan_number(s, value) && nq_scan_take(s, L"\"");
}

/* Moves past the next '<'. False at the end of the text. */
static bool find_tag(nq_scanner *s)
{
    nq_scan_skip_to(s, L"<");
    return nq_scan_take(s, L"<");
}

static nq_status read_board(nq_reader *r, nq_scanner *s, int64_t n, nq_error *err)
{
    NQ_TRY(nq_begin_board(r, NQ_SVG, n, "row", s->place, err));
    while (find_tag(s) && !nq_scan_word(s, "/g>")) {
        int64_t column, row;
        if (!nq_scan_word(s, "use") || !take_attribute(s, "x", &column) || !take_attribute(s, "y", &row))
            continue;
        if (NQ_MAX(row, column) >= n)
            return nq_fail_board(r, s->place, err, "this queen is not on a board of N=%d", r->n);
        NQ_TRY(nq_add_queen(r, (int)row, (int)column, s->place.line, err));
    }
    return nq_end_board(r, err);
}

nq_status nq_read_svg(nq_reader *r, nq_error *err)
{
    nq_scanner s = {&r->text, nq_token_place(r, &r->segment, r->tokens.items)};
    if (!nq_scan_word(&s, "<svg") && !nq_scan_word(&s, "<?xml"))
        return NQ_OK;
    bool ours = false, ended = false;
    for (int64_t n; !ended && find_tag(&s);) {
        ours |= nq_scan_word(&s, "desc>nqueens-mpi</desc>");
        ended = nq_scan_word(&s, "/svg>");
        if (ours && nq_scan_word(&s, "g") && take_attribute(&s, "data-n", &n))
            NQ_TRY(read_board(r, &s, n, err));
    }
    if (!ours || !ended)
        return nq_fail_at(&r->text, ours ? s.place : r->segment.place, err, NQ_ERR_INPUT, "%s",
                          ours ? "the picture is cut short"
                               : "of pictures, only those of 'list --format svg' can be read");
    r->after = (nq_cursor){.place = s.place};
    r->taken = r->may_be_empty = true;
    return NQ_OK;
}
