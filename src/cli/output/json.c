#include "cli/output/json.h"

#include <stdio.h>
#include <string.h>

#include "cli/output/report_checks.h"
#include "cli/output/say.h"
#include "os/build.h"
#include "store/manifest_json.h"
#include "store/result_json.h"
#include "verify/recount_json.h"

/* Takes the reference; NULL means out of memory. */
static nq_status print(json_t *value, nq_error *err)
{
    if (!value)
        return nq_fail_memory(err);
    json_dumpf(value, stdout, NQ_JSON_FLAGS);
    json_decref(value);
    putchar('\n');
    return nq_flush_results(err);
}

/* The value of the first field of a list. *rest becomes the list without it, or NULL at the end. */
static const json_t *take_field(const json_t *object, const char **rest)
{
    const char *name = *rest;
    size_t length = strcspn(name, ",");
    *rest = name[length] ? name + length + 1 : NULL;
    return json_object_get(object, nq_path_of("%.*s", (int)length, name).text);
}

static nq_status check_fields(const json_t *object, const char *fields, nq_error *err)
{
    if (!object)
        return nq_fail_memory(err);
    for (const char *rest = fields; rest;) {
        const char *name = rest;
        if (!take_field(object, &rest))
            return nq_fail(err, NQ_ERR_INPUT, "--fields takes names that --json prints, not '%.*s'",
                           (int)strcspn(name, ","), name);
    }
    return NQ_OK;
}

/* The same as print, but with a list of fields it prints only their values, with tabs between and no quotes. */
static nq_status print_fields(json_t *object, const char *fields, nq_error *err)
{
    if (!fields)
        return print(object, err);
    nq_status status = check_fields(object, fields, err);
    for (const char *rest = fields; status == NQ_OK && rest;) {
        const json_t *value = take_field(object, &rest);
        if (json_is_string(value))
            fputs(json_string_value(value), stdout);
        else
            json_dumpf(value, stdout, NQ_JSON_FLAGS | JSON_ENCODE_ANY);
        putchar(rest ? '\t' : '\n');
    }
    json_decref(object);
    return status == NQ_OK ? nq_flush_results(err) : status;
}

/* With --unique, the classes that were worked out from all solutions take the place of the count. */
static json_t *count_json(const nq_counted *counted)
{
    nq_answer all = nq_totals_answer(&counted->totals);
    if (!counted->unique || all.unique)
        return nq_result_json(&counted->totals, all, true);
    bool known = counted->status == NQ_OK;
    nq_answer classes = {.count = counted->result, .has_count = known, .complete = known, .unique = true};
    json_t *o = nq_result_json(&counted->totals, classes, true);
    nq_json_set(&o, "all_solutions", nq_json_count(all.count, all.has_count));
    nq_json_set(&o, "half_turn", nq_json_count(counted->rotations.half_turn, known));
    nq_json_set(&o, "quarter_turn", nq_json_count(counted->rotations.quarter_turn, known));
    return o;
}

nq_status nq_print_count_json(const nq_counted *counted, const char *fields, nq_error *err)
{
    return print_fields(count_json(counted), fields, err);
}

nq_status nq_check_count_fields(const char *fields, bool unique, nq_error *err)
{
    if (!fields)
        return NQ_OK;
    json_t *blank = count_json(&(nq_counted){.unique = unique});
    nq_status status = check_fields(blank, fields, err);
    json_decref(blank);
    return status;
}

/* The fields that status, verify and report begin with. */
static json_t *run_json(const nq_inspection *run)
{
    return nq_result_json(&run->totals, nq_totals_answer(&run->totals), false);
}

static json_t *job_hosts_json(const nq_job_hosts *hosts)
{
    json_t *items = hosts->items ? json_array() : json_null();
    for (size_t i = 0; hosts->items && i < hosts->count; i++) {
        const nq_job_host *host = &hosts->items[i];
        json_t *o = json_object();
        nq_json_set(&o, "host", nq_json_text(host->host));
        nq_json_set(&o, "ranks", nq_json_integer_if(host->ranks, host->ranks));
        nq_json_set(&o, "threads", nq_json_integer_if(host->threads, host->threads));
        nq_json_set(&o, "cpu", nq_json_text(host->cpu));
        nq_json_set(&o, "kernel", nq_json_text(host->kernel));
        nq_json_set(&o, "commit", nq_json_text(host->commit));
        nq_json_set(&o, "compiler", nq_json_text(host->compiler));
        nq_json_append(&items, o);
    }
    return items;
}

static json_t *job_json(const nq_logged_job *job)
{
    const nq_job_start *start = job->start;
    json_t *o = json_object(), *parts = json_array();
    for (size_t i = 0; i < job->part_count; i++)
        nq_json_append(&parts, json_integer(job->parts[i]));
    nq_json_set(&o, "job", nq_json_text(start->job));
    nq_json_set(&o, "began", nq_json_date(job->began_s));
    nq_json_set(&o, "ended", nq_json_date(job->live ? 0 : job->ended_s));
    nq_json_set(&o, "seconds", json_real(job->ended_s - job->began_s));
    nq_json_set(&o, "ending", nq_json_text(job->ending));
    nq_json_set(&o, "cause", nq_json_text(job->cause));
    nq_json_set(&o, "parts", parts);
    nq_json_set(&o, "part_count", json_integer(job->division));
    nq_json_set(&o, "units", nq_json_integer(job->units));
    nq_json_set(&o, "cpu_seconds", json_real(job->cpu_s));
    nq_json_set(&o, "slurm_job", nq_json_text(start->slurm_job));
    nq_json_set(&o, "slurm_cluster", nq_json_text(start->slurm_cluster));
    nq_json_set(&o, "host", nq_json_text(start->host));
    nq_json_set(&o, "ranks", nq_json_integer_if(start->ranks, start->ranks));
    nq_json_set(&o, "threads", nq_json_integer_if(job->hosts->threads, job->hosts->threads));
    nq_json_set(&o, "hosts", job_hosts_json(job->hosts));
    nq_json_set(&o, "version", nq_json_text(start->version));
    nq_json_set(&o, "commit", nq_json_text(start->commit));
    nq_json_set(&o, "compiler", nq_json_text(start->compiler));
    nq_json_set(&o, "mpi", nq_json_text(start->mpi));
    return o;
}

static json_t *jobs_json(const nq_history *history)
{
    json_t *jobs = json_array();
    for (size_t i = 0; i < history->job_count; i++)
        nq_json_append(&jobs, job_json(&history->jobs[i]));
    return jobs;
}

static void add_parts(json_t **o, const nq_inspection *run, const nq_run_status *run_status)
{
    json_t *missing = json_array(), *running = json_array(), *all = json_array();
    for (size_t i = 0; i < run_status->part_count; i++) {
        const nq_part_progress *own = &run_status->parts[i];
        bool is_main = own->part.count == run->ledger.manifest.parts.count;
        if (is_main && !own->finished)
            nq_json_append(&missing, json_integer(own->part.index));
        if (is_main && own->running)
            nq_json_append(&running, json_integer(own->part.index));
        nq_json_append(&all, json_pack("{si si sI sI sf sb}", "part", (int)own->part.index, "parts",
                                       (int)own->part.count, "units", (json_int_t)own->units, "units_done",
                                       (json_int_t)own->units_done, "percent", own->percent, "running", own->running));
    }
    nq_json_set(o, "missing_parts", missing);
    nq_json_set(o, "running_parts", running);
    nq_json_set(o, "per_part", all);
}

nq_status nq_print_status_json(const nq_inspection *run, const nq_run_status *run_status, nq_error *err)
{
    const nq_totals *totals = &run->totals;
    json_t *o = run_json(run), *slow_hosts = json_array();
    for (size_t i = 0; i < run_status->slow_count; i++)
        nq_json_append(&slow_hosts, nq_json_text(run_status->slow_hosts[i].host));
    nq_json_set(&o, "live", json_boolean(run_status->live.job_count));
    nq_json_set(&o, "percent", json_real(nq_totals_percent(totals)));
    nq_json_set(&o, "seconds_left", run_status->left_s < 0 ? json_null() : json_real(run_status->left_s));
    nq_json_set(&o, "dropped_records", nq_json_integer(run->ledger.dropped_count));
    nq_json_set(&o, "repeated_cpu_seconds", json_real(totals->repeats_cpu_s));
    nq_json_set(&o, "slow_hosts", slow_hosts);
    nq_json_set(&o, "jobs", jobs_json(&run_status->live));
    add_parts(&o, run, run_status);
    return print(o, err);
}

/* Checks that did not all run are never ok. */
static void add_findings(json_t **o, const nq_findings *findings, bool all_ran)
{
    json_t *sentences = json_array();
    for (size_t i = 0; i < NQ_MIN(findings->count, NQ_KEPT_FINDINGS); i++)
        nq_json_append(&sentences, nq_json_text(findings->first[i].message));
    nq_json_set(o, "ok", json_boolean(all_ran && !findings->count));
    nq_json_set(o, "problem_count", nq_json_integer(findings->count));
    nq_json_set(o, "problems", sentences);
}

static json_t *numbers_json(const nq_ranges *numbers)
{
    json_t *array = json_array();
    for (size_t i = 0; i < numbers->count; i++)
        for (uint64_t number = numbers->items[i].begin; number < numbers->items[i].end; number++)
            nq_json_append(&array, nq_json_integer(number));
    return array;
}

nq_status nq_print_verify_json(const nq_options *options, const nq_inspection *run, const nq_verification *v,
                               nq_error *err)
{
    const nq_recount *recount = &v->recount;
    bool forecasts = options->dry_run && nq_manifest_is_audit(&recount->manifest);
    json_t *o = run_json(run);
    add_findings(&o, &v->findings, !v->interrupted);
    nq_json_set(&o, "records", nq_json_integer(nq_ledger_wanted_records(&run->ledger)));
    nq_json_set(&o, "forecast_cpu_seconds", forecasts ? json_real(recount->forecast_s) : json_null());
    nq_json_add_recount(&o, &recount->manifest, recount->drawn, &recount->coverage);
    nq_json_set(&o, "seed", nq_seed_json(&recount->manifest));
    nq_json_set(&o, "compared_sections", nq_json_integer_if(v->against.compared, options->other));
    nq_json_set(&o, "differing_sections", options->other ? numbers_json(&v->against.differing) : json_null());
    return print(o, err);
}

static json_t *checks_json(const nq_inspection *run, const nq_report *report)
{
    nq_report_checks checks = nq_report_checks_of(run, report);
    json_t *items = json_array();
    for (const nq_report_check *c = checks.items; c < checks.items + checks.count; c++) {
        json_t *passed = c->outcome == NQ_UNDECIDED ? json_null() : json_boolean(c->outcome == NQ_PASSED);
        nq_json_append(&items, json_pack("{ss so so}", "check", c->name, "passed", passed, "detail",
                                         nq_json_text(c->detail.message)));
    }
    return items;
}

/* An item for each section. Of sections that have only a joint subtotal, the first carries it. */
static json_t *subtotals_json(const nq_report *report)
{
    json_t *items = json_array();
    for (const nq_subtotal *sum = report->subtotals; sum < report->subtotals + report->subtotal_count; sum++)
        for (uint32_t section = sum->first; section <= sum->last; section++) {
            bool alone = sum->first == sum->last;
            json_t *o = json_object();
            nq_json_set(&o, "section", json_integer(section));
            nq_json_set(&o, "count", nq_json_count(sum->count, sum->complete && alone));
            if (!alone && section == sum->first)
                nq_json_set(&o, "joint",
                            json_pack("{si so}", "last_section", (int)sum->last, "count",
                                      nq_json_count(sum->count, sum->complete)));
            nq_json_append(&items, o);
        }
    return items;
}

static json_t *hosts_json(const nq_rank_table *hosts)
{
    json_t *items = json_array();
    for (size_t i = 0; i < hosts->count; i++) {
        const nq_rank_total *own = &hosts->entries[i];
        nq_json_append(&items, json_pack("{so so sI sf}", "host", nq_json_text(own->origin.host), "kernel",
                                         nq_json_text(own->origin.kernel), "units", (json_int_t)own->units,
                                         "busy_seconds", own->busy_s));
    }
    return items;
}

static json_t *work_json(const nq_dated_work *work)
{
    return json_pack("{sI sf so so}", "units", (json_int_t)work->units, "cpu_seconds", work->cpu_s, "first_record",
                     nq_json_date(work->first_s), "last_record", nq_json_date(work->last_s));
}

static void add_history(json_t **o, const nq_history *history)
{
    nq_json_set(o, "work", work_json(&history->all));
    nq_json_set(o, "repeated_work", work_json(&history->repeated));
    nq_json_set(o, "unlogged_work", work_json(&history->unlogged));
    nq_json_set(o, "jobs", jobs_json(history));
}

static json_t *audit_json(const nq_audit_report *audit)
{
    const nq_manifest *m = &audit->recount.manifest;
    json_t *o = json_object(), *seeds = json_array();
    for (size_t i = 0; i < audit->seed_count; i++)
        nq_json_append(&seeds, nq_json_integer(audit->seeds[i]));
    nq_json_set(&o, "directory", nq_json_text(audit->directory));
    nq_json_set(&o, "complete", json_boolean(audit->complete));
    nq_json_set(&o, "ok", json_boolean(audit->complete && !audit->differences));
    nq_json_set(&o, "differences", nq_json_integer(audit->differences));
    nq_json_set(&o, "part", json_integer(nq_parts_only(&m->parts).index));
    nq_json_set(&o, "parts", json_integer(m->parts.count));
    nq_json_set(&o, "section", json_integer(nq_number_list_only(&m->sections)));
    nq_json_set(&o, "seeds", seeds);
    nq_json_add_recount(&o, m, audit->recount.drawn, &audit->recount.coverage);
    add_history(&o, &audit->history);
    return o;
}

nq_status nq_print_report_json(const nq_inspection *run, const nq_report *report, nq_error *err)
{
    json_t *o = run_json(run), *audits = json_array();
    for (size_t i = 0; i < report->audit_count; i++)
        nq_json_append(&audits, audit_json(&report->audits[i]));
    add_findings(&o, &report->findings, nq_totals_is_complete(&run->totals));
    nq_json_add_coverage(&o, &report->by_any);
    add_history(&o, &report->history);
    nq_json_set(&o, "directory", nq_json_text(run->directory));
    nq_json_set(&o, "commit", json_string(nq_this_build.commit));
    nq_json_set(&o, "problem", nq_manifest_json(&run->ledger.manifest));
    nq_json_set(&o, "records", nq_json_integer(run->ledger.record_count));
    nq_json_set(&o, "independent_share", json_real(report->by_independent.share));
    nq_json_set(&o, "checks", checks_json(run, report));
    nq_json_set(&o, "hosts", hosts_json(&report->hosts));
    nq_json_set(&o, "audits", audits);
    nq_json_set(&o, "subtotals", subtotals_json(report));
    return print(o, err);
}

nq_status nq_print_description_json(const nq_options *options, const char *directory, const nq_description *d,
                                    nq_error *err)
{
    json_t *o = json_object();
    /* --fields gives back any name as it is, even one that is not UTF-8. */
    nq_json_set(&o, "directory", options->fields ? json_string_nocheck(directory) : nq_json_text(directory));
    nq_json_set(&o, "sizes", json_integer(d->sizes));
    nq_json_set(&o, "range", json_boolean(d->range));
    nq_json_set(&o, "unique", json_boolean(options->choices.unique));
    nq_json_set(&o, "solutions", json_boolean(d->has_shards));
    nq_json_set(&o, "parts", json_integer(d->parts));
    nq_json_set(&o, "units_done", nq_json_integer(d->units_done));
    nq_json_set(&o, "counted", json_boolean(d->counted));
    nq_json_set(&o, "finished", json_boolean(d->finished));
    return print_fields(o, options->fields, err);
}

nq_status nq_print_estimate_json(const nq_estimate_result *result, nq_error *err)
{
    const nq_estimate *e = &result->estimate;
    json_t *o = json_object();
    nq_json_set(&o, "n", json_integer(result->manifest->problem.board.n));
    nq_json_set(&o, "method", json_string(nq_method_name(result->manifest->problem.method)));
    nq_json_set(&o, "kernel", json_string(e->kernel));
    nq_json_set(&o, "cpu", nq_json_text(nq_topology_get()->cpu));
    nq_json_set(&o, "units", nq_json_integer(e->units));
    nq_json_set(&o, "samples", nq_json_integer(e->forecast.samples));
    nq_json_set(&o, "cpu_seconds", json_real(e->forecast.cpu_s));
    nq_json_set(&o, "cpu_seconds_margin", json_real(e->forecast.margin_s));
    nq_json_set(&o, "cores", json_integer(result->cores));
    nq_json_set(&o, "wall_seconds", json_real(result->wall_s));
    nq_json_set(&o, "threads", json_integer(result->threads));
    nq_json_set(&o, "bytes_per_rank", nq_json_integer(result->rank_bytes));
    nq_json_set(&o, "sampled_n", json_integer(e->sampled_n));
    if (result->sbatch_line) {
        nq_json_set(&o, "nodes", json_integer(result->cluster.nodes));
        nq_json_set(&o, "ranks_per_node", json_integer(result->fit.ranks_per_node));
        nq_json_set(&o, "ranks", json_integer((json_int_t)result->cluster.nodes * result->fit.ranks_per_node));
        nq_json_set(&o, "bytes_per_node", nq_json_integer(result->fit.node_bytes));
        nq_json_set(&o, "sbatch", nq_json_text(result->sbatch_line));
    }
    return print(o, err);
}

nq_status nq_print_check_json(const nq_check_result *result, const nq_error *fault, nq_error *err)
{
    const nq_checker *c = &result->checker;
    json_t *o = json_object();
    nq_json_set(&o, "ok", json_boolean(!fault));
    nq_json_set(&o, "fault", nq_json_text(fault ? fault->message : NULL));
    nq_json_set(&o, "n", nq_json_integer_if(c->query.n, c->query.n >= 0));
    nq_json_set(&o, "boards", nq_json_integer_if(c->solutions.count, !fault));
    nq_json_set(&o, "complete", json_boolean(result->list.is_complete));
    nq_json_set(&o, "total", nq_json_count(result->list.total, result->list.has_total));
    nq_json_set(&o, "first_missing", nq_json_text(result->list.has_missing ? result->first_missing.text : NULL));
    nq_json_set(&o, "other_lines", nq_json_integer_if(result->others.count, !fault));
    nq_json_set(&o, "shown_twice", nq_json_integer_if(result->shown_twice, !fault));
    return print(o, err);
}
