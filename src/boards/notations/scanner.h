/* Goes through a text character by character. It is for the notations that have a syntax of their own and take the
 * whole rest of a file, so that segments and tokens are of no use to them. */
#pragma once

#include "boards/text.h"

typedef struct {
    nq_text *text;
    nq_place place; /* of the next character */
} nq_scanner;

/* 0 at the end. */
static inline wchar_t nq_scan_peek(const nq_scanner *s)
{
    return nq_text_char(s->text, s->place.offset);
}

/* Moves past the next character if it is one of these. */
bool nq_scan_take(nq_scanner *s, const wchar_t *characters);

/* Moves past all of these characters. */
void nq_scan_skip(nq_scanner *s, const wchar_t *characters);

/* Moves to the next of these characters, or to the end. */
void nq_scan_skip_to(nq_scanner *s, const wchar_t *characters);

/* Moves past an ASCII word if that comes next, in any letter case. */
bool nq_scan_word(nq_scanner *s, const char *word);

/* False if no digit comes next. A number above a billion may come out smaller, but not below that. */
bool nq_scan_number(nq_scanner *s, int64_t *value);
