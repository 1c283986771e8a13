#include "cli/output/summary.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/output/resume_command.h"
#include "cli/output/say.h"

static const char *kind_of_sum(const nq_totals *totals)
{
    const nq_number_list *parts = &totals->manifest.parts.chosen, *sections = &totals->manifest.sections;
    if (totals->lacks_count)
        return "is not known for this part alone";
    if (sections->count && parts->count)
        return "is only what this part has of the section, which is spread over all the parts";
    if (sections->count)
        return nq_number_list_only(sections) ? "is one section's subtotal" : "is the sum of those sections' subtotals";
    if (parts->count)
        return nq_number_list_only(parts) ? "is one part's subtotal" : "is the sum of those parts' subtotals";
    return "has no published value to compare with";
}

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
        return nq_totals_is_whole(totals) ? "has no published value to compare with" : kind_of_sum(totals);
    }
}

const char *nq_rejection_text(const nq_totals *totals)
{
    if (nq_totals_verdict(totals) != NQ_DIFFERS_FROM_OEIS)
        return "withheld, as it fails a check";
    return totals->manifest.problem.least_only ? "withheld, as it does not match OEIS A002562"
                                               : "withheld, as it does not match OEIS A000170";
}

/* With less counting than this, a job's time goes mostly into starting, and its utilisation says nothing. */
static const double SHORT_COUNT_CPU_S = 0.5;

/* "2 ranks of 1 thread, static schedule, 4.20 s, utilisation 97%" */
static nq_phrase use_text(const nq_options *options, nq_usage usage)
{
    double percent = 100 * usage.used_s / usage.seconds;
    nq_short_text utilisation = {""};
    if (usage.cpu_s >= SHORT_COUNT_CPU_S)
        snprintf(utilisation.text, sizeof utilisation.text, ", utilisation %s%.0f%%", percent < 1 ? "below " : "",
                 NQ_MAX(percent, 1));
    nq_phrase out;
    snprintf(out.text, sizeof out.text, "%d rank%s of %d thread%s, %s%s%s", usage.ranks, nq_plural(usage.ranks),
             usage.threads, nq_plural(usage.threads), options->scheduling.is_static ? "static schedule, " : "",
             nq_duration_text(usage.seconds).text, utilisation.text);
    return out;
}

static nq_usage add_usage(nq_usage usage, const nq_counted *counted)
{
    const nq_totals *totals = &counted->totals;
    usage.ranks = totals->ranks;
    usage.threads = totals->threads;
    usage.seconds += totals->seconds;
    usage.used_s += totals->seconds * nq_effort_utilisation(&counted->effort, totals->seconds);
    usage.cpu_s += counted->effort.cpu_s;
    return usage;
}

static void say_slow_hosts(const nq_effort *effort)
{
    enum { MOST_LINES = 8 };
    size_t found = 0;
    for (size_t host = 0; host < effort->host_count; host++) {
        nq_phrase complaint = nq_effort_complaint(effort, host);
        if (complaint.text[0] && found++ < MOST_LINES)
            nq_say("%s", complaint.text);
    }
    if (found > MOST_LINES)
        nq_say("and so on for %zu hosts in all; --json names them", found);
}

nq_status nq_print_count(const nq_counted *counted, nq_error *err)
{
    if (counted->status != NQ_OK || counted->totals.lacks_count)
        return NQ_OK;
    if (counted->in_range)
        printf("%d ", counted->totals.manifest.problem.board.n);
    puts(nq_decimal(counted->result).text);
    return nq_flush_results(err);
}

/* For a command that had nothing to count. */
static nq_phrase earlier_text(const nq_totals *totals)
{
    nq_phrase out;
    snprintf(out.text, sizeof out.text, "this only read what was counted%s%s", totals->latest_s > 0 ? " up to " : "",
             nq_date_text(totals->latest_s).text);
    return out;
}

void nq_say_summary(const nq_options *options, const nq_counted *counted)
{
    const nq_totals *totals = &counted->totals;
    nq_phrase label = nq_manifest_label(&totals->manifest);
    const char *method = nq_method_name(totals->manifest.problem.method),
               *verdict = nq_verdict_text(totals, counted->unique);
    nq_short_text own = {""}; /* the kernels are those of all jobs, and what follows them is of this one */
    if (totals->units_added < totals->units_done)
        snprintf(own.text, sizeof own.text,
                 totals->was_helped ? "shared with other jobs, %.1f%% by " : "the last %.1f%% by ",
                 nq_percent(totals->units_added, totals->units_done));
    if (totals->ranks)
        nq_say("%s: method %s, kernel %s, %s%s; the count %s", label.text, method, nq_totals_kernels(totals).text,
               own.text, use_text(options, add_usage((nq_usage){0}, counted)).text, verdict);
    else
        nq_say("%s: finished earlier, by method %s, kernel %s, in %s of CPU time; %s; the count %s", label.text, method,
               nq_totals_kernels(totals).text, nq_duration_text(totals->cpu_s).text, earlier_text(totals).text,
               verdict);
    say_slow_hosts(&counted->effort);
}

void nq_range_summary_add(nq_range_summary *s, const nq_options *options, const nq_counted *counted)
{
    const nq_totals *totals = &counted->totals;
    nq_verdict verdict = nq_totals_verdict(totals);
    const char *verdict_text = nq_verdict_text(totals, counted->unique);
    if (verdict == NQ_MATCHES_OEIS) {
        s->last_n = totals->manifest.problem.board.n;
        s->first_n = s->match ? s->first_n : s->last_n;
        s->match = verdict_text;
    }
    if (totals->ranks)
        s->usage = add_usage(s->usage, counted);
    nq_phrase how;
    if (totals->ranks)
        snprintf(how.text, sizeof how.text, "method %s, %s", nq_method_name(totals->manifest.problem.method),
                 nq_duration_text(totals->seconds).text);
    else
        snprintf(how.text, sizeof how.text, "finished earlier; %.200s", earlier_text(totals).text);
    if (!nq_launch_has_terminal(options->launch) || verdict == NQ_AGREES_WITH_CLAIM || verdict == NQ_DIFFERS_FROM_CLAIM)
        nq_say("%s: %s; the count %s", nq_manifest_label(&totals->manifest).text, how.text, verdict_text);
    say_slow_hosts(&counted->effort);
}

void nq_say_range_summary(const nq_range_summary *s, const nq_options *options)
{
    if (s->usage.ranks)
        nq_say("%s", use_text(options, s->usage).text);
    if (s->match)
        nq_say("for N=%d..%d, every count %s", s->first_n, s->last_n, s->match);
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
               nq_totals_percent(totals), unkept);
    if (kept && !options->events) /* a script knows better how it is to be started again */
        nq_say_resume_command(options);
    const char *mark = getenv("NQ_STOP_MARK");
    if (mark && stop->planned)
        nq_append(mark, NULL, 0, false, NULL);
}
