#include "run/store/pulse.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/monitor.h"
#include "run/store/paths.h"

static const double BEAT_EVERY_S = 0.5;

/* Its thread frees it, so that stopping never waits for a beat that is stuck on a disk. */
struct nq_pulse {
    nq_path path;
    bool was_there, stopped;
    nq_monitor monitor;
};

static void touch(const nq_pulse *pulse)
{
    utimensat(AT_FDCWD, pulse->path.text, NULL, 0);
}

static bool is_due(nq_pulse *pulse)
{
    pthread_mutex_lock(&pulse->monitor.mutex);
    if (!pulse->stopped)
        nq_monitor_wait(&pulse->monitor, BEAT_EVERY_S);
    bool due = !pulse->stopped;
    pthread_mutex_unlock(&pulse->monitor.mutex);
    return due;
}

static void discard(nq_pulse *pulse)
{
    nq_monitor_destroy(&pulse->monitor);
    free(pulse);
}

static void *beat(void *pulse)
{
    while (is_due(pulse))
        touch(pulse);
    discard(pulse);
    return NULL;
}

nq_pulse *nq_pulse_start(const char *folder)
{
    nq_pulse *pulse = malloc(sizeof *pulse);
    if (!pulse)
        return NULL;
    *pulse = (nq_pulse){.path = nq_pulse_path(folder), .was_there = nq_pulse_time_s(folder) > 0};
    nq_monitor_init(&pulse->monitor);
    pthread_t thread;
    if (pthread_create(&thread, NULL, beat, pulse)) {
        discard(pulse);
        return NULL;
    }
    pthread_detach(thread);
    if (pulse->was_there)
        touch(pulse);
    else
        nq_append(pulse->path.text, NULL, 0, false, NULL);
    return pulse;
}

void nq_pulse_stop(nq_pulse *pulse, bool as_found)
{
    if (!pulse)
        return;
    if (!as_found || !pulse->was_there)
        nq_remove(pulse->path.text, NULL);
    pthread_mutex_lock(&pulse->monitor.mutex);
    pulse->stopped = true;
    pthread_cond_signal(&pulse->monitor.changed);
    pthread_mutex_unlock(&pulse->monitor.mutex);
}

/* NFS answers stat from a cache that may be a minute old. Opening a file makes it ask the server. */
double nq_pulse_time_s(const char *folder)
{
    int fd = open(nq_pulse_path(folder).text, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    struct stat about;
    double time_s = fstat(fd, &about) ? 0 : (double)about.st_mtim.tv_sec + (double)about.st_mtim.tv_nsec / 1e9;
    close(fd);
    return time_s;
}
