#include "run/store/line.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "os/crc.h"
#include "os/launch.h"

size_t nq_record_format(const nq_record_line *line, char text[NQ_RECORD_CHARS])
{
    const nq_record *r = &line->record;
    int length = snprintf(text, NQ_RECORD_CHARS,
                          "%" PRIu64 "\t%" PRIu64 "\t%s\t%.6f\t%.6f\t%.6f\t%" PRIu32 "\t%" PRIu32 "\t%s\t%s\t%08" PRIx32
                          "\t%" PRIu64 "\t%" PRIu64 "\t%08" PRIx32,
                          r->units.begin, r->units.end, nq_decimal(r->count).text, (double)r->seconds, (double)r->cpu_s,
                          r->finished_at_s, line->origin.rank, r->thread, line->origin.host, line->origin.kernel,
                          line->run_id, r->extent.offset, r->extent.bytes, r->extent.crc);
    return length + snprintf(text + length, NQ_RECORD_CHARS - length, "\t%08" PRIx32 "\n", nq_crc(0, text, length));
}

/* Takes one field after another, and remembers whether all were good. */
typedef struct {
    const char *next, *end;
    bool good;
} fields;

static size_t take_field(fields *f, const char **text)
{
    *text = f->next;
    const char *tab = memchr(f->next, '\t', f->end - f->next);
    f->next = tab ? tab + 1 : f->end;
    return (tab ? tab : f->end) - *text;
}

static nq_u128 take_number(fields *f, nq_u128 most)
{
    const char *text;
    size_t length = take_field(f, &text);
    nq_u128 value = 0;
    f->good &= nq_parse_decimal(text, length, &value) && value <= most;
    return value;
}

/* By hand, as strtod is slower than all the rest of a line. */
static double take_seconds(fields *f)
{
    const char *text;
    size_t length = take_field(f, &text);
    double digits = 0, scale = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '.' && scale == 0) {
            scale = 1;
            continue;
        }
        f->good &= text[i] >= '0' && text[i] <= '9';
        digits = 10 * digits + (text[i] - '0');
        scale *= 10;
    }
    f->good &= length > 0 && length < 32;
    return digits / fmax(scale, 1);
}

static uint32_t take_hex(fields *f)
{
    const char *text;
    size_t length = take_field(f, &text);
    uint32_t value = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned digit = (unsigned char)text[i] - (unsigned)'0', letter = ((unsigned char)text[i] | 32U) - 'a';
        f->good &= digit < 10 || letter < 6;
        value = value << 4 | (digit < 10 ? digit : 10 + letter);
    }
    f->good &= length == 8;
    return value;
}

static void take_name(fields *f, char *name, size_t room)
{
    const char *text;
    size_t length = take_field(f, &text);
    f->good &= length < room;
    memcpy(name, text, NQ_MIN(length, room - 1));
}

bool nq_record_parse(const char *text, size_t length, nq_record_line *line)
{
    fields f = {text, text + length, true};
    memset(line, 0, sizeof *line);
    nq_record *r = &line->record;
    r->units.begin = (uint64_t)take_number(&f, UINT64_MAX);
    r->units.end = (uint64_t)take_number(&f, UINT64_MAX);
    r->count = take_number(&f, ~(nq_u128)0);
    r->seconds = (float)take_seconds(&f);
    r->cpu_s = (float)take_seconds(&f);
    r->finished_at_s = take_seconds(&f);
    line->origin.rank = (uint32_t)take_number(&f, NQ_MAX_RANKS - 1);
    r->thread = (uint32_t)take_number(&f, NQ_MAX_THREADS - 1);
    take_name(&f, line->origin.host, sizeof line->origin.host);
    take_name(&f, line->origin.kernel, sizeof line->origin.kernel);
    line->run_id = take_hex(&f);
    r->extent.offset = (uint64_t)take_number(&f, INT64_MAX);
    r->extent.bytes = (uint64_t)take_number(&f, INT64_MAX);
    r->extent.crc = take_hex(&f);
    if (!f.good || f.end - f.next != 8)
        return false;
    uint32_t crc = take_hex(&f);
    return f.good && crc == nq_crc(0, text, length - 9);
}
