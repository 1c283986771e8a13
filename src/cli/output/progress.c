#include "cli/output/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/output/events.h"
#include "cli/output/say.h"

static const double FIRST_BAR_S = 0.5, BAR_EVERY_S = 0.25, FIRST_LINE_S = 2, LONG_JOB_S = 60;
enum { BAR_WIDTH = 20 };

typedef struct {
    bool quiet, terminal;
    bool warn_unkept; /* still to say that nothing is saved, should a round prove long */
    bool warn_of_crowding;
    double next_s; /* into the round, when progress is next due */
} display;

static void hear(void *context, bool warning, const char *sentence)
{
    const display *d = context;
    if (warning || !d->quiet)
        nq_say("%s%s", warning ? "warning: " : "", sentence);
}

static void await_round(display *d)
{
    nq_say_status("");
    d->next_s = d->terminal ? FIRST_BAR_S : FIRST_LINE_S;
}

/* Whether progress is to be shown now. A log gets lines at growing intervals: a week's job writes about a thousand. */
static bool is_due(display *d, double elapsed_s)
{
    if (d->quiet || elapsed_s < d->next_s)
        return false;
    d->next_s = elapsed_s + (d->terminal ? BAR_EVERY_S : fmin(fmax(elapsed_s / 4, 10), 600));
    return true;
}

void nq_progress_show_sampling(void *context, int n, const nq_forecast *so_far, double elapsed_s)
{
    display *d = context;
    if (!so_far)
        await_round(d);
    if (!so_far || !is_due(d, elapsed_s))
        return;
    char figures[96] = "", line[192];
    if (so_far->samples >= NQ_LEAST_SAMPLES)
        snprintf(figures, sizeof figures, ", %s +- %.0f%% so far", nq_duration_text(so_far->cpu_s).text,
                 nq_forecast_margin_percent(so_far));
    snprintf(line, sizeof line, "N=%d: %" PRIu64 " sample%s in %.0f s%s", n, so_far->samples,
             nq_plural(so_far->samples), elapsed_s, figures);
    if (d->terminal)
        nq_say_status(line);
    else
        nq_say("%s", line);
}

static void show(void *context, const nq_progress *p)
{
    nq_events_update();
    display *d = context;
    if (!p)
        await_round(d);
    if (!p || !is_due(d, p->elapsed_s))
        return;
    double elapsed_s = p->elapsed_s;
    double rate = (double)(p->todo - p->left) / elapsed_s, percent = p->percent;
    double best_share = p->share_done > 0 ? p->share_done : 1 / (double)p->todo; /* a first unit may be about to end */
    if (d->warn_unkept && elapsed_s >= FIRST_LINE_S && elapsed_s / best_share > LONG_JOB_S) {
        nq_say("this is a long run, and without -o DIR it cannot be resumed if it stops");
        d->warn_unkept = false;
    }
    char figures[128], line[512];
    snprintf(figures, sizeof figures, "%.1f%%, %s units/s, %s left", percent, nq_quantity_text(rate).text,
             p->share_done > 0 ? nq_duration_text(elapsed_s / p->share_done - elapsed_s).text : "unknown time");
    if (!d->terminal) {
        nq_say("%s: %s", p->label.text, figures);
        return;
    }
    int filled = (int)(percent / 100 * BAR_WIDTH);
    snprintf(line, sizeof line, "%s [%.*s%*s] %s", p->label.text, filled, "####################", BAR_WIDTH - filled,
             "", figures);
    nq_say_status(line);
}

void nq_progress_attach(nq_job *job, const nq_options *options)
{
    static display d;
    d = (display){.quiet = options->quiet,
                  .terminal = nq_launch_has_terminal(options->launch),
                  .warn_unkept = options->command == NQ_COUNT ? !options->directory : !options->audit};
    /* Without a launcher, more threads than CPUs are the user's own choice, which --quiet need not hear about. */
    d.warn_of_crowding = !options->quiet || options->launch.by_mpi || options->launch.by_srun;
    await_round(&d);
    job->warn_of_crowding = &d.warn_of_crowding;
    job->listener = (nq_listener){hear, &d};
    job->show_progress = show;
}
