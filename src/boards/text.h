/* The characters of a board file, read as they are needed.
 *
 * They are normalised: every line ends in '\n', every kind of space but the tab is ' ', every quote is '"', a vertical
 * line is '|', and there are no byte order marks or terminal colours. Characters stay in memory until nq_text_forget,
 * so a reader can look ahead and go back. */
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "boards/encoding.h"

/* The most characters that are held at once, and so the most that one board may take. */
enum { NQ_MOST_HELD_CHARS = 32000000 };

typedef struct {
    uint64_t offset;            /* in characters, from the beginning of the text */
    uint64_t line, line_offset; /* the line, from 1, and the offset at which it begins */
} nq_place;

/* Starts zeroed, but for the first three. */
typedef struct {
    const char *name;
    FILE *stream;
    const wchar_t *cells; /* those of --cells, which are never changed, and never count as punctuation */

    wchar_t *chars; /* from the offset `first` on, and then a 0 */
    size_t count, room;
    uint64_t first;
    uint64_t bytes_read;
    bool whole;       /* nothing is left to read */
    nq_status status; /* a failure ends the text early */
    nq_error error;

    nq_decoder decoder;
    char bytes[1 << 16];
    size_t byte_count; /* of a character that the last read cut in two */
    wchar_t previous;
    bool in_escape;
} nq_text;

/* Leaves the stream open. */
void nq_text_close(nq_text *text);

/* Reads on until that offset is held. False if the text ends before it. */
bool nq_text_reach(nq_text *text, uint64_t offset);

/* The characters from an offset that is held. The pointer lasts until more is read or forgotten. */
static inline wchar_t *nq_text_at(const nq_text *text, uint64_t offset)
{
    return text->chars + (offset - text->first);
}

/* 0 beyond the end of the text. */
static inline wchar_t nq_text_char(nq_text *text, uint64_t offset)
{
    return offset - text->first < text->count || nq_text_reach(text, offset) ? *nq_text_at(text, offset) : 0;
}

/* Says that nothing before that offset will be needed again. */
void nq_text_forget(nq_text *text, uint64_t offset);

/* The place so many characters further on. */
static inline nq_place nq_text_move(const nq_text *text, nq_place place, size_t count)
{
    for (const wchar_t *c = nq_text_at(text, place.offset); count--;) {
        place.offset++;
        if (*c++ == '\n')
            place = (nq_place){place.offset, place.line + 1, place.offset};
    }
    return place;
}

static inline bool nq_text_has_cell(const nq_text *text, wchar_t c)
{
    return *text->cells && c && wcschr(text->cells, c);
}

/* Yields that status, with a message that begins with the text's name, the line and the column. */
#define nq_fail_at(text, place, err, status, format, ...)                                                 \
    nq_fail(err, status, "%s, line %" PRIu64 ", column %" PRIu64 ": " format, (text)->name, (place).line, \
            (place).offset - (place).line_offset + 1, __VA_ARGS__)

/* Fails with that status, as the character at that place does not belong there. `advice` says what does. */
nq_status nq_text_refuse(nq_text *text, nq_place place, nq_status status, const char *advice, nq_error *err);

static inline bool nq_is_digit(wchar_t c)
{
    return c >= '0' && c <= '9';
}

/* Of ASCII. */
static inline bool nq_is_letter(wchar_t c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/* What parts the fields of a table. */
static inline bool nq_is_separator(wchar_t c)
{
    return c == ',' || c == ';' || c == '\t' || c == '|';
}

/* What may stand between the cells or the numbers of a board. */
static inline bool nq_is_punctuation(wchar_t c)
{
    return c == ' ' || c == '\n' || c == '"' || nq_is_separator(c);
}
