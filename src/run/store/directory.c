#include "run/store/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A job that has just been killed may take a moment to let go. */
static const double LOCK_PATIENCE_S = 0.5;

typedef struct {
    const char *directory;
    nq_survey *survey;
    char stranger[NAME_MAX + 1];
} surveyor;

/* Parts that were copied together need no run.json above them: the first then speaks for all. */
static nq_status survey_part(surveyor *s, nq_part part, nq_error *err)
{
    nq_path folder = nq_part_path(s->directory, part);
    if (!nq_exists(nq_manifest_path(folder.text).text))
        return NQ_OK; /* its job has only just begun */
    nq_manifest manifest;
    NQ_TRY(nq_manifest_read(folder.text, &manifest, err));
    if (manifest.part.index != part.index || manifest.part.count != part.count)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds part %" PRIu32 " of %" PRIu32 "; give it its own name back",
                       folder.text, manifest.part.index, manifest.part.count);
    manifest.part.index = 0;
    if (s->survey->contents == NQ_HOLDS_RUN)
        return nq_manifest_expect(folder.text, &manifest, &s->survey->manifest, err);
    s->survey->contents = NQ_HOLDS_RUN;
    s->survey->manifest = manifest;
    return NQ_OK;
}

static nq_status survey_entry(const char *name, void *context, nq_error *err)
{
    surveyor *s = context;
    nq_part part;
    if (nq_part_name_parse(name, &part))
        return survey_part(s, part, err);
    int n;
    if (nq_size_name_parse(name, &n))
        s->survey->sizes |= UINT64_C(1) << n;
    else if (!nq_is_early_name(name))
        strncpy(s->stranger, name, NAME_MAX);
    return NQ_OK;
}

static nq_status survey_top(const char *directory, nq_survey *survey, nq_error *err)
{
    if (!nq_exists(nq_manifest_path(directory).text))
        return NQ_OK;
    NQ_TRY(nq_manifest_read(directory, &survey->manifest, err));
    if (survey->manifest.part.index)
        return nq_fail(err, NQ_ERR_INPUT, "%s is one part of a run; give the directory that holds it", directory);
    survey->contents = NQ_HOLDS_RUN;
    return NQ_OK;
}

nq_status nq_directory_survey(const char *directory, nq_survey *survey, nq_error *err)
{
    if (strlen(directory) > NQ_MAX_DIRECTORY_CHARS)
        return nq_fail(err, NQ_ERR_INPUT, "the directory's name is longer than %d bytes", NQ_MAX_DIRECTORY_CHARS);
    *survey = (nq_survey){0};
    surveyor s = {.directory = directory, .survey = survey};
    NQ_TRY(survey_top(directory, survey, err));
    NQ_TRY(nq_each_entry(directory, survey_entry, &s, err));
    if (survey->contents == NQ_HOLDS_NOTHING)
        NQ_TRY(survey_top(directory, survey, err)); /* another job may have begun meanwhile */
    if (survey->contents == NQ_HOLDS_NOTHING && survey->sizes)
        survey->contents = NQ_HOLDS_RANGE;
    if (survey->contents == NQ_HOLDS_NOTHING && s.stranger[0])
        return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json, and holds '%s'", directory,
                       s.stranger);
    return NQ_OK;
}

static nq_status take_lock(const char *folder, bool shared, nq_lock *lock, nq_error *err)
{
    nq_path path = nq_lock_path(folder);
    lock->fd = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock->fd < 0)
        return nq_fail_errno(err, "cannot create %s", path.text);
    nq_lock_result result = nq_await_lock(lock->fd, shared, LOCK_PATIENCE_S);
    lock->unsupported = result == NQ_LOCK_UNSUPPORTED;
    return result == NQ_LOCK_BUSY ? nq_fail(err, NQ_ERR_INPUT, "%s is in use by another job", folder) : NQ_OK;
}

static nq_status settle_manifest(const char *folder, const nq_manifest *manifest, nq_error *err)
{
    if (!nq_exists(nq_manifest_path(folder).text))
        NQ_TRY(nq_manifest_write(folder, manifest, err));
    nq_manifest stored; /* another job may have come first */
    NQ_TRY(nq_manifest_read(folder, &stored, err));
    return nq_manifest_expect(folder, &stored, manifest, err);
}

nq_status nq_directory_claim(const char *folder, const nq_manifest *manifest, bool shared, nq_lock *lock, nq_error *err)
{
    *lock = (nq_lock){.fd = -1};
    NQ_TRY(nq_make_directories(folder, err));
    nq_status status = take_lock(folder, shared, lock, err);
    if (status == NQ_OK)
        status = settle_manifest(folder, manifest, err);
    if (status != NQ_OK)
        nq_directory_release(lock);
    return status;
}

void nq_directory_release(nq_lock *lock)
{
    if (lock->fd >= 0)
        close(lock->fd);
    lock->fd = -1;
}

bool nq_directory_is_live(const char *directory)
{
    int fd = open(nq_lock_path(directory).text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    bool live = !fcntl(fd, F_GETLK, &whole) && whole.l_type != F_UNLCK;
    close(fd);
    return live;
}
