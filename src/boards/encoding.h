/* Turns the bytes of a text into characters, through iconv. */
#pragma once

#include <iconv.h>
#include <wchar.h>

#include "base/error.h"

/* What stands for bytes that are no character in the encoding. */
enum { NQ_BAD_CHARACTER = 0xfffd };

#define NQ_NOT_TEXT "this is not text in UTF-8, nor in UTF-16 with a byte order mark; save the file as UTF-8"

typedef struct {
    iconv_t converter;
    size_t unit_bytes;
} nq_decoder;

/* For the text that begins with these bytes. It is UTF-16 if they are its byte order mark, and otherwise UTF-8. */
nq_status nq_decoder_open(nq_decoder *decoder, const char *data, size_t bytes, nq_error *err);
void nq_decoder_close(nq_decoder *decoder);

/* Writes at most one character for each byte, and returns how many it wrote. Unless these are the text's last bytes,
 * they may end in the middle of a character: *bytes becomes the number that are left over. */
size_t nq_decode(nq_decoder *decoder, const char *data, size_t *bytes, bool last, wchar_t *characters);
