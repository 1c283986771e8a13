#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "os/clock.h"

nq_path nq_path_of(const char *format, ...)
{
    nq_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

bool nq_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool nq_is_no_directory(const char *path)
{
    struct stat about;
    return stat(path, &about) ? errno == ENOENT || errno == ENOTDIR : !S_ISDIR(about.st_mode);
}

nq_status nq_make_directories(const char *path, nq_error *err)
{
    for (int length = 1; path[length - 1]; length++) {
        if (path[length] && path[length] != '/')
            continue;
        nq_path above = nq_path_of("%.*s", length, path);
        if (!nq_exists(above.text) && mkdir(above.text, 0777) && errno != EEXIST)
            return nq_fail_errno(err, "cannot create directory %s", path);
    }
    return NQ_OK;
}

nq_status nq_each_entry(const char *path, nq_status (*visit)(const char *name, void *context, nq_error *err),
                        void *context, nq_error *err)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0)
        return errno == ENOENT ? NQ_OK : nq_fail_errno(err, "cannot open directory %s", path);
    nq_status status = NQ_OK;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (status == NQ_OK && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            status = visit(name, context, err);
        free(entries[i]);
    }
    free(entries);
    return status;
}

bool nq_write_all(int fd, const void *data, size_t bytes)
{
    for (const char *next = data; bytes;) {
        ssize_t written = write(fd, next, bytes);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            next += written;
            bytes -= written;
        }
    }
    return true;
}

static nq_status write_file(const char *path, const char *shown, int flags, const void *data, size_t bytes, bool sync,
                            nq_error *err)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
    if (fd < 0)
        return nq_fail_errno(err, "cannot create %s", shown);
    nq_status status = NQ_OK;
    if (!nq_write_all(fd, data, bytes) || (sync && fdatasync(fd)))
        status = nq_fail_errno(err, "cannot write %s", shown);
    if (close(fd) && status == NQ_OK)
        status = nq_fail_errno(err, "cannot write %s", shown);
    return status;
}

nq_status nq_append(const char *path, const void *data, size_t bytes, bool sync, nq_error *err)
{
    return write_file(path, path, O_APPEND, data, bytes, sync, err);
}

/* Makes new names durable. Some file systems refuse, and nothing better can be done there. */
static void sync_directory(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

nq_status nq_publish(const char *path, const void *data, size_t bytes, bool replace, nq_error *err)
{
    nq_path directory = nq_path_of("%.*s", (int)(strrchr(path, '/') - path), path);
    nq_path temporary =
        nq_path_of("%s/" NQ_TEMPORARY_PREFIX "%d-%.6f", directory.text, (int)getpid(), nq_unix_time_s());
    nq_status status = write_file(temporary.text, path, O_EXCL, data, bytes, true, err);
    /* Of several jobs that link at once, one wins. Where there are no links, renaming has to do. */
    bool placed = status != NQ_OK || (!replace && (!link(temporary.text, path) || nq_exists(path)));
    if (!placed && rename(temporary.text, path))
        status = nq_fail_errno(err, "cannot create %s", path);
    unlink(temporary.text);
    sync_directory(directory.text);
    return status;
}

nq_lock_result nq_await_lock(int fd, bool shared, double patience_s)
{
    struct flock whole = {.l_type = shared ? F_RDLCK : F_WRLCK, .l_whence = SEEK_SET};
    for (double until = nq_now_s() + patience_s; fcntl(fd, F_SETLK, &whole); nq_sleep(0.01)) {
        if (errno != EAGAIN && errno != EACCES && errno != EINTR)
            return NQ_LOCK_UNSUPPORTED;
        if (nq_now_s() > until)
            return NQ_LOCK_BUSY;
    }
    return NQ_LOCK_TAKEN;
}

nq_status nq_remove(const char *path, nq_error *err)
{
    return unlink(path) && errno != ENOENT ? nq_fail_errno(err, "cannot remove %s", path) : NQ_OK;
}

double nq_free_bytes(const char *directory)
{
    nq_path path = nq_path_of("%s%s", directory[0] == '/' ? "/" : "./", directory);
    struct statvfs disk;
    for (char *slash; statvfs(path.text, &disk); *slash = '\0')
        if (!(slash = strrchr(path.text, '/')))
            return -1;
    return (double)disk.f_bavail * (double)disk.f_frsize;
}
