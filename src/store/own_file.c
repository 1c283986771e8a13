#include "store/own_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "store/paths.h"

static bool append(nq_growing_text *text, const char *more, size_t bytes)
{
    if (!bytes)
        return true;
    if (!NQ_RESERVE(text->data, text->room, text->bytes + bytes))
        return false;
    memcpy(text->data + text->bytes, more, bytes);
    text->bytes += bytes;
    return true;
}

void nq_own_file_free(nq_own_file *file)
{
    free(file->queued.data);
    free(file->text.data);
}

bool nq_own_file_queue(nq_own_file *file, const char *lines, size_t bytes)
{
    return append(&file->queued, lines, bytes);
}

bool nq_own_file_take_queued(nq_own_file *file)
{
    if (!append(&file->text, file->queued.data, file->queued.bytes))
        return false;
    file->queued.bytes = 0;
    return true;
}

nq_status nq_own_file_save(nq_own_file *file, nq_error *err)
{
    const nq_growing_text *text = &file->text;
    nq_file_facts facts = {0};
    if (file->saved_bytes)
        NQ_TRY(nq_examine(file->path.text, &facts, err));
    if (facts.size_bytes != file->saved_bytes)
        NQ_TRY(nq_publish(file->path.text, text->data, text->bytes, true, err));
    else if (!file->saved_bytes)
        NQ_TRY(nq_append(file->path.text, text->data, text->bytes, false, err));
    else if (text->bytes > file->saved_bytes)
        NQ_TRY(nq_append(file->path.text, text->data + file->saved_bytes, text->bytes - file->saved_bytes, false, err));
    file->saved_bytes = text->bytes;
    return NQ_OK;
}

void nq_own_file_close(nq_own_file *file)
{
    nq_path closed = nq_closed_name(file->path.text);
    if (nq_is_open_name(file->path.text) && nq_rename(file->path.text, closed.text, NULL) == NQ_OK)
        file->path = closed;
}

nq_status nq_each_line_of_job(const char *path, uint64_t offset, nq_line_visitor visit, void *context, nq_error *err)
{
    errno = 0;
    nq_status status = nq_each_line(path, offset, visit, context, err);
    if (status == NQ_ERR_SYSTEM && errno == ENOENT && nq_is_open_name(path))
        return nq_each_line(nq_closed_name(path).text, offset, visit, context, err);
    return status;
}
