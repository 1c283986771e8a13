/* Numbers the units of the split with symmetry. docs/units.md has the rules, which are part of the run format.
 *
 * The larger colour's rows are two sets. The fixed rows have their queens in even columns, and give the lanes. The
 * varying rows have theirs in odd columns, and give the probes. A family is a few sets of fixed rows, its members, that
 * are alike enough for their lanes to be dealt together. A unit is a family with one set of varying rows. So all units
 * of a family use the same tables, and make one stretch. */
#pragma once

#include "base/error.h"
#include "core/join/panel.h"
#include "core/split/keys.h"

typedef struct {
    uint64_t first_unit;
    uint32_t units;
    int queens; /* of the larger colour */
    int parity; /* of the fixed rows */
    int gap;    /* how many lines each member can move down */
    int members;
    uint16_t fixed[NQ_MAX_MEMBERS]; /* each holds line 0. Their keys ascend */
} nq_family;

/* Starts zeroed. */
typedef struct {
    nq_keys keys;
    uint64_t units;
    nq_family *items;
    size_t count, room;
} nq_families;

nq_status nq_families_create(nq_families *families, int n, nq_error *err);
void nq_families_free(nq_families *families);

/* Of a family whose larger colour has so many queens. */
int nq_most_members(int n, int queens);

/* The index of the family that holds a unit. */
size_t nq_families_find(const nq_families *families, uint64_t unit);

/* Lists the varying rows of each unit of a family. */
void nq_family_rows(const nq_keys *keys, const nq_family *family, uint16_t *sets);

static inline nq_line_set nq_member_rows(const nq_family *family, int member)
{
    return (nq_line_set){family->fixed[member], family->parity};
}

static inline unsigned nq_member_key(const nq_keys *keys, const nq_family *family, int member)
{
    return nq_key(keys, family->queens, nq_member_rows(family, member));
}
