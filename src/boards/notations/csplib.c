/* Reads the instance files of CSPLib 79 and 80: "letting NAME = VALUE", or just "NAME = VALUE", in any order.
 *
 *   n          the size
 *   init       [[row, column], ...] of the placed queens, from 0
 *   blocks     the same for forbidden cells, but from 1
 *   diags      forbidden diagonals: [d, 1] is row + column = d, and [d, 0] is row - column + n - 1 = d
 *   numdiags   how many of those there are */
#include <string.h>

#include "boards/notations/notation.h"
#include "boards/notations/scanner.h"

typedef struct {
    nq_scanner scanner;
    int64_t n, numdiags; /* each is negative until it is given */
    uint32_t queens[NQ_MAX_N], forbidden[NQ_MAX_N];
    uint64_t diagonals[2];
    int64_t diagonal_count;
    int64_t least_n; /* on which all that was named lies */
    nq_place widest; /* of the pair that needs that */
} instance;

#define fail_instance(in, place, err, ...) nq_fail_at((in)->scanner.text, place, err, NQ_ERR_INPUT, __VA_ARGS__)

/* Also moves past comments, which here may begin with $ as in Essence, or with % as in MiniZinc. */
static void skip_spacing(nq_scanner *s)
{
    for (nq_scan_skip(s, L" \t\n,;\""); nq_scan_take(s, L"$%#`") || nq_scan_word(s, "//");
         nq_scan_skip(s, L" \t\n,;\""))
        nq_scan_skip_to(s, L"\n");
}

typedef struct {
    char text[16];
} word;

static word take_word(nq_scanner *s)
{
    word w = {""};
    for (size_t i = 0; i + 1 < sizeof w.text && nq_is_letter(nq_scan_peek(s)); s->place.offset++)
        w.text[i++] = (char)(nq_scan_peek(s) | 0x20);
    skip_spacing(s);
    return w;
}

/* Moves past a character and the spacing after it. */
static bool take_sign(nq_scanner *s, const wchar_t *sign)
{
    bool found = nq_scan_take(s, sign);
    skip_spacing(s);
    return found;
}

static bool take_number(nq_scanner *s, int64_t *value)
{
    bool found = nq_scan_number(s, value);
    skip_spacing(s);
    return found;
}

/* Moves to the value of a statement, and gives its name. That is empty if no statement comes next. */
static word take_name(nq_scanner *s)
{
    word name = take_word(s);
    if (!strcmp(name.text, "language")) {
        nq_scan_skip_to(s, L"\n");
        skip_spacing(s);
        name = take_word(s);
    }
    if (!strcmp(name.text, "letting"))
        name = take_word(s);
    return take_sign(s, L"=") || !strcmp(take_word(s).text, "be") ? name : (word){""};
}

static bool names_pairs(word name)
{
    return !strcmp(name.text, "init") || !strcmp(name.text, "blocks") || !strcmp(name.text, "diags");
}

static nq_status add_pair(instance *in, const char *name, const int64_t pair[2], nq_place place, nq_error *err)
{
    bool diagonal = !strcmp(name, "diags"), blocked = !strcmp(name, "blocks");
    int64_t row = pair[0] - blocked, column = pair[1] - blocked;
    int64_t needs = diagonal ? (pair[0] + 1) / 2 + 1 : NQ_MAX(row, column) + 1;
    if (row < 0 || column < 0 || needs > NQ_MAX_N || column >= (diagonal ? 2 : NQ_MAX_N))
        return fail_instance(in, place, err, "[%" PRId64 ", %" PRId64 "] is on no board; %s", pair[0], pair[1],
                             diagonal  ? "diags are [d, 0] or [d, 1]"
                             : blocked ? "blocks count from 1"
                                       : "init counts from 0");
    if (needs > in->least_n) {
        in->least_n = needs;
        in->widest = place;
    }
    if (diagonal) {
        in->diagonals[pair[1]] |= UINT64_C(1) << pair[0];
        in->diagonal_count++;
    } else {
        (blocked ? in->forbidden : in->queens)[row] |= 1U << column;
    }
    return NQ_OK;
}

static nq_status read_pairs(instance *in, const char *name, nq_error *err)
{
    static const char advice[] = "a list of pairs is written [[1, 3], [2, 6]]";
    nq_scanner *s = &in->scanner;
    if (!take_sign(s, L"["))
        return nq_text_refuse(s->text, s->place, NQ_ERR_INPUT, advice, err);
    while (!take_sign(s, L"]")) {
        nq_place place = s->place;
        int64_t pair[2];
        if (!take_sign(s, L"[") || !take_number(s, &pair[0]) || !take_number(s, &pair[1]) || !take_sign(s, L"]"))
            return nq_text_refuse(s->text, s->place, NQ_ERR_INPUT, advice, err);
        NQ_TRY(add_pair(in, name, pair, place, err));
    }
    return NQ_OK;
}

static nq_status read_statement(instance *in, nq_error *err)
{
    nq_scanner *s = &in->scanner;
    nq_place place = s->place;
    word name = take_name(s);
    if (!name.text[0])
        return fail_instance(in, place, err, "%s", "this is not a statement such as 'letting n = 8'");
    if (names_pairs(name))
        return read_pairs(in, name.text, err);
    bool is_size = !strcmp(name.text, "n");
    if (!is_size && strcmp(name.text, "numdiags") != 0)
        return fail_instance(in, place, err, "'%s' is none of n, init, blocks, diags and numdiags", name.text);
    int64_t value;
    if (!take_number(s, &value))
        return nq_text_refuse(s->text, s->place, NQ_ERR_INPUT, "a whole number belongs here", err);
    if (is_size && value > NQ_MAX_N)
        return fail_instance(in, place, err, "N must be in 0..%d, not %" PRId64, NQ_MAX_N, value);
    if (is_size && in->n >= 0 && value != in->n)
        return fail_instance(in, place, err, "this board is for N=%d, but N=%d", (int)value, (int)in->n);
    *(is_size ? &in->n : &in->numdiags) = value;
    return NQ_OK;
}

/* Solvers print "n = 8" and "letting q = ..." too. So an instance shows by a list with one of its names; or, for
 * --board, by the word "letting", or by being nothing but its size. */
static bool begins_instance(const nq_reader *r, nq_scanner s)
{
    enum { MOST_STATEMENTS = 3 };
    if (!r->reading.is_list && nq_scan_word(&s, "letting "))
        return true;
    int64_t value;
    for (int i = 0; i < MOST_STATEMENTS; i++) {
        word name = take_name(&s);
        if (names_pairs(name))
            return nq_scan_peek(&s) == '[';
        if ((strcmp(name.text, "n") != 0 && strcmp(name.text, "numdiags") != 0) || !take_number(&s, &value))
            return false;
        if (!r->reading.is_list && (!nq_scan_peek(&s) || nq_scan_word(&(nq_scanner){s.text, s.place}, "letting ")))
            return true;
    }
    return false;
}

static nq_status add_board(nq_reader *r, instance *in, nq_error *err)
{
    int n = (int)in->n;
    if (n < 0)
        return fail_instance(in, r->segment.place, err, "%s", "the size is missing; add 'letting n = 8', or give N");
    if (in->least_n > n)
        return fail_instance(in, in->widest, err,
                             "this is not on a board of N=%d; blocks count from 1, and init from 0", n);
    if (in->numdiags >= 0 && in->numdiags != in->diagonal_count)
        return fail_instance(in, r->segment.place, err, "numdiags is %" PRId64 ", but diags has %" PRId64, in->numdiags,
                             in->diagonal_count);
    NQ_TRY(nq_begin_board(r, NQ_CSPLIB, n, "row", r->segment.place, err));
    for (int row = 0; row < NQ_MIN(n, NQ_MAX_N); row++)
        for (int column = 0; column < NQ_MIN(n, NQ_MAX_N); column++) {
            if (in->queens[row] >> column & 1)
                NQ_TRY(nq_add_queen(r, row, column, r->segment.place.line, err));
            uint64_t on_diagonal = in->diagonals[1] >> (row + column) | in->diagonals[0] >> (row - column + n - 1);
            r->board.forbidden[row] |= ((in->forbidden[row] >> column | (uint32_t)on_diagonal) & 1) << column;
        }
    return nq_end_board(r, err);
}

nq_status nq_read_csplib(nq_reader *r, nq_error *err)
{
    if (r->segment.depth || r->tokens.numbers == r->tokens.count)
        return NQ_OK;
    nq_scanner s = {&r->text, r->segment.place};
    nq_scan_skip(&s, L" \t\"");
    if (nq_scan_peek(&s) == '$' || nq_scan_peek(&s) == '%') {
        skip_spacing(&s);
        r->no_board_before = s.place.line_offset;
    }
    if (!begins_instance(r, s))
        return NQ_OK;
    instance in = {s, .n = r->n <= NQ_MAX_N ? r->n : -1, .numdiags = -1};
    while (nq_scan_peek(&in.scanner))
        NQ_TRY(read_statement(&in, err));
    r->after = (nq_cursor){.place = in.scanner.place};
    return add_board(r, &in, err);
}
