#include "store/directory_info.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *directory;
    const atomic_bool *cancel;
    nq_directory_info *info;
    char stranger[NAME_MAX + 1];
} scan;

static size_t find_division(const nq_directory_info *info, uint32_t parts)
{
    size_t i = 0;
    while (i < info->division_count && info->divisions[i].parts != parts)
        i++;
    return i;
}

bool nq_directory_has_division(const nq_directory_info *info, uint32_t parts)
{
    return parts && (parts == info->manifest.parts.count || find_division(info, parts) < info->division_count);
}

static void note_folder(nq_directory_info *info, nq_part part)
{
    size_t i = find_division(info, part.count), most = find_division(info, info->manifest.parts.count);
    if (i == NQ_MOST_DIVISIONS)
        return;
    info->divisions[i] = (nq_division){part.count, info->divisions[i].folders + 1};
    info->division_count = NQ_MAX(info->division_count, i + 1);
    if (most >= info->division_count || info->divisions[i].folders > info->divisions[most].folders || most == i)
        info->manifest.parts.count = part.count;
}

/* Parts that were copied together need no run.json above them: the first then speaks for all. */
static nq_status identify_part(scan *s, nq_part part, nq_error *err)
{
    nq_path folder = nq_part_path(s->directory, part);
    bool exists;
    nq_manifest manifest;
    NQ_TRY(nq_manifest_read(folder.text, &exists, &manifest, err));
    if (!exists)
        return NQ_OK; /* its job has only just begun */
    nq_part has = nq_parts_only(&manifest.parts);
    if (has.index != part.index || has.count != part.count)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds part %" PRIu32 " of %" PRIu32 "; give it its own name back",
                       folder.text, has.index, has.count);
    manifest.parts.chosen = (nq_number_list){0};
    if (s->info->contents == NQ_HOLDS_RUN) {
        NQ_TRY(nq_manifest_expect(folder.text, &manifest, &s->info->manifest, err));
    } else {
        s->info->contents = NQ_HOLDS_RUN;
        s->info->manifest = manifest;
    }
    note_folder(s->info, part);
    return NQ_OK;
}

static nq_status identify_entry(const char *name, void *context, nq_error *err)
{
    scan *s = context;
    nq_part part;
    if (nq_part_name_parse(name, &part))
        return nq_cancelled(s->cancel) ? NQ_STOPPED : identify_part(s, part, err);
    int n;
    if (nq_size_name_parse(name, &n))
        s->info->sizes |= UINT64_C(1) << n;
    else if (!nq_is_early_name(name))
        strncpy(s->stranger, name, NAME_MAX);
    return NQ_OK;
}

static nq_status identify_top(const char *directory, nq_directory_info *info, nq_error *err)
{
    bool exists;
    NQ_TRY(nq_manifest_read(directory, &exists, &info->manifest, err));
    if (!exists)
        return NQ_OK;
    if (info->manifest.parts.chosen.count)
        return nq_fail(err, NQ_ERR_INPUT, "%s is one part of a run; give the directory that holds it", directory);
    info->contents = NQ_HOLDS_RUN;
    return NQ_OK;
}

nq_status nq_directory_identify(const char *directory, const atomic_bool *cancel, nq_directory_info *info,
                                nq_error *err)
{
    if (strlen(directory) > NQ_MAX_DIRECTORY_CHARS)
        return nq_fail(err, NQ_ERR_INPUT, "the directory's name is longer than %d bytes", NQ_MAX_DIRECTORY_CHARS);
    *info = (nq_directory_info){0};
    scan s = {.directory = directory, .cancel = cancel, .info = info};
    NQ_TRY(identify_top(directory, info, err));
    NQ_TRY(nq_each_entry(directory, identify_entry, &s, err));
    if (info->contents == NQ_HOLDS_NOTHING)
        NQ_TRY(identify_top(directory, info, err)); /* another job may have begun meanwhile */
    if (info->contents == NQ_HOLDS_NOTHING && info->sizes)
        info->contents = NQ_HOLDS_RANGE;
    if (info->contents == NQ_HOLDS_NOTHING && s.stranger[0])
        return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json, and holds '%s'", directory,
                       s.stranger);
    return NQ_OK;
}

nq_status nq_folder_identify(const char *directory, const atomic_bool *cancel, nq_directory_info *info, nq_error *err)
{
    bool exists = false;
    *info = (nq_directory_info){.contents = NQ_HOLDS_RUN, .is_folder = true};
    if (strlen(directory) <= NQ_MAX_DIRECTORY_CHARS)
        NQ_TRY(nq_manifest_read(directory, &exists, &info->manifest, err));
    return exists && info->manifest.parts.chosen.count ? NQ_OK : nq_directory_identify(directory, cancel, info, err);
}
