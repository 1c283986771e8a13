/* Reads and writes JSON, through Jansson. It is for the edge of the program: the files of a run directory, and --json.
 * Everything in between works on structs. */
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

/* Each adds a value, and takes its reference. When memory runs out, here or in making the value, the object or array
 * becomes NULL and stays so. One check at the end is therefore enough. */
void nq_json_set(json_t **object, const char *name, json_t *value);
void nq_json_append(json_t **array, json_t *value);

/* A string, or null for NULL. If it is not UTF-8, as a file's name need not be, the bytes beyond ASCII become '?'. */
json_t *nq_json_text(const char *text);
bool nq_is_utf8(const char *text);

/* The second is null unless the number is known. */
json_t *nq_json_integer(uint64_t number);
json_t *nq_json_integer_if(uint64_t number, bool known);

/* "2026-12-29T05:04:24Z" for a Unix time, or null for 0. */
json_t *nq_json_date(double unix_s);

/* A count is a string of digits, as JSON's numbers cannot hold every one. It is null unless it is known. */
json_t *nq_json_count(nq_u128 count, bool known);
