#include "boards/grid/legend.h"

#include <wctype.h>

#include "boards/text.h"

static bool is_queen(wchar_t c)
{
    return c == 'Q' || c == 'q' || c == L'\u2655' || c == L'\u265b';
}

static bool is_x(wchar_t c)
{
    return c == 'x' || c == 'X';
}

static bool is_usually_free(wchar_t c)
{
    return wcschr(L".0_-\u00b7\u25a1", c);
}

/* The different characters of some cells, and how often each comes. A grid has only a few. */
enum { MOST_KINDS = 12 };

typedef struct {
    wchar_t chars[MOST_KINDS];
    size_t counts[MOST_KINDS], kinds;
    size_t left_out; /* cells of still other characters */
} census;

static void take_census(const wchar_t *cells, size_t count, census *all)
{
    all->kinds = all->left_out = 0;
    for (size_t i = 0, same; i < count; i += same) {
        for (same = 1; i + same < count && cells[i + same] == cells[i];)
            same++;
        size_t kind = 0;
        while (kind < all->kinds && all->chars[kind] != cells[i])
            kind++;
        if (kind == all->kinds && kind < MOST_KINDS) {
            all->chars[all->kinds] = cells[i];
            all->counts[all->kinds++] = 0;
        }
        *(kind < MOST_KINDS ? &all->counts[kind] : &all->left_out) += same;
    }
}

/* The commonest of the usual ones. Without any, and without empty fields, whatever stands among queens must be it. */
static wchar_t find_free(const census *all, bool any_will_do)
{
    wchar_t best = 0;
    size_t most = 0;
    for (int pass = 0; !best && pass <= any_will_do; pass++)
        for (size_t kind = 0; kind < all->kinds; kind++) {
            wchar_t c = all->chars[kind];
            bool fits =
                pass ? !is_queen(c) && !is_x(c) && !nq_is_digit(c) && c != NQ_BAD_CHARACTER : is_usually_free(c);
            if (fits && all->counts[kind] > most) {
                best = c;
                most = all->counts[kind];
            }
        }
    return best;
}

nq_legend nq_legend_of(const wchar_t *cells, size_t count, const wchar_t *given)
{
    census all;
    take_census(cells, count, &all);
    nq_legend legend = {given, .one_is_queen = true, .counts[NQ_CELL_UNKNOWN] = all.left_out};
    for (size_t kind = 0; kind < all.kinds; kind++)
        legend.one_is_queen &= !is_queen(all.chars[kind]);
    legend.has_empty_field = wmemchr(all.chars, NQ_EMPTY_FIELD, all.kinds);
    legend.free = *given ? given[NQ_CELL_FREE] : find_free(&all, !legend.one_is_queen && !legend.has_empty_field);
    legend.x_forbids = !legend.one_is_queen || !legend.free || legend.free == '.' || legend.free == L'\u00b7' ||
                       wmemchr(all.chars, '1', all.kinds);
    for (size_t kind = 0; kind < all.kinds; kind++) {
        nq_cell cell = nq_legend_meaning(&legend, all.chars[kind]);
        legend.has_two_unknowns |= cell == NQ_CELL_UNKNOWN && legend.counts[cell];
        legend.counts[cell] += all.counts[kind];
    }
    return legend;
}

static nq_cell look_up(const wchar_t *given, wchar_t c)
{
    const wchar_t *found = wcschr(given, c);
    if (!found)
        found = wcschr(given, (wchar_t)(iswupper(c) ? towlower(c) : towupper(c)));
    return found ? (nq_cell)(found - given) : NQ_CELL_UNKNOWN;
}

nq_cell nq_legend_meaning(const nq_legend *legend, wchar_t c)
{
    if (c == legend->free || c == NQ_EMPTY_FIELD)
        return NQ_CELL_FREE;
    if (*legend->given)
        return look_up(legend->given, c);
    if (is_queen(c) || (c == '1' && legend->one_is_queen))
        return NQ_CELL_PLACED;
    return is_x(c) && legend->x_forbids ? NQ_CELL_FORBIDDEN : NQ_CELL_UNKNOWN;
}

bool nq_could_be_row(const wchar_t *cells, size_t count, const wchar_t *given)
{
    size_t usual = 0;
    for (size_t i = 0; i < count; i++)
        usual += (cells[i] == '.') | (cells[i] == 'Q');
    if (usual == count && !*given)
        return true;
    census all;
    take_census(cells, count, &all);
    size_t known = 0, drawn = 0, high_digits = 0; /* cells; those that are drawn are no digits and not empty */
    size_t kinds = 0, letters = 0;                /* of characters, but for queens, x and empty fields */
    for (size_t kind = 0; kind < all.kinds; kind++) {
        wchar_t c = all.chars[kind];
        if (*given) {
            known += c == NQ_EMPTY_FIELD || look_up(given, c) != NQ_CELL_UNKNOWN ? all.counts[kind] : 0;
            continue;
        }
        if (c == '=' || c == ':')
            return false;
        bool is_fixed = is_queen(c) || is_x(c) || c == NQ_EMPTY_FIELD;
        if (is_fixed || is_usually_free(c) || c == '1' || c == '#') {
            known += all.counts[kind];
            drawn += nq_is_digit(c) || c == NQ_EMPTY_FIELD ? 0 : all.counts[kind];
        }
        high_digits += c >= '2' && c <= '9' ? all.counts[kind] : 0;
        kinds += !is_fixed;
        letters += !is_fixed && nq_is_letter(c);
    }
    if (*given)
        return known && 4 * known + 4 >= 3 * count;
    size_t slips = count >= 6;
    return (known || all.kinds == 1) && high_digits <= (drawn > 0) && kinds <= 2 + slips && letters <= 1 + slips;
}
