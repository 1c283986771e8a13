#include "cli/input/unicode.h"

enum { BYTE_ORDER_MARK = 0xfeff, DOS_END_OF_FILE = 0x1a };

nq_text_reader nq_text_open(const void *data, size_t bytes)
{
    const uint8_t *first = data;
    nq_text_reader reader = {first, first + bytes, -1, 0, 0, true};
    if (bytes >= 2 && ((first[0] == 0xff && first[1] == 0xfe) || (first[0] && !first[1])))
        reader.high_byte = 1;
    else if (bytes >= 2 && ((first[0] == 0xfe && first[1] == 0xff) || (!first[0] && first[1])))
        reader.high_byte = 0;
    return reader;
}

static int32_t decode(nq_text_reader *r)
{
    if (r->next == r->end)
        return NQ_END_OF_TEXT;
    if (r->high_byte >= 0 && r->end - r->next >= 2) {
        r->next += 2;
        return r->next[r->high_byte - 2] << 8 | r->next[-1 - r->high_byte];
    }
    int32_t lead = *r->next++, more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc2, point = lead & 0x3f >> more;
    for (int i = 0; i < more; i++) {
        if (r->next + i == r->end || (r->next[i] & 0xc0) != 0x80)
            return lead;
        point = point << 6 | (r->next[i] & 0x3f);
    }
    r->next += more;
    return more ? point : lead;
}

int32_t nq_text_next(nq_text_reader *reader)
{
    int32_t point;
    do
        point = decode(reader);
    while (point == BYTE_ORDER_MARK);
    if (point == NQ_END_OF_TEXT || (point == DOS_END_OF_FILE && reader->next == reader->end))
        return NQ_END_OF_TEXT;
    if (point == '\r') {
        nq_text_reader ahead = *reader;
        if (decode(&ahead) == '\n')
            *reader = ahead;
        point = '\n';
    }
    reader->line += reader->after_newline;
    reader->column = reader->after_newline ? 1 : reader->column + 1;
    reader->after_newline = point == '\n';
    return point;
}
