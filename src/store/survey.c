#include "store/survey.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *directory;
    const atomic_bool *cancel;
    nq_survey *survey;
    char stranger[NAME_MAX + 1];
} surveyor;

static size_t find_division(const nq_survey *survey, uint32_t parts)
{
    size_t i = 0;
    while (i < survey->division_count && survey->divisions[i].parts != parts)
        i++;
    return i;
}

bool nq_survey_has_division(const nq_survey *survey, uint32_t parts)
{
    return parts && (parts == survey->manifest.parts.count || find_division(survey, parts) < survey->division_count);
}

static void note_folder(nq_survey *survey, nq_part part)
{
    size_t i = find_division(survey, part.count), most = find_division(survey, survey->manifest.parts.count);
    if (i == NQ_MOST_DIVISIONS)
        return;
    survey->divisions[i] = (nq_division){part.count, survey->divisions[i].folders + 1};
    survey->division_count = NQ_MAX(survey->division_count, i + 1);
    if (most >= survey->division_count || survey->divisions[i].folders > survey->divisions[most].folders || most == i)
        survey->manifest.parts.count = part.count;
}

/* Parts that were copied together need no run.json above them: the first then speaks for all. */
static nq_status survey_part(surveyor *s, nq_part part, nq_error *err)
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
    if (s->survey->contents == NQ_HOLDS_RUN) {
        NQ_TRY(nq_manifest_expect(folder.text, &manifest, &s->survey->manifest, err));
    } else {
        s->survey->contents = NQ_HOLDS_RUN;
        s->survey->manifest = manifest;
    }
    note_folder(s->survey, part);
    return NQ_OK;
}

static nq_status survey_entry(const char *name, void *context, nq_error *err)
{
    surveyor *s = context;
    nq_part part;
    if (nq_part_name_parse(name, &part))
        return nq_cancelled(s->cancel) ? NQ_STOPPED : survey_part(s, part, err);
    int n;
    if (nq_size_name_parse(name, &n))
        s->survey->sizes |= UINT64_C(1) << n;
    else if (!nq_is_early_name(name))
        strncpy(s->stranger, name, NAME_MAX);
    return NQ_OK;
}

static nq_status survey_top(const char *directory, nq_survey *survey, nq_error *err)
{
    bool exists;
    NQ_TRY(nq_manifest_read(directory, &exists, &survey->manifest, err));
    if (!exists)
        return NQ_OK;
    if (survey->manifest.parts.chosen.count)
        return nq_fail(err, NQ_ERR_INPUT, "%s is one part of a run; give the directory that holds it", directory);
    survey->contents = NQ_HOLDS_RUN;
    return NQ_OK;
}

nq_status nq_directory_survey(const char *directory, const atomic_bool *cancel, nq_survey *survey, nq_error *err)
{
    if (strlen(directory) > NQ_MAX_DIRECTORY_CHARS)
        return nq_fail(err, NQ_ERR_INPUT, "the directory's name is longer than %d bytes", NQ_MAX_DIRECTORY_CHARS);
    *survey = (nq_survey){0};
    surveyor s = {.directory = directory, .cancel = cancel, .survey = survey};
    NQ_TRY(survey_top(directory, survey, err));
    NQ_TRY(nq_each_entry(directory, survey_entry, &s, err));
    if (survey->contents == NQ_HOLDS_NOTHING)
        NQ_TRY(survey_top(directory, survey, err)); /* another job may have begun meanwhile */
    if (survey->contents == NQ_HOLDS_NOTHING && survey->sizes)
        survey->contents = NQ_HOLDS_RANGE;
    if (survey->contents == NQ_HOLDS_NOTHING && s.stranger[0])
        return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json, and holds '%s'", directory,
                       s.stranger);
    return NQ_OK;
}

nq_status nq_folder_survey(const char *directory, const atomic_bool *cancel, nq_survey *survey, nq_error *err)
{
    bool exists = false;
    *survey = (nq_survey){.contents = NQ_HOLDS_RUN, .is_folder = true};
    if (strlen(directory) <= NQ_MAX_DIRECTORY_CHARS)
        NQ_TRY(nq_manifest_read(directory, &exists, &survey->manifest, err));
    return exists && survey->manifest.parts.chosen.count ? NQ_OK : nq_directory_survey(directory, cancel, survey, err);
}
