#include "cli/output/events.h"

#include <string.h>
#include <unistd.h>

#include "os/files.h"

static const nq_stop *watched;

/* Not through stdio, whose lock may be held by a thread that is stuck. */
static void print_once(atomic_flag *printed, const char *line)
{
    if (!atomic_flag_test_and_set(printed))
        nq_write_all(STDOUT_FILENO, line, strlen(line));
}

void nq_events_enable(const nq_stop *stop)
{
    watched = stop;
}

void nq_events_update(void)
{
    static atomic_flag printed = ATOMIC_FLAG_INIT;
    if (watched && watched->has_saved)
        print_once(&printed, "event: saved\n");
}

void nq_events_end(nq_status status)
{
    static atomic_flag printed = ATOMIC_FLAG_INIT;
    nq_events_update();
    if (watched && status == NQ_OK)
        print_once(&printed, "event: finished\n");
    if (watched && status == NQ_STOPPED && watched->planned)
        print_once(&printed, "event: stopped\n");
}
