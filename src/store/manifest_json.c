#include "store/manifest_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "store/paths.h"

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
        nq_json_append(&board, json_string(nq_manifest_row(&p->board, row).text));
    char id[9];
    snprintf(id, sizeof id, "%08" PRIx32, nq_manifest_id(manifest));
    json_t *root = json_object();
    nq_json_set(&root, "program", json_string("nqueens-mpi"));
    nq_json_set(&root, "format", json_integer(manifest->format));
    nq_json_set(&root, "id", json_string(id));
    nq_json_set(&root, "n", json_integer(p->board.n));
    nq_json_set(&root, "board", board);
    nq_json_set(&root, "method", json_string(nq_method_name(p->method)));
    nq_json_set(&root, "numbering", json_integer(p->numbering));
    nq_json_set(&root, "depth", json_integer(p->depth));
    nq_json_set(&root, "symmetry", json_boolean(p->symmetry));
    nq_json_set(&root, "least_only", json_boolean(p->least_only));
    nq_json_set(&root, "solutions", json_string(nq_shard_format_name(manifest->shards)));
    nq_json_set(&root, "units", nq_json_integer(manifest->units));
    nq_json_set(&root, "block_units", nq_json_integer(manifest->block_units));
    nq_json_set(&root, "section_units", nq_json_integer(nq_section_units(manifest->units, manifest->block_units)));
    nq_json_set(&root, "part", json_integer(nq_parts_only(&manifest->parts).index));
    nq_json_set(&root, "parts", json_integer(manifest->parts.count));
    if (nq_manifest_is_audit(manifest))
        nq_json_set(&root, "audit", audit_json(manifest));
    return root;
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
