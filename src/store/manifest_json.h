/* Turns a manifest into run.json, and back. manifest.h declares the two calls that do so; these are for other JSON that
 * quotes a manifest. Each is NULL when out of memory. */
#pragma once

#include "os/json.h"
#include "store/manifest.h"

json_t *nq_manifest_json(const nq_manifest *manifest);

/* A string such as "2-4,9", or null if the list is empty. */
json_t *nq_number_list_json(const nq_number_list *list);
