#include "cli/output/progress.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/output/say.h"
#include "os/clock.h"

static const double FIRST_BAR_S = 0.5, BAR_EVERY_S = 0.25, FIRST_LINE_S = 2, LONG_JOB_S = 60;
enum { BAR_WIDTH = 20 };

nq_progress nq_progress_begin(const nq_options *options, const char *label, uint64_t units, uint64_t todo)
{
    nq_progress progress = {.units = units,
                            .todo = todo,
                            .quiet = options->quiet,
                            .terminal = nq_launch_has_terminal(options->launch),
                            .warn_unkept = options->command == NQ_COUNT && !options->directory,
                            .began_s = nq_now_s()};
    progress.next_s = progress.terminal ? FIRST_BAR_S : FIRST_LINE_S;
    nq_copy_name(progress.label, sizeof progress.label, label);
    return progress;
}

void nq_progress_show(nq_progress *p, uint64_t units_left)
{
    double elapsed_s = nq_now_s() - p->began_s;
    if (p->quiet || elapsed_s < p->next_s)
        return;
    /* A log gets lines at growing intervals: a week's job writes about a thousand. */
    p->next_s = elapsed_s + (p->terminal ? BAR_EVERY_S : fmin(fmax(elapsed_s / 4, 10), 600));
    double rate = (double)(p->todo - units_left) / elapsed_s, percent = nq_percent(p->units - units_left, p->units);
    if (p->warn_unkept && elapsed_s >= FIRST_LINE_S && rate * LONG_JOB_S < (double)p->todo) {
        nq_say("this is a long run, and without -o DIR it cannot be resumed if it stops");
        p->warn_unkept = false;
    }
    char figures[128], line[256];
    snprintf(figures, sizeof figures, "%.1f%%, %s units/s, %s left", percent, nq_quantity_text(rate).text,
             rate > 0 ? nq_duration_text((double)units_left / rate).text : "unknown time");
    if (!p->terminal) {
        nq_say("%s: %s", p->label, figures);
        return;
    }
    int filled = (int)(percent / 100 * BAR_WIDTH);
    snprintf(line, sizeof line, "%s [%.*s%*s] %s", p->label, filled, "####################", BAR_WIDTH - filled, "",
             figures);
    nq_say_status(line);
}

void nq_progress_end(void)
{
    nq_say_status("");
}
