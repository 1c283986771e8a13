#include "boards/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "boards/diagram.h"

enum { BYTE_ORDER_MARK = 0xfeff, DOS_END_OF_FILE = 0x1a, TEXT_STYLE = 0xfe0e, EMOJI_STYLE = 0xfe0f, ESCAPE = 0x1b };

/* The one character that stands for all of its kind, or 0 for one that is left out. */
static wchar_t plain_form(wchar_t c)
{
    if (c == BYTE_ORDER_MARK || c == DOS_END_OF_FILE || c == TEXT_STYLE || c == EMOJI_STYLE)
        return 0;
    if (c == '\f' || c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x3000)
        return ' ';
    if (c == '\'' || (c >= 0x2018 && c <= 0x201e)) /* the curly quotes of word processors */
        return '"';
    if (c >= 0x2500 && c <= 0x257f) /* box drawing */
        return wcschr(L"\u2502\u2503\u2551", c) ? '|' : '=';
    return c ? c : NQ_BAD_CHARACTER;
}

/* A terminal's colours are written as ESC, '[', digits and semicolons, and a letter. */
static bool is_in_escape(nq_text *t, wchar_t c)
{
    if (c == ESCAPE || (t->in_escape && (nq_is_digit(c) || c == ';' || (c == '[' && t->previous == ESCAPE))))
        return t->in_escape = true;
    bool ends_it = t->in_escape && nq_is_letter(c) && t->previous != ESCAPE;
    t->in_escape = false;
    return ends_it;
}

static bool is_plain(wchar_t c)
{
    return ((c >= ' ') & (c <= '~') & (c != '\'')) | (c == '\n');
}

/* Tidies so many new characters where they lie, after those that are held. Most reads need nothing. */
static void tidy(nq_text *t, size_t count)
{
    wchar_t *to = t->chars + t->count;
    const wchar_t *from = to, *end = from + count;
    int odd = t->in_escape || t->previous == '\r';
    for (size_t i = 0; i < count; i++)
        odd |= !is_plain(from[i]);
    if (!odd && count) {
        from = to += count;
        t->previous = end[-1];
    }
    for (; from < end; from++) {
        wchar_t c = *from;
        bool is_left_out = is_in_escape(t, c) || (c == '\n' && t->previous == '\r');
        wchar_t plain = c == '\r' ? '\n' : is_plain(c) || nq_text_has_cell(t, c) ? c : plain_form(c);
        if (plain && !is_left_out)
            *to++ = plain;
        t->previous = c;
    }
    if (t->whole && to > t->chars && to[-1] != '\n')
        *to++ = '\n';
    *to = 0;
    t->count = to - t->chars;
}

static nq_status read_more(nq_text *t, nq_error *err)
{
    if (t->count > NQ_MOST_HELD_CHARS)
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s has a line or a board that is too long: the limit is %d characters, enough for N=%d",
                       t->name, NQ_MOST_HELD_CHARS, NQ_MAX_CHECKED_N);
    size_t fresh = fread(t->bytes + t->byte_count, 1, sizeof t->bytes - t->byte_count, t->stream);
    if (ferror(t->stream)) {
        nq_error_set(err, errno, "cannot read the board %s", t->name);
        return NQ_ERR_INPUT;
    }
    size_t bytes = t->byte_count + fresh;
    if (!t->bytes_read)
        NQ_TRY(nq_decoder_open(&t->decoder, t->bytes, bytes, err));
    t->bytes_read += fresh;
    t->whole = bytes < sizeof t->bytes;
    if (!NQ_RESERVE(t->chars, t->room, t->count + bytes + 2))
        return nq_fail_memory(err);
    t->byte_count = bytes;
    tidy(t, nq_decode(&t->decoder, t->bytes, &t->byte_count, t->whole, t->chars + t->count));
    memmove(t->bytes, t->bytes + bytes - t->byte_count, t->byte_count);
    return NQ_OK;
}

bool nq_text_reach(nq_text *t, uint64_t offset)
{
    while (offset - t->first >= t->count && !t->whole) {
        t->status = read_more(t, &t->error);
        t->whole |= t->status != NQ_OK;
    }
    return offset - t->first < t->count;
}

void nq_text_forget(nq_text *t, uint64_t offset)
{
    offset -= offset > t->first; /* a segment may look at the bracket before it */
    size_t stale = offset - t->first, rest = t->count - stale;
    if (stale < sizeof t->bytes || stale < rest || !rest) /* so that moving the rest costs little for each character */
        return;
    wmemmove(t->chars, t->chars + stale, rest + 1);
    t->first = offset;
    t->count = rest;
}

void nq_text_close(nq_text *t)
{
    nq_decoder_close(&t->decoder);
    free(t->chars);
}

nq_status nq_text_refuse(nq_text *t, nq_place place, nq_status status, const char *advice, nq_error *err)
{
    wchar_t c = nq_text_char(t, place.offset);
    if (c == NQ_BAD_CHARACTER)
        return nq_fail_at(t, place, err, NQ_ERR_INPUT, "%s", NQ_NOT_TEXT);
    if (!c || c == '\n')
        return nq_fail_at(t, place, err, status, "the %s ends too soon; %s", c ? "line" : "file", advice);
    if (c >= ' ' && c <= '~')
        return nq_fail_at(t, place, err, status, "unknown character '%c'; %s", (char)c, advice);
    return nq_fail_at(t, place, err, status, "unknown character U+%04X; %s", (unsigned)c, advice);
}
