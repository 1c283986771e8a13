#include "boards/respell.h"

#include <wctype.h>

static const wchar_t DIGITS[] = L"0123456789";

/* The offset after as many of these characters as come from there on. */
static uint64_t skip(nq_text *t, uint64_t offset, const wchar_t *characters)
{
    while (nq_text_char(t, offset) && wcschr(characters, nq_text_char(t, offset)))
        offset++;
    return offset;
}

/* The offset after the word, in any letter case, or 0 if that is not there. */
static uint64_t match(nq_text *t, uint64_t offset, const char *word)
{
    for (; *word; word++)
        if (towlower(nq_text_char(t, offset++)) != (wint_t)*word)
            return 0;
    return offset;
}

static void overwrite(nq_text *t, uint64_t begin, uint64_t end, wchar_t first)
{
    wmemset(nq_text_at(t, begin), ' ', end - begin)[0] = first;
}

static bool ends_item(wchar_t c)
{
    return nq_is_punctuation(c) || (c && wcschr(L"])}", c));
}

static void respell_escape(nq_text *t, uint64_t offset)
{
    if (nq_text_char(t, offset + 1) != 'u' || skip(t, offset + 2, L"0123456789abcdefABCDEF") < offset + 6)
        return;
    wchar_t digits[5] = {0}, meant = (wchar_t)wcstol(wmemcpy(digits, nq_text_at(t, offset + 2), 4), NULL, 16);
    if (meant > '~')
        overwrite(t, offset, offset + 6, meant);
}

static void respell_word(nq_text *t, uint64_t offset)
{
    uint64_t truth = match(t, offset, "true"), end = truth ? truth : match(t, offset, "false");
    if (end && ends_item(nq_text_char(t, end)))
        overwrite(t, offset, end, truth ? '1' : '0');
    uint64_t opener = (end = match(t, offset, "np.int")) ? skip(t, end, DIGITS) : 0;
    if (!opener || nq_text_char(t, opener) != '(')
        return;
    uint64_t closer = skip(t, opener + 1, DIGITS);
    if (nq_text_char(t, closer) == ')') {
        overwrite(t, offset, opener + 1, ' ');
        overwrite(t, closer, closer + 1, ' ');
    }
}

void nq_respell_item(nq_text *t, uint64_t offset, size_t before, bool in_string)
{
    wchar_t c = nq_text_char(t, offset);
    if (c == '\\')
        respell_escape(t, offset);
    else if (!before && nq_is_letter(c))
        respell_word(t, offset);
    else if (c == '.' && before && !in_string && skip(t, offset - before, L"-0123456789") == offset &&
             ends_item(nq_text_char(t, skip(t, offset + 1, L"0"))))
        overwrite(t, offset, skip(t, offset + 1, L"0"), ' ');
}

static bool is_boxed_cell(nq_text *t, uint64_t offset)
{
    return nq_text_char(t, offset) == '[' && nq_text_char(t, offset + 1) != '\n' && nq_text_char(t, offset + 2) == ']';
}

wchar_t nq_respell_brackets(nq_text *t, uint64_t offset, wchar_t previous, int depth)
{
    uint64_t closer = nq_is_letter(previous) ? skip(t, offset + 1, DIGITS) : 0;
    if (closer > offset + 1 && wcschr(L"])", nq_text_char(t, closer)) &&
        nq_text_char(t, skip(t, closer + 1, L" ")) == '=') {
        overwrite(t, offset, offset + 1, '_');
        overwrite(t, closer, closer + 1, ' ');
    } else if (!depth && is_boxed_cell(t, offset) && is_boxed_cell(t, skip(t, offset + 3, L" "))) {
        for (uint64_t at = offset, next; is_boxed_cell(t, at); at = next) {
            next = skip(t, at + 3, L" ");
            overwrite(t, at, at + 1, '|');
            overwrite(t, at + 2, at + 3, is_boxed_cell(t, next) ? ' ' : '|');
        }
    }
    return nq_text_char(t, offset);
}
