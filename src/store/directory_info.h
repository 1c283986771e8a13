/* Finds out whether a directory holds nothing, one run, or a run for each N of a range, and how that run is divided
 * into parts. It reads only names and run.json files, and changes nothing. */
#pragma once

#include "store/manifest.h"
#include "store/paths.h"

typedef enum {
    NQ_HOLDS_NOTHING, /* or does not exist */
    NQ_HOLDS_RUN,
    NQ_HOLDS_RANGE /* a run directory for each of several N */
} nq_contents;

/* A division is one way to cut the run into parts: the K of --part I/K. Jobs may have used several. */
typedef struct {
    uint32_t parts;   /* K */
    uint32_t folders; /* how many of those parts have one */
} nq_division;

enum { NQ_MOST_DIVISIONS = 32 }; /* the folders of any further ones count as well, but are not shown */

typedef struct {
    nq_contents contents;
    nq_manifest manifest; /* of a run, as a whole. Its number of parts is that of the division with the most folders */
    nq_division divisions[NQ_MOST_DIVISIONS];
    size_t division_count;
    bool is_folder; /* the directory is the own folder of the part that the manifest names */
    uint64_t sizes; /* of a range: a bit for each N */
} nq_directory_info;

/* Of a range. */
static inline int nq_directory_first_n(const nq_directory_info *info)
{
    return __builtin_ctzll(info->sizes);
}

static inline int nq_directory_last_n(const nq_directory_info *info)
{
    return 63 - __builtin_clzll(info->sizes);
}

/* Whether some folder of the run is one of so many parts. */
bool nq_directory_has_division(const nq_directory_info *info, uint32_t parts);

/* Fails with NQ_ERR_INPUT on unrelated files, a newer format, or parts that do not belong together. */
nq_status nq_directory_identify(const char *directory, const atomic_bool *cancel, nq_directory_info *info,
                                nq_error *err);

/* The same, but it takes the own folder of a part too. */
nq_status nq_folder_identify(const char *directory, const atomic_bool *cancel, nq_directory_info *info, nq_error *err);
