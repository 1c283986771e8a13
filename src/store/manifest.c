#include "store/manifest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "os/crc.h"
#include "store/paths.h"

typedef struct {
    char text[NQ_MAX_N + 1];
} row_text;

static row_text draw_row(const nq_board *board, int row)
{
    row_text out = {{0}};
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
        crc = nq_crc(crc, draw_row(&p->board, row).text, p->board.n);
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

json_t *nq_number_list_json(const nq_number_list *list)
{
    char text[NQ_NUMBER_LIST_CHARS];
    nq_number_list_write(list, text, sizeof text);
    return list->count ? json_string(text) : json_null();
}

static json_t *audit_json(const nq_manifest *manifest)
{
    uint64_t sample = manifest->audit.sample;
    return json_pack(
        "{so sI sb si so}", "sample", sample == NQ_SAMPLE_ALL ? json_string("all") : json_integer((json_int_t)sample),
        "seed", (json_int_t)manifest->audit.seed, "independent", manifest->problem.independent, "section",
        (int)nq_number_list_only(&manifest->sections), "section_list", nq_number_list_json(&manifest->sections));
}

json_t *nq_manifest_json(const nq_manifest *manifest)
{
    const nq_problem *p = &manifest->problem;
    json_t *board = p->restricted ? json_array() : json_null();
    for (int row = 0; p->restricted && row < p->board.n; row++)
        json_array_append_new(board, json_string(draw_row(&p->board, row).text));
    char id[9];
    snprintf(id, sizeof id, "%08" PRIx32, nq_manifest_id(manifest));
    json_t *root =
        json_pack("{ss si ss si so ss si si sb sb ss sI sI sI si si}", "program", "nqueens-mpi", "format",
                  manifest->format, "id", id, "n", p->board.n, "board", board, "method", nq_method_name(p->method),
                  "numbering", p->numbering, "depth", p->depth, "symmetry", p->symmetry, "least_only", p->least_only,
                  "solutions", nq_shard_format_name(manifest->shards), "units", (json_int_t)manifest->units,
                  "block_units", (json_int_t)manifest->block_units, "section_units",
                  (json_int_t)nq_section_units(manifest->units, manifest->block_units), "part",
                  (int)nq_parts_only(&manifest->parts).index, "parts", (int)manifest->parts.count);
    return nq_manifest_is_audit(manifest) ? nq_json_extend(root, json_pack("{so}", "audit", audit_json(manifest)))
                                          : root;
}

nq_status nq_manifest_write(const char *directory, const nq_manifest *manifest, bool replace, nq_error *err)
{
    return nq_publish_json(nq_manifest_path(directory).text, nq_manifest_json(manifest), replace, err);
}

static bool read_board(json_t *rows, nq_problem *problem)
{
    nq_board *board = &problem->board;
    problem->restricted = !json_is_null(rows);
    for (int row = 0; problem->restricted && row < board->n; row++) {
        const char *cells = json_string_value(json_array_get(rows, row));
        if (!cells || strlen(cells) != (size_t)board->n)
            return false;
        for (int column = 0; column < board->n; column++) {
            board->allowed[row] &= ~((uint32_t)(cells[column] == 'x') << column);
            board->placed |= (uint32_t)(cells[column] == 'Q') << row;
        }
    }
    return true;
}

static bool read_audit(json_t *audit, nq_manifest *manifest)
{
    json_t *sample;
    json_int_t seed;
    int independent, section;
    if (json_unpack(audit, "{so sI sb si}", "sample", &sample, "seed", &seed, "independent", &independent, "section",
                    &section))
        return false;
    manifest->audit =
        (nq_audit_terms){json_is_string(sample) ? NQ_SAMPLE_ALL : (uint64_t)json_integer_value(sample), seed};
    manifest->problem.independent = independent;
    const char *list = json_string_value(json_object_get(audit, "section_list"));
    if (section)
        manifest->sections = nq_number_list_of(section);
    else if (list && (!nq_number_list_take(&list, NQ_MAX_SECTIONS, &manifest->sections) || *list))
        return false;
    return nq_manifest_is_audit(manifest) && nq_manifest_check_sections(manifest, NULL) == NQ_OK;
}

static bool unpack(json_t *root, nq_manifest *manifest)
{
    nq_problem *p = &manifest->problem;
    const char *id, *method, *shards;
    int n, symmetry, least_only, part, parts;
    json_int_t units, block_units;
    json_t *board;
    p->numbering = 1;
    if (json_unpack(root, "{ss si so ss si sb sb ss sI sI si si s?i}", "id", &id, "n", &n, "board", &board, "method",
                    &method, "depth", &p->depth, "symmetry", &symmetry, "least_only", &least_only, "solutions", &shards,
                    "units", &units, "block_units", &block_units, "part", &part, "parts", &parts, "numbering",
                    &p->numbering) ||
        p->numbering < 1 || n < 0 || n > NQ_MAX_N || p->depth < 0 || p->depth > n || units < 0 || block_units < 1 ||
        block_units > UINT32_MAX || part < 0 || part > parts || parts > NQ_MAX_PARTS)
        return false;
    p->board = nq_board_empty(n);
    p->symmetry = symmetry;
    p->least_only = least_only;
    manifest->units = units;
    manifest->block_units = block_units;
    manifest->parts = nq_parts_of((nq_part){part, parts});
    int row = nq_names_find(nq_method_choice, method);
    p->method = (nq_method)row;
    json_t *audit = json_object_get(root, "audit");
    return (!audit || read_audit(audit, manifest)) && read_board(board, p) && row > NQ_METHOD_AUTO &&
           nq_shard_format_parse(shards, &manifest->shards) && strtoul(id, NULL, 16) == nq_manifest_id(manifest);
}

nq_status nq_manifest_read(const char *directory, bool *exists, nq_manifest *manifest, nq_error *err)
{
    nq_path path = nq_manifest_path(directory);
    json_t *root;
    NQ_TRY(nq_read_json(path.text, exists, &root, err));
    if (!*exists)
        return NQ_OK;
    json_int_t format = json_integer_value(json_object_get(root, "format"));
    *manifest = (nq_manifest){.format = (int)format};
    bool valid = format >= 1 && format <= NQ_FORMAT_VERSION && unpack(root, manifest);
    json_decref(root);
    if (nq_json_ran_out())
        return nq_fail_memory(err);
    if (format > NQ_FORMAT_VERSION)
        return nq_fail(err, NQ_ERR_INPUT, "%s has format %lld, newer than this release's %d; use a later nqueens-mpi",
                       path.text, (long long)format, NQ_FORMAT_VERSION);
    if (!valid)
        return nq_fail(err, NQ_ERR_INPUT, "%s is damaged, or not from nqueens-mpi", path.text);
    const nq_method_spec *method = nq_problem_spec(&manifest->problem);
    if (manifest->problem.numbering > method->numbering)
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s has numbering %d of method %s, newer than this release's %d; use a later nqueens-mpi",
                       path.text, manifest->problem.numbering, method->name, method->numbering);
    return NQ_OK;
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
