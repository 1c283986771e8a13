#include "cli/output/summary.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/output/resume_command.h"
#include "cli/output/say.h"

const char *nq_verdict_text(const nq_totals *totals, bool unique)
{
    switch (nq_totals_verdict(totals)) {
    case NQ_MATCHES_OEIS:
        return unique ? "matches OEIS A002562" : "matches OEIS A000170";
    case NQ_DIFFERS_FROM_OEIS:
        return unique ? "does not match OEIS A002562" : "does not match OEIS A000170";
    case NQ_AGREES_WITH_CLAIM:
        return "is beyond the OEIS, and agrees with a published claim";
    case NQ_DIFFERS_FROM_CLAIM:
        return "is beyond the OEIS, and does not agree with a published claim";
    default:
        return totals->manifest.section      ? "is one section's subtotal"
               : totals->manifest.part.index ? "is one part's subtotal"
                                             : "has no published value to compare with";
    }
}

const char *nq_rejection_text(const nq_totals *totals)
{
    if (nq_totals_verdict(totals) != NQ_DIFFERS_FROM_OEIS)
        return "withheld, as it fails a check";
    return totals->manifest.problem.least_only ? "withheld, as it does not match OEIS A002562"
                                               : "withheld, as it does not match OEIS A000170";
}

void nq_say_summary(const nq_totals *totals, const nq_balance *balance, bool unique)
{
    nq_phrase label = nq_manifest_label(&totals->manifest);
    const char *method = nq_method_name(totals->manifest.problem.method);
    int threads = nq_totals_threads(totals);
    nq_short_text own = {""}; /* the kernels are those of all jobs, and what follows them is of this one */
    if (totals->units_added < totals->units_done)
        snprintf(own.text, sizeof own.text, "the last %.1f%% by ", nq_percent(totals->units_added, totals->units_done));
    if (totals->ranks)
        nq_say("%s: method %s, kernel %s, %s%d rank%s of %d thread%s, %s, load balance %.1f%%; the count %s",
               label.text, method, nq_totals_kernels(totals).text, own.text, totals->ranks, nq_plural(totals->ranks),
               threads, nq_plural(threads), nq_duration_text(totals->seconds).text,
               balance->longest_s > 0 ? 100 * balance->mean_s / balance->longest_s : 100,
               nq_verdict_text(totals, unique));
    else
        nq_say("%s: finished earlier, by method %s, kernel %s, in %s of CPU time; the count %s", label.text, method,
               nq_totals_kernels(totals).text, nq_duration_text(totals->cpu_s).text, nq_verdict_text(totals, unique));
}

void nq_say_stopped(const nq_options *options, const nq_stop *stop, const nq_totals *totals)
{
    const char *cause = nq_stop_cause(stop);
    bool kept = options->command == NQ_VERIFY ? options->audit : options->directory;
    const char *unkept = kept ? "" : "; without -o DIR nothing is kept, and it cannot be resumed";
    if (!totals)
        nq_say("stopped by %s%s", cause, unkept);
    else if (totals->unread)
        nq_say("%s: stopped by %s before the counting began%s", nq_manifest_label(&totals->manifest).text, cause,
               unkept);
    else
        nq_say("%s: stopped by %s at %.1f%%%s", nq_manifest_label(&totals->manifest).text, cause,
               nq_percent(totals->units_done, nq_totals_units(totals)), unkept);
    if (kept)
        nq_say_resume_command(options);
    const char *mark = getenv("NQ_STOP_MARK");
    if (mark && stop->planned)
        nq_append(mark, NULL, 0, false, NULL); /* without it, a batch script only launches once more */
}
