#include "boards/encoding.h"

#include <errno.h>
#include <string.h>

#include "base/numbers.h"

nq_status nq_decoder_open(nq_decoder *decoder, const char *data, size_t bytes, nq_error *err)
{
    bool wide = bytes >= 2 && (!memcmp(data, "\xff\xfe", 2) || !memcmp(data, "\xfe\xff", 2));
    const char *encoding = wide ? "UTF-16" : "UTF-8";
    iconv_t converter = iconv_open("WCHAR_T", encoding);
    if ((intptr_t)converter == -1)
        return nq_fail_errno(err, "cannot convert text from %s", encoding);
    *decoder = (nq_decoder){converter, wide ? 2 : 1};
    return NQ_OK;
}

void nq_decoder_close(nq_decoder *decoder)
{
    if (decoder->unit_bytes)
        iconv_close(decoder->converter);
}

size_t nq_decode(nq_decoder *decoder, const char *data, size_t *bytes, bool last, wchar_t *characters)
{
    char *in = (char *)data, *out = (char *)characters;
    size_t room = *bytes * sizeof *characters;
    while (iconv(decoder->converter, &in, bytes, &out, &room) == (size_t)-1 && (last || errno != EINVAL)) {
        size_t skipped = NQ_MIN(decoder->unit_bytes, *bytes);
        in += skipped;
        *bytes -= skipped;
        out = (char *)memcpy(out, &(wchar_t){NQ_BAD_CHARACTER}, sizeof *characters) + sizeof *characters;
        room -= sizeof *characters;
    }
    return (size_t)(out - (char *)characters) / sizeof *characters;
}
