#include "store/draw_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/crc.h"
#include "store/paths.h"

/* The numbers of the first line. Format 2 has only the first two. */
enum { SEED, DRAWN, ELIGIBLE, CRC, HEAD_NUMBERS };

typedef struct {
    nq_draw *draw;
    uint64_t units;
    uint64_t head[HEAD_NUMBERS];
    bool begun, damaged;
} reader;

void nq_draw_free(nq_draw *draw)
{
    nq_ranges_free(&draw->drawn);
    nq_ranges_free(&draw->eligible);
}

/* Writes the lines of some ranges, if there is a stream, and adds them to a CRC. */
static uint32_t put_ranges(FILE *stream, const nq_ranges *ranges, uint32_t crc)
{
    for (size_t i = 0; i < ranges->count; i++) {
        char line[48];
        int length = sprintf(line, "%" PRIu64 "\t%" PRIu64 "\n", ranges->items[i].begin, ranges->items[i].end);
        crc = nq_crc(crc, line, length);
        if (stream)
            fputs(line, stream);
    }
    return crc;
}

static uint32_t put_draw(FILE *stream, const nq_draw *draw)
{
    return put_ranges(stream, &draw->eligible, put_ranges(stream, &draw->drawn, 0));
}

static bool ranges_are_equal(const nq_ranges *a, const nq_ranges *b)
{
    return a->count == b->count && (!a->count || !memcmp(a->items, b->items, a->count * sizeof *a->items));
}

bool nq_draws_are_equal(const nq_draw *a, const nq_draw *b)
{
    return a->seed == b->seed && ranges_are_equal(&a->drawn, &b->drawn) && ranges_are_equal(&a->eligible, &b->eligible);
}

/* How many numbers the line has, with tabs between them. 0 if it has anything else. */
static int take_numbers(const char *line, size_t length, uint64_t numbers[HEAD_NUMBERS])
{
    const char *next = line;
    for (int count = 0;
         count < HEAD_NUMBERS && nq_take_number(&next, count == CRC ? 16 : 10, UINT64_MAX, &numbers[count]); count++) {
        if (next == line + length)
            return count + 1;
        if (*next++ != '\t')
            break;
    }
    return 0;
}

static nq_status read_line(const char *line, size_t length, void *context, nq_error *err)
{
    reader *r = context;
    if (!(length = nq_trim_line(&line, length)))
        return NQ_OK;
    if (!r->begun) {
        int count = take_numbers(line, length, r->head);
        r->begun = true;
        r->draw->has_crc = count == HEAD_NUMBERS;
        r->damaged = count != 2 && count != HEAD_NUMBERS;
        return NQ_OK;
    }
    uint64_t ends[HEAD_NUMBERS] = {0};
    nq_ranges *ranges = r->draw->drawn.count < r->head[DRAWN] ? &r->draw->drawn : &r->draw->eligible;
    r->damaged |= take_numbers(line, length, ends) != 2 || ends[1] > r->units ||
                  (ranges->count && ends[0] < ranges->items[ranges->count - 1].end);
    return nq_ranges_add(ranges, (nq_range){ends[0], ends[1]}) ? NQ_OK : nq_fail_memory(err);
}

/* Format 2 drew only from a finished run, part or section. */
static bool add_format_2_eligible(const nq_manifest *audit, nq_part part, nq_draw *draw)
{
    nq_manifest own = *audit;
    own.parts = nq_parts_of(part);
    bool fine = nq_manifest_chosen_units(&own, &draw->eligible);
    for (size_t i = 0; i < draw->drawn.count; i++) /* a drawn record may reach beyond the part in which it begins */
        fine &= nq_ranges_add(&draw->eligible, draw->drawn.items[i]);
    nq_ranges_tidy(&draw->eligible, true);
    return fine;
}

nq_status nq_draw_read(const char *path, const nq_manifest *audit, nq_part part, nq_draw *draw, nq_error *err)
{
    reader r = {.draw = draw, .units = audit->units};
    NQ_TRY(nq_each_line(path, 0, read_line, &r, err));
    draw->seed = r.head[SEED];
    if (r.damaged || !r.begun || draw->drawn.count != r.head[DRAWN] || draw->eligible.count != r.head[ELIGIBLE])
        return nq_fail(err, NQ_ERR_INPUT, "%s is damaged; restore it, or begin the audit in a new directory", path);
    if (!draw->has_crc)
        return add_format_2_eligible(audit, part, draw) ? NQ_OK : nq_fail_memory(err);
    if (put_draw(NULL, draw) != r.head[CRC])
        return nq_fail(err, NQ_ERR_CHECK,
                       "%s is cut short or changed; restore it, or begin the audit in a new directory", path);
    return NQ_OK;
}

nq_status nq_draw_write(const char *folder, const char *job, const nq_draw *draw, nq_error *err)
{
    NQ_TRY(nq_make_directories(nq_draws_path(folder).text, err));
    char *text = NULL;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    if (!stream)
        return nq_fail_memory(err);
    fprintf(stream, "%" PRIu64 "\t%zu\t%zu\t%08" PRIx32 "\n", draw->seed, draw->drawn.count, draw->eligible.count,
            put_draw(NULL, draw));
    put_draw(stream, draw);
    bool whole = !ferror(stream);
    nq_status status = !fclose(stream) && whole
                           ? nq_publish(nq_draw_path(folder, nq_draw_name(job).text).text, text, bytes, false, err)
                           : nq_fail_memory(err);
    free(text);
    return status;
}
