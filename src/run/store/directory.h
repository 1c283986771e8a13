/* A run directory: what it holds, and who may write to it. docs/run-directory.md specifies the layout.
 *
 * Locks: a job on a whole run holds the top's lock alone. A job on a part shares the top's and holds the part's
 * alone. They are fcntl locks, so they die with their process, and closing any descriptor of the file drops them:
 * a job must not ask nq_directory_is_live about its own directory. */
#pragma once

#include "run/store/manifest.h"
#include "run/store/paths.h"

typedef enum {
    NQ_HOLDS_NOTHING, /* or does not exist */
    NQ_HOLDS_RUN,
    NQ_HOLDS_RANGE /* a run directory for each of several N */
} nq_contents;

typedef struct {
    nq_contents contents;
    nq_manifest manifest; /* of a run, as a whole */
    uint64_t sizes;       /* of a range: a bit for each N */
} nq_survey;

/* Changes nothing. Fails with NQ_ERR_INPUT on unrelated files, a newer format, or parts that do not belong together. */
nq_status nq_directory_survey(const char *directory, nq_survey *survey, nq_error *err);

typedef struct {
    int fd;           /* -1 if nothing is held */
    bool unsupported; /* the file system has no locks */
} nq_lock;

/* Creates the folder if need be, takes its lock, and sees that its run.json is this manifest. A folder that another job
 * holds is refused with NQ_ERR_INPUT. */
nq_status nq_directory_claim(const char *folder, const nq_manifest *manifest, bool shared, nq_lock *lock,
                             nq_error *err);
void nq_directory_release(nq_lock *lock);

bool nq_directory_is_live(const char *directory);
