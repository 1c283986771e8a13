#include "store/record_line.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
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
    const char *next;
    bool good;
} fields;

static void pass_tab(fields *f)
{
    f->good &= *f->next == '\t';
    f->next += *f->next == '\t';
}

static uint64_t take_number(fields *f, int base, uint64_t most)
{
    uint64_t value;
    f->good &= nq_take_number(&f->next, base, most, &value);
    pass_tab(f);
    return value;
}

static nq_u128 take_count(fields *f)
{
    size_t length = strcspn(f->next, "\t");
    nq_u128 value = 0;
    f->good &= nq_parse_decimal(f->next, length, &value);
    f->next += length;
    pass_tab(f);
    return value;
}

static double take_seconds(fields *f)
{
    char *end;
    double value = strtod(f->next, &end);
    f->good &= isdigit((unsigned char)*f->next) && value < 1e30;
    f->next = end;
    pass_tab(f);
    return value;
}

static void take_name(fields *f, char *name, size_t room)
{
    size_t length = strcspn(f->next, "\t");
    f->good &= length < room;
    nq_copy_name(name, NQ_MIN(length + 1, room), f->next); /* as it was written, unless somebody changed it */
    f->next += length;
    pass_tab(f);
}

bool nq_record_parse(const char *text, size_t length, nq_record_line *line)
{
    enum { CRC_CHARS = 8 };
    char copy[NQ_RECORD_CHARS]; /* the C library reads up to a NUL */
    if (length >= sizeof copy)
        return false;
    copy[length] = '\0';
    fields f = {memcpy(copy, text, length), true};
    memset(line, 0, sizeof *line);
    nq_record *r = &line->record;
    r->units.begin = take_number(&f, 10, UINT64_MAX);
    r->units.end = take_number(&f, 10, UINT64_MAX);
    r->count = take_count(&f);
    r->seconds = (float)take_seconds(&f);
    r->cpu_s = (float)take_seconds(&f);
    r->finished_at_s = take_seconds(&f);
    line->origin.rank = (uint32_t)take_number(&f, 10, NQ_MAX_RANKS - 1);
    r->thread = (uint32_t)take_number(&f, 10, NQ_MAX_THREADS - 1);
    take_name(&f, line->origin.host, sizeof line->origin.host);
    take_name(&f, line->origin.kernel, sizeof line->origin.kernel);
    line->run_id = (uint32_t)take_number(&f, 16, UINT32_MAX);
    r->extent.offset = take_number(&f, 10, INT64_MAX);
    r->extent.bytes = take_number(&f, 10, INT64_MAX);
    r->extent.crc = (uint32_t)take_number(&f, 16, UINT32_MAX);
    uint64_t crc;
    return f.good && f.next + CRC_CHARS == copy + length && nq_take_number(&f.next, 16, UINT32_MAX, &crc) &&
           f.next == copy + length && crc == nq_crc(0, text, length - CRC_CHARS - 1);
}
