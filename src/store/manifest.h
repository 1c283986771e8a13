/* The manifest, run.json, says which problem a run directory counts and how its units are numbered. Once it is
 * written, only its format number ever changes. In memory, a manifest also has the parts and sections that the
 * command chose. */
#pragma once

#include "base/text.h"
#include "core/plan.h"
#include "store/number_list.h"
#include "store/shards/format.h"

enum { NQ_FORMAT_VERSION = 3 };

#define NQ_SAMPLE_ALL UINT64_MAX

/* An audit is a recount that is kept. Its directory is laid out like a run's, but has only the units that it drew. */
typedef struct {
    uint64_t sample; /* how many records it draws; 0 in the manifest of a count */
    uint64_t seed;
} nq_audit_terms;

typedef struct {
    int format;
    nq_problem problem;
    nq_shard_format shards;
    uint64_t units, block_units; /* both 0 until the run is planned */
    nq_parts parts;              /* that the job keeps to. The run.json of a part's folder has that part */
    nq_number_list sections;     /* the same; none stands for all. Only an audit's run.json has them */
    nq_audit_terms audit;
} nq_manifest;

static inline bool nq_manifest_is_audit(const nq_manifest *manifest)
{
    return manifest->audit.sample;
}

/* A row of the board as run.json has it: Q for a placed queen, x where no queen may stand, and a dot elsewhere. */
typedef struct {
    char text[NQ_MAX_N + 1];
} nq_row_text;
nq_row_text nq_manifest_row(const nq_board *board, int row);

/* A checksum of the problem and its units, which differs between a run and its audits. Every record carries it, so that
 * one from another run cannot slip in. */
uint32_t nq_manifest_id(const nq_manifest *manifest);

/* "N=22", "N=22, part 3/16" or "N=22, sections 2-4,9, recount" */
nq_phrase nq_manifest_label(const nq_manifest *manifest);

/* How many sections there are: at least 1. */
uint32_t nq_manifest_sections(const nq_manifest *manifest);

/* The units of a section, from 1. */
nq_range nq_manifest_section(const nq_manifest *manifest, uint32_t section);

/* Whether a unit is in the manifest's parts. */
bool nq_manifest_parts_hold(const nq_manifest *manifest, uint64_t unit);

/* Appends the units that are in both its parts and its sections. False when out of memory. */
bool nq_manifest_chosen_units(const nq_manifest *manifest, nq_ranges *units);

/* Fails with NQ_ERR_INPUT if the problem has no such sections as the manifest names. */
nq_status nq_manifest_check_sections(const nq_manifest *manifest, nq_error *err);

/* This and the next are in manifest_json.c. Fails with NQ_ERR_INPUT if run.json is damaged, or has a newer format or
 * numbering. */
nq_status nq_manifest_read(const char *directory, bool *exists, nq_manifest *manifest, nq_error *err);

/* Without `replace`, it leaves a run.json that is already there. */
nq_status nq_manifest_write(const char *directory, const nq_manifest *manifest, bool replace, nq_error *err);

/* Fails with NQ_ERR_INPUT, naming the first difference, unless both have the same units with the same counts. */
nq_status nq_manifest_expect_units(const char *directory, const nq_manifest *kept, const nq_manifest *wanted,
                                   nq_error *err);

/* The same, unless both are the same run or audit and, with shards, in as many parts. Seeds may differ, as each site
 * draws its own. */
nq_status nq_manifest_expect(const char *directory, const nq_manifest *kept, const nq_manifest *wanted, nq_error *err);
