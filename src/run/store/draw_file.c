#include "run/store/draw_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "run/store/paths.h"

typedef struct {
    nq_draw *draw;
    uint64_t units;
    uint64_t promised; /* how many ranges the first line announces */
    bool begun, damaged;
} reader;

static nq_status read_line(const char *line, size_t length, void *context, nq_error *err)
{
    reader *r = context;
    nq_ranges *ranges = &r->draw->ranges;
    length = nq_trim_line(&line, length);
    if (!length)
        return NQ_OK;
    const char *next = line;
    uint64_t first = 0, second = 0;
    r->damaged |= !nq_take_number(&next, 10, UINT64_MAX, &first) || *next++ != '\t' ||
                  !nq_take_number(&next, 10, UINT64_MAX, &second) || next != line + length;
    if (!r->begun) {
        r->begun = true;
        r->draw->seed = first;
        r->promised = second;
        return NQ_OK;
    }
    r->damaged |= second > r->units || (ranges->count && first < ranges->items[ranges->count - 1].end);
    return nq_ranges_add(ranges, (nq_range){first, second}) ? NQ_OK : nq_fail_memory(err);
}

nq_status nq_draw_read(const char *folder, uint64_t units, nq_draw *draw, nq_error *err)
{
    nq_path path = nq_draw_path(folder);
    nq_file_facts facts;
    NQ_TRY(nq_examine(path.text, &facts, err));
    *draw = (nq_draw){.exists = facts.exists};
    if (!draw->exists)
        return NQ_OK;
    reader r = {.draw = draw, .units = units};
    NQ_TRY(nq_each_line(path.text, read_line, &r, err));
    if (r.damaged || !r.begun || draw->ranges.count != r.promised)
        return nq_fail(err, NQ_ERR_INPUT, "%s is damaged; restore it, or begin the audit in a new directory",
                       path.text);
    return NQ_OK;
}

nq_status nq_draw_write(const char *folder, const nq_draw *draw, nq_error *err)
{
    nq_path path = nq_draw_path(folder);
    nq_file_facts facts;
    NQ_TRY(nq_examine(path.text, &facts, err));
    if (facts.exists)
        return NQ_OK;
    char *text = NULL;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    if (!stream)
        return nq_fail_memory(err);
    fprintf(stream, "%" PRIu64 "\t%zu\n", draw->seed, draw->ranges.count);
    for (size_t i = 0; i < draw->ranges.count; i++)
        fprintf(stream, "%" PRIu64 "\t%" PRIu64 "\n", draw->ranges.items[i].begin, draw->ranges.items[i].end);
    bool whole = !ferror(stream);
    nq_status status = !fclose(stream) && whole ? nq_publish(path.text, text, bytes, false, err) : nq_fail_memory(err);
    free(text);
    return status;
}
