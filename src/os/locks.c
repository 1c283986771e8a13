#include "os/locks.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/clock.h"

/* How a file system says that it has no locks: NFS without its lock daemon, Lustre without the flock option, some
 * FUSE file systems, and POSIX. */
static bool means_no_locks(int error)
{
    return error == ENOLCK || error == ENOSYS || error == EOPNOTSUPP || error == EINVAL;
}

nq_status nq_lock_take(nq_lock_request request, nq_lock_state *state, nq_error *err)
{
    struct flock whole = {.l_type = request.shared ? F_RDLCK : F_WRLCK, .l_whence = SEEK_SET};
    for (double until_s = nq_now_s() + request.timeout_s; fcntl(request.fd, F_SETLK, &whole); nq_sleep(0.01)) {
        *state = means_no_locks(errno) ? NQ_LOCK_UNSUPPORTED : NQ_LOCK_BUSY;
        if (*state == NQ_LOCK_BUSY && errno != EAGAIN && errno != EACCES && errno != EINTR)
            return nq_fail_errno(err, "cannot lock %s", request.path);
        if (*state == NQ_LOCK_UNSUPPORTED || nq_now_s() >= until_s)
            return NQ_OK;
        if (nq_cancelled(request.cancel))
            return NQ_STOPPED;
    }
    *state = NQ_LOCK_TAKEN;
    return NQ_OK;
}
