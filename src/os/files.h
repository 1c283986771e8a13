/* File operations whose errors name the file.
 *
 * Only ENOENT means that a file is absent. Any other failure, such as EIO or ESTALE from a network file system, says
 * nothing about the file and is NQ_ERR_SYSTEM. So is a symbolic link that leads nowhere, and errno is then ENOENT. */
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

typedef struct {
    bool exists, regular;
    uint64_t size_bytes; /* 0 unless it is regular */
} nq_file_facts;

/* Follows symbolic links. */
nq_status nq_examine(const char *path, nq_file_facts *facts, nq_error *err);

/* The same, for that one fact. */
nq_status nq_exists(const char *path, bool *exists, nq_error *err);

/* Whether a path that the user gave names nothing, or something else than a directory. Not if it cannot be examined. */
bool nq_is_no_directory(const char *path);

/* False if either cannot be examined. */
bool nq_is_same_file(const char *a, const char *b);

/* Whether it is a directory that this process may not write to. */
bool nq_is_read_only(const char *path);

/* Like mkdir -p. */
nq_status nq_make_directories(const char *path, nq_error *err);

/* Calls back with each name in a directory, in sorted order, until a call fails. A missing directory has none. */
nq_status nq_each_entry(const char *path, nq_status (*visit)(const char *name, void *context, nq_error *err),
                        void *context, nq_error *err);

typedef nq_status (*nq_line_visitor)(const char *line, size_t length, void *context, nq_error *err);

/* Calls back with each line of a file from that byte on, newline and all, until a call fails. If the file cannot be
 * opened, errno says why. */
nq_status nq_each_line(const char *path, uint64_t offset, nq_line_visitor visit, void *context, nq_error *err);

/* Reads a whole file into memory that the caller frees. That is NULL if the file is absent. */
nq_status nq_read_file(const char *path, char **data, size_t *bytes, nq_error *err);

/* For the files of /proc and /sys: their first line, without its newline. It is empty if there is none to read. */
void nq_read_first_line(const char *path, char *line, size_t room);

/* False, with errno set, unless everything was written. */
bool nq_write_all(int fd, const void *data, size_t bytes);

/* Creates the file if need be. With `sync`, all of the file is on disk when this returns. */
nq_status nq_append(const char *path, const void *data, size_t bytes, bool sync, nq_error *err);

/* Puts the names in a directory on disk, where the file system can. */
nq_status nq_sync_directory(const char *path, nq_error *err);

#define NQ_TEMPORARY_PREFIX ".new-"

/* Makes a file appear whole or not at all, even if the machine fails. Without `replace`, a file that is already there
 * stays, and that is no failure. It is written beside its place first, under a temporary name. */
nq_status nq_publish(const char *path, const void *data, size_t bytes, bool replace, nq_error *err);

/* The same for the first so many bytes of another file. It replaces. */
nq_status nq_publish_copy(const char *path, const char *original, uint64_t bytes, nq_error *err);

/* A missing file is no failure. */
nq_status nq_rename(const char *path, const char *new_path, nq_error *err);

nq_status nq_shorten(const char *path, uint64_t bytes, nq_error *err);

/* A missing file is no failure. */
nq_status nq_remove(const char *path, nq_error *err);

/* The room on the file system that holds a directory, or will once it is made. Negative if unknown. */
double nq_free_bytes(const char *directory);
