/* JSON files, through Jansson. */
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "base/numbers.h"

/* How all JSON is written: doubles come without a tail of noise. */
#define NQ_JSON_FLAGS (JSON_PRESERVE_ORDER | JSON_REAL_PRECISION(9))

/* Whether some call of Jansson on this thread has lacked memory, since the last parse or the last such question. */
bool nq_json_ran_out(void);

/* Gives NULL, and succeeds, if the text is not JSON. It fails only for lack of memory. */
nq_status nq_json_parse(const char *text, size_t bytes, json_t **value, nq_error *err);

/* The same for a file, which may also be absent. */
nq_status nq_read_json(const char *path, bool *exists, json_t **value, nq_error *err);

/* Publishes a value as a file, as nq_publish does. Takes the reference; NULL means out of memory. */
nq_status nq_publish_json(const char *path, json_t *value, bool replace, nq_error *err);

/* The first object, with the fields of the second added. Takes both references; NULL, in or out, means out of memory.
 */
json_t *nq_json_extend(json_t *object, json_t *more);

/* A string of any bytes. Where they are not UTF-8, as a file's name need not be, those beyond ASCII become '?'. */
json_t *nq_json_text(const char *text);

/* "2026-12-29T05:04:24Z" for a Unix time, or null for 0. */
json_t *nq_date_json(double unix_s);

/* A count is a string of digits, as JSON's numbers cannot hold every one. It is null unless it is known. */
json_t *nq_json_count(nq_u128 count, bool known);
