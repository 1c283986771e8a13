#include "boards/notations/scanner.h"

#include <wctype.h>

bool nq_scan_take(nq_scanner *s, const wchar_t *characters)
{
    bool found = nq_scan_peek(s) && wcschr(characters, nq_scan_peek(s));
    s->place = nq_text_move(s->text, s->place, found);
    return found;
}

void nq_scan_skip(nq_scanner *s, const wchar_t *characters)
{
    while (nq_scan_take(s, characters))
        continue;
}

void nq_scan_skip_to(nq_scanner *s, const wchar_t *characters)
{
    while (nq_scan_peek(s) && !wcschr(characters, nq_scan_peek(s)))
        s->place = nq_text_move(s->text, s->place, 1);
}

bool nq_scan_word(nq_scanner *s, const char *word)
{
    size_t length = 0;
    for (; word[length]; length++)
        if (towlower(nq_text_char(s->text, s->place.offset + length)) != (wint_t)word[length])
            return false;
    s->place.offset += length;
    return true;
}

bool nq_scan_number(nq_scanner *s, int64_t *value)
{
    bool found = nq_is_digit(nq_scan_peek(s));
    for (*value = 0; nq_is_digit(nq_scan_peek(s)); s->place.offset++)
        if (*value < 1000000000)
            *value = *value * 10 + (nq_scan_peek(s) - '0');
    return found;
}
