/* A file that one job appends to: a count file or a log.
 *
 * Nobody else writes to it on purpose. But a user may copy a running count away and later copy all of it back, which
 * puts an older state of the file in its place. Two things keep that from losing anything:
 *
 * - While the job runs, it keeps the whole text in memory, and writes all of it again if the file is not as it left it.
 * - Meanwhile the file has an open name, such as rank-0007.JOB-open.tsv, and the job renames it when it ends. An older
 *   state that comes back later has the open name, and only repeats some lines. */
#pragma once

#include "os/files.h"

typedef struct {
    char *data;
    size_t bytes, room;
} nq_growing_text;

/* Starts zeroed, but for the path. */
typedef struct {
    nq_path path;
    nq_growing_text queued; /* the main thread adds to this, even while a helper saves the file */
    nq_growing_text text;   /* all that the file is to hold */
    size_t saved_bytes;
} nq_own_file;

void nq_own_file_free(nq_own_file *file);

/* Each is false when out of memory. The second adds what is queued to the text, so no save may be under way. */
bool nq_own_file_queue(nq_own_file *file, const char *lines, size_t bytes);
bool nq_own_file_take_queued(nq_own_file *file);

/* Makes the file, if need be, and brings it up to its text. It does not sync. */
nq_status nq_own_file_save(nq_own_file *file, nq_error *err);

/* Gives a file with an open name its final one, if it can. Readers take either. */
void nq_own_file_close(nq_own_file *file);

/* nq_each_line for a file of another job, which may rename it at this very moment. */
nq_status nq_each_line_of_job(const char *path, uint64_t offset, nq_line_visitor visit, void *context, nq_error *err);
