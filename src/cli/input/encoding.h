/* Turns the bytes of a text file into characters and back, through iconv. */
#pragma once

#include <wchar.h>

#include "base/error.h"

/* What stands for bytes that are no character in the encoding. */
enum { NQ_BAD_CHARACTER = 0xfffd };

/* Ends with a 0 beyond its length, and may have others before that. The caller frees the characters. */
typedef struct {
    wchar_t *characters;
    size_t length;
} nq_text;

/* The bytes are UTF-16 if they begin with its byte order mark, and otherwise UTF-8. */
nq_status nq_text_decode(const void *data, size_t bytes, nq_text *text, nq_error *err);

/* Gives UTF-8, which the caller frees. */
nq_status nq_text_encode(nq_text text, char **data, size_t *bytes, nq_error *err);
