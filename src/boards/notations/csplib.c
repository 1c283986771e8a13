/* The instances of CSPLib's problems 79 and 80: "letting NAME = VALUE", or just "NAME = VALUE", in any order.
 *
 *   n          the size
 *   init       [[row, column], ...] of the placed queens, from 0
 *   blocks     the same for forbidden cells, but from 1
 *   diags      forbidden diagonals: [d, 1] is row + column = d, and [d, 0] is row - column + n - 1 = d
 *   numdiags   how many of those there are */
#include <string.h>
#include <wctype.h>

#include "boards/notations/notation.h"

typedef struct {
    uint64_t diagonals[2];
    int64_t diagonal_count, numdiags;
    int64_t least_n; /* on which all that was named lies */
    nq_place widest; /* of the pair that needs that */
} instance;

static bool fits(const wchar_t *text)
{
    static const wchar_t *const words[] = {L"letting", L"language", L"init", L"blocks",
                                           L"diags",   L"numdiags", L"$",    L"%"};
    for (size_t i = 0; i < NQ_LENGTH(words); i++)
        if (!wcsncasecmp(text, words[i], wcslen(words[i])))
            return iswalpha(*text) || wcschr(text, '=') || wcsstr(text, L"letting");
    return towlower(*text) == 'n' && text[1 + wcsspn(text + 1, L" ")] == '=';
}

/* Also moves past comments, which begin with $ in Essence and with % in MiniZinc. */
static void skip_spacing(nq_source *source)
{
    for (nq_source_skip(source, L" \n,"); nq_source_take(source, L"$%"); nq_source_skip(source, L" \n,"))
        nq_source_skip_to(source, L"\n");
}

typedef struct {
    char text[16];
} word;

static word take_word(nq_source *source)
{
    word w = {""};
    for (size_t i = 0; i + 1 < sizeof w.text && *source->at < 128 && iswalpha(*source->at); nq_source_advance(source))
        w.text[i++] = (char)towlower(*source->at);
    skip_spacing(source);
    return w;
}

static nq_status add_pair(nq_board_builder *b, instance *in, const char *name, const int64_t pair[2], nq_place place,
                          nq_error *err)
{
    bool diagonal = !strcmp(name, "diags"), blocked = !strcmp(name, "blocks");
    int64_t row = pair[0] - blocked, column = pair[1] - blocked;
    int64_t needs = diagonal ? (pair[0] + 1) / 2 + 1 : NQ_MAX(row, column) + 1;
    if (row < 0 || column < 0 || needs > NQ_MAX_N || column >= (diagonal ? 2 : NQ_MAX_N))
        return nq_fail_at(b->source, place, err, NQ_ERR_INPUT, "[%" PRId64 ", %" PRId64 "] is on no board; %s", pair[0],
                          pair[1],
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
        (blocked ? b->board.forbidden : b->board.queens)[row] |= 1U << column;
    }
    return NQ_OK;
}

/* Moves past a character and the spacing after it. */
static bool take_sign(nq_source *source, const wchar_t *sign)
{
    bool found = nq_source_take(source, sign);
    skip_spacing(source);
    return found;
}

static bool take_number(nq_source *source, int64_t *value)
{
    bool found = nq_source_take_number(source, value);
    skip_spacing(source);
    return found;
}

static nq_status read_pairs(nq_board_builder *b, instance *in, const char *name, nq_error *err)
{
    static const char advice[] = "a list of pairs is written [[1, 3], [2, 6]]";
    nq_source *source = b->source;
    if (!take_sign(source, L"["))
        return nq_source_refuse(source, *source->at, advice, err);
    while (!take_sign(source, L"]")) {
        nq_place place = source->place;
        int64_t pair[2];
        if (!take_sign(source, L"[") || !take_number(source, &pair[0]) || !take_number(source, &pair[1]) ||
            !take_sign(source, L"]"))
            return nq_source_refuse(source, *source->at, advice, err);
        NQ_TRY(add_pair(b, in, name, pair, place, err));
    }
    return NQ_OK;
}

static nq_status read_statement(nq_board_builder *b, instance *in, nq_error *err)
{
    nq_source *source = b->source;
    nq_place place = source->place;
    word name = take_word(source);
    if (!strcmp(name.text, "language")) {
        nq_source_skip_to(source, L"\n");
        return NQ_OK;
    }
    if (!strcmp(name.text, "letting"))
        name = take_word(source);
    if (!take_sign(source, L"=") && strcmp(take_word(source).text, "be") != 0)
        return nq_fail_at(source, place, err, NQ_ERR_INPUT, "%s", "this is not a statement such as 'letting n = 8'");
    if (!strcmp(name.text, "init") || !strcmp(name.text, "blocks") || !strcmp(name.text, "diags"))
        return read_pairs(b, in, name.text, err);
    bool is_size = !strcmp(name.text, "n");
    int64_t value;
    if (!is_size && strcmp(name.text, "numdiags") != 0)
        return nq_fail_at(source, place, err, NQ_ERR_INPUT, "'%s' is none of n, init, blocks, diags and numdiags",
                          name.text);
    if (!nq_source_take_number(source, is_size ? &value : &in->numdiags))
        return nq_source_refuse(source, *source->at, "a whole number belongs here", err);
    return is_size ? nq_board_builder_set_n(b, value, err) : NQ_OK;
}

static nq_status read_instance(nq_board_builder *b, nq_error *err)
{
    instance in = {.numdiags = -1};
    for (skip_spacing(b->source); *b->source->at; skip_spacing(b->source))
        NQ_TRY(read_statement(b, &in, err));
    int n = b->reading.n;
    if (n < 0)
        return nq_fail_in_board(b, err, "%s", "the size is missing; add 'letting n = 8', or give N");
    if (in.least_n > n)
        return nq_fail_at(b->source, in.widest, err, NQ_ERR_INPUT,
                          "this is not on a board of N=%d; blocks count from 1, and init from 0", n);
    if (in.numdiags >= 0 && in.numdiags != in.diagonal_count)
        return nq_fail_in_board(b, err, "numdiags is %" PRId64 ", but diags has %" PRId64, in.numdiags,
                                in.diagonal_count);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++)
            if ((in.diagonals[1] >> (row + column) | in.diagonals[0] >> (row - column + n - 1)) & 1)
                b->board.forbidden[row] |= 1U << column;
    return nq_board_builder_end_board(b, 1, err);
}

const nq_notation nq_csplib_notation = {fits, read_instance};
