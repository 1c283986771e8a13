#include "job/recount_draw.h"

#include "base/clock.h"
#include "os/crc.h"
#include "store/loader.h"
#include "verify/draw.h"

static bool draws_by_part(const nq_drawing *d)
{
    uint32_t parts = d->store.manifest.parts.count;
    return parts && parts == d->run->ledger->manifest.parts.count;
}

/* Parts that share out one draw may begin at different sites. So their seed comes from the run's records, whose times
 * nobody knew beforehand. */
static uint64_t choose_seed(const nq_drawing *d)
{
    enum { SEEDS = 1000000000 };
    if (!d->store.manifest.parts.count || draws_by_part(d))
        return (uint64_t)(nq_unix_time_s() * 1e6) % SEEDS + 1;
    const nq_ledger *run = d->run->ledger;
    uint32_t crc = 0;
    for (size_t i = 0; i < run->record_count; i++)
        crc = nq_crc(crc, &run->records[i].finished_at_s, sizeof(double));
    return crc % SEEDS + 1;
}

/* Of jobs that begin an audit at once, all take the seed of the first. So they draw the same, and share the work. */
static nq_status settle_seed(nq_drawing *d, nq_error *err)
{
    nq_manifest *manifest = &d->store.manifest, kept;
    if (manifest->audit.seed)
        return NQ_OK;
    manifest->audit.seed = choose_seed(d);
    if (!d->writes)
        return NQ_OK;
    bool exists;
    NQ_TRY(nq_store_prepare(&d->store, (nq_part){0}, err));
    NQ_TRY(nq_manifest_read(d->store.directory, &exists, &kept, err));
    manifest->audit.seed = exists ? kept.audit.seed : manifest->audit.seed;
    return NQ_OK;
}

/* The sample from all that is counted so far, whatever earlier draws took. */
static bool draw_sample(const nq_drawing *d, nq_ranges *sample)
{
    const nq_manifest *m = &d->store.manifest;
    nq_draw_request request = {m->audit.sample, m->audit.seed, {0, m->parts.count}};
    bool fine = draws_by_part(d) || nq_draw_records(d->run, request, sample);
    while (fine && draws_by_part(d) && (request.part.index = nq_parts_next(&m->parts, request.part.index)))
        fine = nq_draw_records(d->run, request, sample);
    nq_ranges_tidy(sample, false);
    return fine;
}

/* The draw for a folder has those of the sample that begin in its part, and that no earlier draw could have taken. */
static bool fill_draw(const nq_drawing *d, nq_part part, const nq_ranges *sample, const nq_ranges *passed,
                      nq_draw *draw)
{
    const nq_ledger *run = d->run->ledger;
    bool fine = true;
    for (const nq_filed_record *filed = run->records; fine && filed < run->records + run->record_count; filed++)
        if (nq_part_has_unit(part, run->manifest.block_units, filed->units.begin) && nq_ledger_wants(run, filed) &&
            !nq_ranges_hold(passed, filed->units))
            fine = nq_ranges_extend(&draw->eligible, filed->units) &&
                   (!nq_ranges_hold(sample, filed->units) || nq_ranges_add(&draw->drawn, filed->units));
    return fine;
}

/* A result.json that is there speaks only of the earlier draws, so it goes. */
static nq_status keep_draw(const nq_drawing *d, nq_part part, const nq_draw *draw, nq_error *err)
{
    nq_path folder = nq_part_path(d->store.directory, part), renamed;
    NQ_TRY(nq_store_prepare(&d->store, part, err));
    if (draw->drawn.count) {
        NQ_TRY(nq_result_withdraw(d->store.directory, &renamed, err));
        NQ_TRY(nq_result_withdraw(folder.text, &renamed, err));
    }
    return nq_draw_write(folder.text, d->job->name.text, draw, err);
}

static nq_status draw_for(const nq_drawing *d, nq_ledger *audit, nq_part part, const nq_ranges *sample,
                          const nq_ranges *passed, nq_error *err)
{
    nq_draw draw = {.seed = d->store.manifest.audit.seed};
    bool fine = fill_draw(d, part, sample, passed, &draw);
    for (size_t i = 0; fine && i < draw.drawn.count; i++)
        fine = nq_ranges_add(&audit->wanted, draw.drawn.items[i]);
    bool is_first = part.index ? nq_ledger_lacks_draw(audit, part) : nq_ledger_lacks_draws(audit);
    nq_status status = !fine                                            ? nq_fail_memory(err)
                       : d->writes && (draw.eligible.count || is_first) ? keep_draw(d, part, &draw, err)
                                                                        : NQ_OK;
    nq_draw_free(&draw);
    return status;
}

/* Adds to what the audit wants: for each chosen part, or else for the top. */
static nq_status draw(const nq_drawing *d, nq_ledger *audit, nq_error *err)
{
    const nq_parts *parts = &d->store.manifest.parts;
    nq_ranges sample = {0}, passed = {0};
    bool fine = draw_sample(d, &sample);
    for (const nq_draw_file *file = audit->draws; file < audit->draws + audit->draw_count; file++)
        for (size_t i = 0; i < file->draw.eligible.count; i++)
            fine &= nq_ranges_add(&passed, file->draw.eligible.items[i]);
    nq_ranges_tidy(&passed, true);
    nq_status status = fine ? NQ_OK : nq_fail_memory(err);
    nq_part part = {nq_number_list_next(&parts->chosen, 0), parts->count};
    do {
        if (status == NQ_OK)
            status = draw_for(d, audit, part, &sample, &passed, err);
    } while ((part.index = nq_number_list_next(&parts->chosen, part.index)));
    nq_ranges_tidy(&audit->wanted, false);
    nq_ranges_free(&sample);
    nq_ranges_free(&passed);
    return status;
}

nq_status nq_recount_draw(nq_drawing *d, nq_ledger *audit, nq_error *err)
{
    NQ_TRY(settle_seed(d, err));
    audit->manifest = d->store.manifest;
    if (d->store.directory)
        NQ_TRY(nq_ledger_load(audit, d->store.directory, &d->store.manifest, d->store.cancel, err));
    return draw(d, audit, err);
}
