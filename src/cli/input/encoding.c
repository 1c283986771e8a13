#include "cli/input/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

/* Converts as much as it can. Each code unit that it cannot becomes NQ_BAD_CHARACTER, so only a conversion to wide
 * characters may meet one. */
static nq_status convert(const char *to, const char *from, size_t unit_bytes, const void *data, size_t bytes,
                         char **result, size_t *result_bytes, nq_error *err)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return nq_fail_errno(err, "cannot convert text from %s", from);
    size_t room = (bytes + 1) * sizeof(wchar_t);
    char *in = (char *)data, *out = *result = calloc(room, 1);
    while (out && iconv(converter, &in, &bytes, &out, &room) == (size_t)-1) {
        size_t skipped = NQ_MIN(unit_bytes, bytes);
        in += skipped;
        bytes -= skipped;
        out = (char *)memcpy(out, &(wchar_t){NQ_BAD_CHARACTER}, sizeof(wchar_t)) + sizeof(wchar_t);
        room -= sizeof(wchar_t);
    }
    iconv_close(converter);
    *result_bytes = out - *result;
    return out ? NQ_OK : nq_fail_memory(err);
}

nq_status nq_text_decode(const void *data, size_t bytes, nq_text *text, nq_error *err)
{
    bool wide = bytes >= 2 && (!memcmp(data, "\xff\xfe", 2) || !memcmp(data, "\xfe\xff", 2));
    char *characters;
    NQ_TRY(convert("WCHAR_T", wide ? "UTF-16" : "UTF-8", wide ? 2 : 1, data, bytes, &characters, &bytes, err));
    *text = (nq_text){(wchar_t *)characters, bytes / sizeof(wchar_t)};
    return NQ_OK;
}

nq_status nq_text_encode(nq_text text, char **data, size_t *bytes, nq_error *err)
{
    return convert("UTF-8", "WCHAR_T", sizeof(wchar_t), text.characters, text.length * sizeof(wchar_t), data, bytes,
                   err);
}
