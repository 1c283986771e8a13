/* The text of a board file, one character at a time, in constant memory, and without what makes no difference.
 *
 * Comments and byte order marks are gone. Every line ends in '\n', every kind of space is ' ', every quote is '"', and
 * a semicolon is a comma. What is left keeps its line and its column. */
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "boards/encoding.h"

enum { NQ_BLOCK_BYTES = 1 << 20 };

/* Both count from 1. */
typedef struct {
    uint64_t line, column;
} nq_place;

/* Starts zeroed, but for the first three. */
typedef struct {
    const char *name;
    FILE *stream;
    const wchar_t *kept; /* characters that stay as they are, even if they would begin a comment */

    const wchar_t *at; /* the rest of the block, which ends in a 0. It is empty only at the end of the text */
    nq_place place;    /* of its first character */
    int open_brackets; /* for nq_punctuation_of */
    bool whole;        /* no block follows */
    nq_status status;  /* a failure to read ends the text early */
    nq_error error;
    /* A comment that begins with '#' and holds no word or number may have been meant as cells. */
    bool has_bare_comment, has_bare_comment_in_row;

    nq_decoder decoder;
    char *data;
    size_t data_bytes;
    wchar_t *text;
    wchar_t previous, held; /* the last character that was read; one that is held back for the next block */
    bool line_has_text, in_comment, comment_is_bare;
} nq_source;

/* Reads the first block. Close the source even if this fails; the stream stays open. */
nq_status nq_source_open(nq_source *source, nq_error *err);
void nq_source_close(nq_source *source);

void nq_source_refill(nq_source *source);

/* Moves past the character at `at`, which must not be the 0. */
static inline void nq_source_advance(nq_source *source)
{
    if (*source->at++ == '\n')
        source->place = (nq_place){source->place.line + 1, 0};
    source->place.column++;
    if (!*source->at)
        nq_source_refill(source);
}

/* Moves past the next character if it is one of these. */
bool nq_source_take(nq_source *source, const wchar_t *characters);

/* Moves past all of these characters. */
void nq_source_skip(nq_source *source, const wchar_t *characters);

/* Moves to the next of these characters, or to the end. */
void nq_source_skip_to(nq_source *source, const wchar_t *characters);

/* Moves past as much of an ASCII word as is there, in any letter case. True if that is all of it. */
bool nq_source_take_word(nq_source *source, const char *word);

static inline bool nq_is_digit(wchar_t c)
{
    return c >= '0' && c <= '9';
}

/* False if no digit comes next. A number above a billion may come out smaller, but not below that. */
static inline bool nq_source_take_number(nq_source *source, int64_t *value)
{
    bool found = nq_is_digit(*source->at);
    for (*value = 0; nq_is_digit(*source->at); nq_source_advance(source))
        if (*value < 1000000000)
            *value = *value * 10 + (*source->at - '0');
    return found;
}

/* Yields that status, with a message that begins with the source's name and the place. */
#define nq_fail_at(source, at, err, status, format, ...)                                                              \
    nq_fail(err, status, "%s, line %" PRIu64 ", column %" PRIu64 ": " format, (source)->name, (at).line, (at).column, \
            __VA_ARGS__)

/* Fails with NQ_ERR_INPUT, as `character` does not belong at the source's place. `advice` says what does. */
nq_status nq_source_refuse(const nq_source *source, wchar_t character, const char *advice, nq_error *err);

/* What may stand between the cells or the numbers of a board: that of spreadsheets, tables, JSON and printed arrays. */
typedef enum { NQ_NO_PUNCTUATION, NQ_SPACING, NQ_ROW_END } nq_punctuation;

/* A row ends with its line or, between brackets, where they close. Call this once for each character, in order. */
static inline nq_punctuation nq_punctuation_of(wchar_t c, int *open_brackets)
{
    switch (c) {
    case '[':
    case '(':
        *open_brackets += *open_brackets < INT32_MAX;
        return NQ_SPACING;
    case ']':
    case ')':
        if (!*open_brackets)
            return NQ_NO_PUNCTUATION;
        --*open_brackets;
        return NQ_ROW_END;
    case '\n':
        return *open_brackets ? NQ_SPACING : NQ_ROW_END;
    default:
        return c == ' ' || c == ',' || c == '"' || c == '|' ? NQ_SPACING : NQ_NO_PUNCTUATION;
    }
}
