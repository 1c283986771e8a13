#include "boards/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

/* One byte more than a block, so that a file of exactly that size is seen to end. */
enum { READ_BYTES = NQ_BLOCK_BYTES + 1 };
enum { BYTE_ORDER_MARK = 0xfeff, DOS_END_OF_FILE = 0x1a, TEXT_STYLE = 0xfe0e, EMOJI_STYLE = 0xfe0f };

/* The one character that stands for all of its kind, or 0 for one that is left out. */
static wchar_t plain_form(wchar_t c)
{
    if (c == BYTE_ORDER_MARK || c == DOS_END_OF_FILE || c == TEXT_STYLE || c == EMOJI_STYLE)
        return 0;
    if (c == '\t' || c == '\f' || c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x3000)
        return ' ';
    if (c == '\'' || (c >= 0x2018 && c <= 0x201e)) /* the curly quotes of word processors */
        return '"';
    return c == ';' ? ',' : c ? c : NQ_BAD_CHARACTER;
}

/* Two of these begin a comment: two slashes, or the fence around a board that was copied from Markdown. */
static bool is_half_a_mark(const nq_source *s, wchar_t c)
{
    return (c == '/' || c == '`') && !wcschr(s->kept, c);
}

static void end_line(nq_source *s)
{
    s->has_bare_comment |= s->comment_is_bare;
    s->has_bare_comment_in_row |= s->comment_is_bare && s->line_has_text;
    s->line_has_text = s->in_comment = s->comment_is_bare = false;
}

/* Takes the text's next character. What stays of it is written at `to`, and the new end is returned. */
static wchar_t *tidy(nq_source *s, wchar_t previous, wchar_t c, wchar_t *to)
{
    if (c == '\r' || c == '\n') {
        end_line(s);
        if (c == '\r' || previous != '\r')
            *to++ = '\n';
    } else if (s->in_comment) {
        s->comment_is_bare &= !iswalnum(c) || wcschr(L"QqXx", c);
    } else if (c && *s->kept && wcschr(s->kept, c)) {
        *to++ = c;
    } else if (c == '#') {
        s->in_comment = s->comment_is_bare = true;
    } else if (c == previous && is_half_a_mark(s, c)) {
        s->in_comment = true;
        to--;
    } else if ((c = plain_form(c))) {
        s->line_has_text |= c != ' ';
        *to++ = c;
    }
    return to;
}

/* Most of a long list is such characters, which nothing above would change. */
static bool is_ordinary(wchar_t c)
{
    return nq_is_digit(c) || c == '.' || c == 'Q' || c == ',' || c == '"';
}

/* Decodes the bytes that have been read, and tidies the characters where they lie. */
static void make_block(nq_source *s)
{
    wchar_t *from = s->text + 1, *to = s->text, previous = s->previous;
    size_t left_over = s->data_bytes;
    const wchar_t *end = from + nq_decode(&s->decoder, s->data, &left_over, s->whole, from);
    memmove(s->data, s->data + s->data_bytes - left_over, left_over);
    s->data_bytes = left_over;
    if (s->held)
        *to++ = s->held;
    for (wchar_t c; from < end; previous = c) {
        c = *from++;
        if (is_ordinary(c) && !s->in_comment) {
            s->line_has_text = true;
            *to++ = c;
        } else {
            to = tidy(s, previous, c, to);
        }
    }
    s->previous = previous;
    s->held = !s->whole && !s->in_comment && is_half_a_mark(s, previous) ? *--to : 0;
    if (s->whole)
        end_line(s);
    *to = 0;
    s->at = s->text;
}

static void read_bytes(nq_source *s)
{
    s->data_bytes += fread(s->data + s->data_bytes, 1, READ_BYTES - s->data_bytes, s->stream);
    s->whole = s->data_bytes < READ_BYTES;
    if (ferror(s->stream)) {
        nq_error_set(&s->error, errno, "cannot read the board %s", s->name);
        s->status = NQ_ERR_INPUT;
    }
}

void nq_source_refill(nq_source *s)
{
    while (!*s->at && !s->whole) {
        read_bytes(s);
        make_block(s);
    }
}

nq_status nq_source_open(nq_source *s, nq_error *err)
{
    s->place = (nq_place){1, 1};
    s->data = malloc(READ_BYTES);
    if (!s->data)
        return nq_fail_memory(err);
    read_bytes(s);
    s->text = malloc((s->data_bytes + 2) * sizeof *s->text); /* no later block is longer */
    if (!s->text)
        return nq_fail_memory(err);
    NQ_TRY(nq_decoder_open(&s->decoder, s->data, s->data_bytes, err));
    make_block(s);
    return NQ_OK;
}

void nq_source_close(nq_source *s)
{
    nq_decoder_close(&s->decoder);
    free(s->data);
    free(s->text);
}

bool nq_source_take(nq_source *s, const wchar_t *characters)
{
    bool found = *s->at && wcschr(characters, *s->at);
    if (found)
        nq_source_advance(s);
    return found;
}

void nq_source_skip(nq_source *s, const wchar_t *characters)
{
    while (nq_source_take(s, characters))
        continue;
}

void nq_source_skip_to(nq_source *s, const wchar_t *characters)
{
    while (*s->at && !wcschr(characters, *s->at))
        nq_source_advance(s);
}

bool nq_source_take_word(nq_source *s, const char *word)
{
    for (; *word && towlower(*s->at) == (wint_t)*word; word++)
        nq_source_advance(s);
    return !*word;
}

nq_status nq_source_refuse(const nq_source *s, wchar_t c, const char *advice, nq_error *err)
{
    if (c == NQ_BAD_CHARACTER)
        return nq_fail_at(s, s->place, err, NQ_ERR_INPUT, "%s",
                          "this is not text in UTF-8, nor in UTF-16 with a byte order mark; save the file as UTF-8");
    if (!c || c == '\n')
        return nq_fail_at(s, s->place, err, NQ_ERR_INPUT, "the %s ends too soon; %s", c ? "line" : "file", advice);
    if (c >= ' ' && c <= '~')
        return nq_fail_at(s, s->place, err, NQ_ERR_INPUT, "unknown character '%c'; %s", (char)c, advice);
    return nq_fail_at(s, s->place, err, NQ_ERR_INPUT, "unknown character U+%04X; %s", (unsigned)c, advice);
}
