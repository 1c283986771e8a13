/* File operations whose errors name the file. */
#pragma once

#include <limits.h>
#include <stddef.h>

#include "base/error.h"

/* A run directory's name leaves this much room, so no path below it is ever cut short. */
enum { NQ_MAX_DIRECTORY_CHARS = PATH_MAX - 512 };

typedef struct {
    char text[PATH_MAX];
} nq_path;

nq_path nq_path_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool nq_exists(const char *path);

/* Whether a path that the user gave names nothing, or something else than a directory. Not if it cannot be examined. */
bool nq_is_no_directory(const char *path);

/* Like mkdir -p. */
nq_status nq_make_directories(const char *path, nq_error *err);

/* Calls back with each name in a directory, in sorted order, until a call fails. A missing directory has none. */
nq_status nq_each_entry(const char *path, nq_status (*visit)(const char *name, void *context, nq_error *err),
                        void *context, nq_error *err);

/* False, with errno set, unless everything was written. */
bool nq_write_all(int fd, const void *data, size_t bytes);

/* Creates the file if need be. With `sync`, all of the file is on disk when this returns. */
nq_status nq_append(const char *path, const void *data, size_t bytes, bool sync, nq_error *err);

#define NQ_TEMPORARY_PREFIX ".new-"

/* Makes a file appear whole or not at all, even if the machine fails. Without `replace`, a file that is already there
 * stays, and that is no failure. It is written beside its place first, under a temporary name. */
nq_status nq_publish(const char *path, const void *data, size_t bytes, bool replace, nq_error *err);

typedef enum { NQ_LOCK_TAKEN, NQ_LOCK_BUSY, NQ_LOCK_UNSUPPORTED } nq_lock_result;

/* Takes an fcntl lock on a whole file, waiting that long for another process to let go. */
nq_lock_result nq_await_lock(int fd, bool shared, double patience_s);

/* A missing file is no failure. */
nq_status nq_remove(const char *path, nq_error *err);

/* The room on the file system that holds a directory, or will once it is made. Negative if unknown. */
double nq_free_bytes(const char *directory);
