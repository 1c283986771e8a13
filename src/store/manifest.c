#include "store/manifest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "os/crc.h"

nq_row_text nq_manifest_row(const nq_board *board, int row)
{
    nq_row_text out = {{0}};
    for (int column = 0; column < board->n; column++)
        out.text[column] = (char)(!(board->allowed[row] >> column & 1) ? 'x' : board->placed >> row & 1 ? 'Q' : '.');
    return out;
}

uint32_t nq_manifest_id(const nq_manifest *manifest)
{
    const nq_problem *p = &manifest->problem;
    char text[128];
    int length = snprintf(text, sizeof text, "%d %s %d %d %d %s %" PRIu64 " %" PRIu64, p->board.n,
                          nq_method_name(p->method), p->depth, p->symmetry, p->least_only,
                          nq_shard_format_name(manifest->shards), manifest->units, manifest->block_units);
    if (p->numbering > 1) /* format 1 knew only the first, and its ids do not name it */
        length += snprintf(text + length, sizeof text - length, " numbering %d", p->numbering);
    if (nq_manifest_is_audit(manifest))
        length += snprintf(text + length, sizeof text - length, p->independent ? " independent audit" : " audit");
    uint32_t crc = nq_crc(0, text, length);
    for (int row = 0; p->restricted && row < p->board.n; row++)
        crc = nq_crc(crc, nq_manifest_row(&p->board, row).text, p->board.n);
    return crc;
}

nq_phrase nq_manifest_label(const nq_manifest *manifest)
{
    nq_phrase label;
    char *next = label.text, *end = next + sizeof label.text;
    next += snprintf(next, end - next, "N=%d", manifest->problem.board.n);
    if (!nq_method_choice((int)manifest->problem.method)) /* a round that the user did not ask for by name */
        next += snprintf(next, end - next, ", %s", nq_method_name(manifest->problem.method));
    const nq_parts *parts = &manifest->parts;
    nq_short_text list;
    nq_number_list_write(&parts->chosen, list.text, sizeof list.text);
    if (parts->chosen.count)
        next += snprintf(next, end - next, ", part%s %s/%" PRIu32, nq_parts_only(parts).index ? "" : "s", list.text,
                         parts->count);
    nq_number_list_write(&manifest->sections, list.text, sizeof list.text);
    if (manifest->sections.count)
        next += snprintf(next, end - next, ", section%s %s", nq_number_list_only(&manifest->sections) ? "" : "s",
                         list.text);
    if (nq_manifest_is_audit(manifest))
        snprintf(next, end - next, ", %srecount", manifest->problem.independent ? "independent " : "");
    return label;
}

uint32_t nq_manifest_sections(const nq_manifest *manifest)
{
    return (uint32_t)((NQ_MAX(manifest->units, 1) - 1) / nq_section_units(manifest->units, manifest->block_units)) + 1;
}

nq_range nq_manifest_section(const nq_manifest *manifest, uint32_t section)
{
    uint64_t size = nq_section_units(manifest->units, manifest->block_units);
    return nq_range_overlap((nq_range){0, manifest->units}, (nq_range){(section - 1) * size, section * size});
}

bool nq_manifest_parts_hold(const nq_manifest *manifest, uint64_t unit)
{
    return nq_parts_include(&manifest->parts, nq_part_index(manifest->parts.count, manifest->block_units, unit));
}

/* Appends those of some units that are in the manifest's parts. */
static bool add_units_of_parts(const nq_manifest *manifest, nq_range units, nq_ranges *chosen)
{
    const nq_number_list *list = &manifest->parts.chosen;
    if (!list->count)
        return nq_ranges_add(chosen, units);
    uint64_t block = manifest->block_units, turn = block * manifest->parts.count; /* in which each part has a block */
    for (uint64_t at = units.begin - units.begin % turn; at < units.end; at += turn)
        for (uint32_t i = 0; i < list->count; i++) {
            nq_range blocks = {at + (list->spans[i].first - 1) * block, at + list->spans[i].last * block};
            if (!nq_ranges_extend(chosen, nq_range_overlap(blocks, units)))
                return false;
        }
    return true;
}

bool nq_manifest_chosen_units(const nq_manifest *manifest, nq_ranges *units)
{
    const nq_number_list *list = &manifest->sections;
    bool fine = list->count || add_units_of_parts(manifest, (nq_range){0, manifest->units}, units);
    for (uint32_t i = 0; fine && i < list->count; i++)
        fine = add_units_of_parts(manifest,
                                  (nq_range){nq_manifest_section(manifest, list->spans[i].first).begin,
                                             nq_manifest_section(manifest, list->spans[i].last).end},
                                  units);
    return fine;
}

nq_status nq_manifest_check_sections(const nq_manifest *manifest, nq_error *err)
{
    uint32_t sections = nq_manifest_sections(manifest), beyond = nq_number_list_next(&manifest->sections, sections);
    if (!beyond)
        return NQ_OK;
    return nq_fail(err, NQ_ERR_INPUT, "there is no section %" PRIu32 ": this problem has %" PRIu32 " section%s", beyond,
                   sections, nq_plural(sections));
}

#define DIFFERS(format, ...) nq_fail(err, NQ_ERR_INPUT, "%s holds another run: " format, directory, __VA_ARGS__)

static nq_status expect_board(const char *directory, const nq_problem *has, const nq_problem *wants, nq_error *err)
{
    if (has->board.n != wants->board.n)
        return DIFFERS("it counts N=%d, not N=%d", has->board.n, wants->board.n);
    if (memcmp(has->board.allowed, wants->board.allowed, sizeof has->board.allowed) != 0)
        return DIFFERS("it has %s --prefix or --board or --dark-rows", has->restricted ? "another" : "no");
    return NQ_OK;
}

nq_status nq_manifest_expect_units(const char *directory, const nq_manifest *kept, const nq_manifest *wanted,
                                   nq_error *err)
{
    const nq_problem *has = &kept->problem, *wants = &wanted->problem;
    NQ_TRY(expect_board(directory, has, wants, err));
    if (has->least_only != wants->least_only)
        return DIFFERS("its solutions were listed %s --unique", has->least_only ? "with" : "without");
    if (has->method != wants->method)
        return DIFFERS("its method is %s, not %s", nq_method_name(has->method), nq_method_name(wants->method));
    if (has->numbering != wants->numbering)
        return DIFFERS("its units have numbering %d, not %d", has->numbering, wants->numbering);
    if (has->symmetry != wants->symmetry)
        return DIFFERS("it was started %s --no-symmetry", has->symmetry ? "without" : "with");
    if (has->depth != wants->depth)
        return DIFFERS("its depth is %d, not %d", has->depth, wants->depth);
    if (kept->units != wanted->units || kept->block_units != wanted->block_units)
        return DIFFERS("it has %" PRIu64 " units in blocks of %" PRIu64 ", not %" PRIu64 " in blocks of %" PRIu64,
                       kept->units, kept->block_units, wanted->units, wanted->block_units);
    return NQ_OK;
}

static nq_status expect_audit(const char *directory, const nq_manifest *kept, const nq_manifest *wanted, nq_error *err)
{
    if (kept->problem.independent != wanted->problem.independent)
        return DIFFERS("it is an audit %s --independent", kept->problem.independent ? "with" : "without");
    if (kept->audit.sample != wanted->audit.sample)
        return DIFFERS("it is an audit with --sample %s",
                       kept->audit.sample == NQ_SAMPLE_ALL ? "all" : nq_decimal(kept->audit.sample).text);
    if (memcmp(&kept->sections, &wanted->sections, sizeof kept->sections) != 0)
        return DIFFERS("it is an audit with %s --section", kept->sections.count ? "another" : "no");
    return NQ_OK;
}

nq_status nq_manifest_expect(const char *directory, const nq_manifest *kept, const nq_manifest *wanted, nq_error *err)
{
    if (nq_manifest_is_audit(kept) != nq_manifest_is_audit(wanted))
        return DIFFERS("it is %s", nq_manifest_is_audit(kept) ? "an audit, which 'verify RUN -o AUDIT' resumes"
                                                              : "a count, and an audit needs a directory of its own");
    NQ_TRY(expect_board(directory, &kept->problem, &wanted->problem, err));
    if (kept->shards != wanted->shards)
        return DIFFERS("its --solutions is %s, not %s", nq_shard_format_name(kept->shards),
                       nq_shard_format_name(wanted->shards));
    NQ_TRY(nq_manifest_expect_units(directory, kept, wanted, err));
    if (nq_manifest_is_audit(kept))
        NQ_TRY(expect_audit(directory, kept, wanted, err));
    if (!kept->shards || kept->parts.count == wanted->parts.count)
        return NQ_OK;
    if (!kept->parts.count)
        return DIFFERS("it is not divided into parts, and a run with solutions cannot be divided later; %s",
                       "resume it without --part");
    return DIFFERS("it is divided into %" PRIu32 " parts, not %" PRIu32 ", and a run with solutions keeps its parts",
                   kept->parts.count, wanted->parts.count);
}
