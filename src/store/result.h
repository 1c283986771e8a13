/* Reads a folder's result.json, or sets it aside; result_json.h writes it. The file has the total of a finished
 * count or, in an audit that found no difference, how much was recounted. It is a convenience for people and
 * scripts: totals always come from the records. */
#pragma once

#include "base/numbers.h"
#include "os/files.h"

typedef struct {
    bool exists;
    bool is_json;
    bool readable; /* it has a count, which that of an audit has not */
    nq_u128 count;
    uint64_t recounted_units; /* of an audit */
} nq_result;

nq_status nq_result_read(const char *folder, nq_result *result, nq_error *err);

static inline bool nq_result_gives(const nq_result *result, nq_u128 count)
{
    return result->readable && result->count == count;
}

/* Takes a result that no longer holds out of sight, by giving it a name of its own. A missing one is no failure. */
nq_status nq_result_withdraw(const char *folder, nq_path *renamed, nq_error *err);
