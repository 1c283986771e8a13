#include "store/shards/format.h"

#include <string.h>

#include "base/text.h"

static const struct {
    const char *name, *extension;
} formats[] = {{"none", ""}, {"text", "txt"}, {"bytes", "bin"}, {"zstd", "zst"}};

const char *nq_shard_format_name(nq_shard_format format)
{
    return formats[format].name;
}

/* An nq_names of all formats, "none" among them. */
static const char *any_format(int index)
{
    return index < (int)NQ_LENGTH(formats) ? formats[index].name : NULL;
}

const char *nq_shard_format_choice(int index)
{
    return any_format(NQ_SHARDS_TEXT + index);
}

bool nq_shard_format_parse(const char *name, nq_shard_format *format)
{
    int index = nq_names_find(any_format, name);
    if (index >= 0)
        *format = (nq_shard_format)index;
    return index >= 0;
}

const char *nq_shard_extension(nq_shard_format format)
{
    return formats[format].extension;
}

double nq_shard_solution_bytes(nq_shard_format format, int n)
{
    if (format == NQ_SHARDS_TEXT)
        return n ? 2 * n + NQ_MAX(n - 10, 0) : 1;
    return format == NQ_SHARDS_ZSTD ? NQ_MIN(n, 6) : n;
}
