/* Reads the characters of a text in UTF-8 or UTF-16, with any kind of line ending. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NQ_END_OF_TEXT = -1 };

typedef struct {
    const uint8_t *next, *end;
    int high_byte;    /* of a UTF-16 unit: 0 or 1; -1 for UTF-8 */
    int line, column; /* of the last character read, from 1 */
    bool after_newline;
} nq_text_reader;

/* UTF-16 is known by its byte order mark or, failing that, by a zero byte in its first character. */
nq_text_reader nq_text_open(const void *data, size_t bytes);

/* A code point, with '\n' for every line ending and no byte order marks. Stray bytes are read as Latin-1. */
int32_t nq_text_next(nq_text_reader *reader);
