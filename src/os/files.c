#include "os/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/numbers.h"

enum { BUFFER_BYTES = 1 << 16 };

nq_path nq_path_of(const char *format, ...)
{
    nq_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

/* For a path that a call has just failed on. It succeeds if the file is simply absent. A link that leads nowhere, in
 * its place or above it, gives ENOENT too; but what it leads to may only be on a disk that is not mounted. */
static nq_status expect_absent(const char *path, nq_error *err)
{
    nq_path above = nq_path_of("%s", path), target = {""};
    struct stat about = {0};
    while (errno == ENOENT && lstat(above.text, &about) && errno == ENOENT) { /* up to the first name that is there */
        char *slash = strrchr(above.text, '/');
        if (!slash)
            return NQ_OK;
        *slash = '\0';
    }
    if (errno == ENOENT && (!S_ISLNK(about.st_mode) || !stat(above.text, &about)))
        return NQ_OK;
    if (errno == ENOENT && readlink(above.text, target.text, sizeof target.text - 1) > 0)
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot read %s: it is a link to %s, which is not there", above.text,
                       target.text);
    return nq_fail_errno(err, "cannot read %s", path);
}

nq_status nq_examine(const char *path, nq_file_facts *facts, nq_error *err)
{
    struct stat about;
    *facts = (nq_file_facts){0};
    if (stat(path, &about))
        return expect_absent(path, err);
    *facts = (nq_file_facts){true, S_ISREG(about.st_mode), S_ISREG(about.st_mode) ? (uint64_t)about.st_size : 0};
    return NQ_OK;
}

nq_status nq_exists(const char *path, bool *exists, nq_error *err)
{
    nq_file_facts facts;
    nq_status status = nq_examine(path, &facts, err);
    *exists = facts.exists;
    return status;
}

bool nq_is_same_file(const char *a, const char *b)
{
    struct stat x, y;
    return !stat(a, &x) && !stat(b, &y) && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

bool nq_is_no_directory(const char *path)
{
    struct stat about;
    return stat(path, &about) ? errno == ENOTDIR || expect_absent(path, NULL) == NQ_OK : !S_ISDIR(about.st_mode);
}

bool nq_is_read_only(const char *path)
{
    return access(path, W_OK) && (errno == EROFS || errno == EACCES || errno == EPERM);
}

nq_status nq_make_directories(const char *path, nq_error *err)
{
    for (int length = 1; path[length - 1]; length++) {
        if (path[length] && path[length] != '/')
            continue;
        nq_path above = nq_path_of("%.*s", length, path);
        if (access(above.text, F_OK) && mkdir(above.text, 0777) && errno != EEXIST)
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
        return expect_absent(path, err);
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

nq_status nq_each_line(const char *path, uint64_t offset, nq_line_visitor visit, void *context, nq_error *err)
{
    FILE *stream = fopen(path, "re");
    if (!stream)
        return nq_fail_errno(err, "cannot read %s", path);
    char buffer[BUFFER_BYTES];
    setvbuf(stream, buffer, _IOFBF, sizeof buffer);
    nq_status status =
        offset && fseeko(stream, (off_t)offset, SEEK_SET) ? nq_fail_errno(err, "cannot read %s", path) : NQ_OK;
    char *line = NULL;
    size_t room = 0;
    while (status == NQ_OK && !feof(stream)) {
        ssize_t length = getline(&line, &room, stream);
        if (ferror(stream) || (length < 0 && !feof(stream))) /* a read that fails can still yield half a line */
            status = nq_fail_errno(err, "cannot read %s", path);
        else if (length > 0)
            status = visit(line, length, context, err);
    }
    free(line);
    fclose(stream);
    return status;
}

nq_status nq_read_file(const char *path, char **data, size_t *bytes, nq_error *err)
{
    *data = NULL;
    FILE *stream = fopen(path, "re");
    if (!stream)
        return expect_absent(path, err);
    struct stat about;
    if (!fstat(fileno(stream), &about) && (*data = malloc(about.st_size + 1)))
        *bytes = fread(*data, 1, about.st_size, stream);
    nq_status status = *data && !ferror(stream) ? NQ_OK : nq_fail_errno(err, "cannot read %s", path);
    fclose(stream);
    if (status != NQ_OK) {
        free(*data);
        *data = NULL;
    }
    return status;
}

void nq_read_first_line(const char *path, char *line, size_t room)
{
    FILE *stream = fopen(path, "re");
    if (!stream || !fgets(line, (int)room, stream))
        line[0] = '\0';
    line[strcspn(line, "\n")] = '\0';
    if (stream)
        fclose(stream);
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

/* File systems that cannot sync a directory refuse in many ways, so only the errors of a failing disk count. */
nq_status nq_sync_directory(const char *path, nq_error *err)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool failed = (fd < 0 || fsync(fd)) && (errno == EIO || errno == ESTALE || errno == ENOSPC || errno == EDQUOT);
    nq_status status = failed ? nq_fail_errno(err, "cannot write %s", path) : NQ_OK;
    if (fd >= 0)
        close(fd);
    return status;
}

/* Of several jobs that link at once, one wins. Where there are no links, renaming has to do. */
static nq_status put_in_place(const char *temporary, const char *path, bool replace, nq_error *err)
{
    if (!replace) {
        if (!link(temporary, path))
            return NQ_OK;
        nq_file_facts there;
        NQ_TRY(nq_examine(path, &there, err));
        if (there.exists)
            return NQ_OK;
    }
    return rename(temporary, path) ? nq_fail_errno(err, "cannot create %s", path) : NQ_OK;
}

static nq_path directory_of(const char *path)
{
    return nq_path_of("%.*s", (int)(strrchr(path, '/') - path), path);
}

static nq_path temporary_for(const char *path)
{
    static atomic_uint made;
    return nq_path_of("%s/" NQ_TEMPORARY_PREFIX "%d-%.6f-%u", directory_of(path).text, (int)getpid(), nq_unix_time_s(),
                      made++);
}

/* `status` is that of writing the temporary file. */
static nq_status finish_publishing(nq_status status, const char *temporary, const char *path, bool replace,
                                   nq_error *err)
{
    if (status == NQ_OK)
        status = put_in_place(temporary, path, replace, err);
    unlink(temporary);
    return status == NQ_OK ? nq_sync_directory(directory_of(path).text, err) : status;
}

nq_status nq_publish(const char *path, const void *data, size_t bytes, bool replace, nq_error *err)
{
    nq_path temporary = temporary_for(path);
    nq_status status = write_file(temporary.text, path, O_EXCL, data, bytes, true, err);
    return finish_publishing(status, temporary.text, path, replace, err);
}

static nq_status copy_bytes(int from, const char *original, int to, const char *path, uint64_t bytes, nq_error *err)
{
    char buffer[BUFFER_BYTES];
    for (ssize_t got; bytes; bytes -= got) {
        if ((got = read(from, buffer, NQ_MIN(bytes, sizeof buffer))) <= 0)
            return got ? nq_fail_errno(err, "cannot read %s", original)
                       : nq_fail(err, NQ_ERR_SYSTEM, "%s became shorter while it was copied", original);
        if (!nq_write_all(to, buffer, got))
            return nq_fail_errno(err, "cannot write %s", path);
    }
    return fdatasync(to) ? nq_fail_errno(err, "cannot write %s", path) : NQ_OK;
}

nq_status nq_publish_copy(const char *path, const char *original, uint64_t bytes, nq_error *err)
{
    int from = open(original, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return nq_fail_errno(err, "cannot read %s", original);
    nq_path temporary = temporary_for(path);
    int to = open(temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    nq_status status =
        to < 0 ? nq_fail_errno(err, "cannot create %s", path) : copy_bytes(from, original, to, path, bytes, err);
    if (to >= 0 && close(to) && status == NQ_OK)
        status = nq_fail_errno(err, "cannot write %s", path);
    close(from);
    return finish_publishing(status, temporary.text, path, true, err);
}

nq_status nq_rename(const char *path, const char *new_path, nq_error *err)
{
    return rename(path, new_path) && errno != ENOENT ? nq_fail_errno(err, "cannot rename %s", path) : NQ_OK;
}

nq_status nq_shorten(const char *path, uint64_t bytes, nq_error *err)
{
    return truncate(path, (off_t)bytes) ? nq_fail_errno(err, "cannot shorten %s", path) : NQ_OK;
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
