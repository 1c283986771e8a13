/* result.json: the total of a finished folder or, in an audit that has found no difference, how much it recounted.
 * It is for people and scripts. The records, not this, are what counts. */
#pragma once

#include "base/numbers.h"
#include "os/json.h"

typedef struct {
    bool exists;
    bool is_json;
    bool readable; /* it has a count, which that of an audit has not */
    nq_u128 count;
} nq_result;

nq_status nq_result_read(const char *folder, nq_result *result, nq_error *err);

static inline bool nq_result_gives(const nq_result *result, nq_u128 count)
{
    return result->readable && result->count == count;
}

/* Writes a result, unless the folder has one that is JSON. Takes the reference; NULL means out of memory. */
nq_status nq_result_add(const char *folder, json_t *value, nq_error *err);

/* Takes a result that no longer holds out of sight: its text goes to the end of the folder's dropped.txt. */
nq_status nq_result_withdraw(const char *folder, nq_error *err);
