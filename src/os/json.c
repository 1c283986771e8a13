#include "os/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/files.h"

/* Jansson reports much of its lack of memory as a fault of the text, so its allocations are watched. */
static _Thread_local bool ran_out;

static void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    ran_out |= !memory;
    return memory;
}

__attribute__((constructor)) static void watch_allocations(void)
{
    json_set_alloc_funcs(allocate, free);
}

bool nq_json_ran_out(void)
{
    bool answer = ran_out;
    ran_out = false;
    return answer;
}

nq_status nq_json_parse(const char *text, size_t bytes, json_t **value, nq_error *err)
{
    ran_out = false;
    *value = json_loadb(text, bytes, 0, NULL);
    if (!nq_json_ran_out())
        return NQ_OK;
    json_decref(*value);
    *value = NULL;
    return nq_fail_memory(err);
}

nq_status nq_read_json(const char *path, bool *exists, json_t **value, nq_error *err)
{
    char *data;
    size_t bytes;
    *value = NULL;
    NQ_TRY(nq_read_file(path, &data, &bytes, err));
    *exists = data != NULL;
    if (!data)
        return NQ_OK;
    size_t skipped = bytes >= 3 && !memcmp(data, NQ_BYTE_ORDER_MARK, 3) ? 3 : 0;
    nq_status status = nq_json_parse(data + skipped, bytes - skipped, value, NULL);
    free(data);
    return status == NQ_OK ? NQ_OK : nq_fail(err, status, "cannot read %s: out of memory", path);
}

nq_status nq_publish_json(const char *path, json_t *value, bool replace, nq_error *err)
{
    char *text = value ? json_dumps(value, NQ_JSON_FLAGS | JSON_INDENT(2)) : NULL;
    json_decref(value);
    if (!text)
        return nq_fail_memory(err);
    size_t length = strlen(text);
    text[length] = '\n';
    nq_status status = nq_publish(path, text, length + 1, replace, err);
    free(text);
    return status;
}

static void give_up(json_t **container)
{
    json_decref(*container);
    *container = NULL;
}

void nq_json_set(json_t **object, const char *name, json_t *value)
{
    if (json_object_set_new(*object, name, value))
        give_up(object);
}

void nq_json_append(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value))
        give_up(array);
}

json_t *nq_json_text(const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    if (value)
        return value;
    char plain[NQ_MESSAGE_CHARS];
    nq_copy_name(plain, sizeof plain, text);
    return json_string(plain);
}

bool nq_is_utf8(const char *text)
{
    json_t *value = json_string(text);
    bool is_valid = value != NULL;
    json_decref(value);
    return is_valid;
}

json_t *nq_json_integer(uint64_t number)
{
    return json_integer((json_int_t)number);
}

json_t *nq_json_integer_if(uint64_t number, bool known)
{
    return known ? nq_json_integer(number) : json_null();
}

json_t *nq_json_date(double unix_s)
{
    nq_short_text date = nq_date_text(unix_s);
    return date.text[0] ? json_string(date.text) : json_null();
}

json_t *nq_json_count(nq_u128 count, bool known)
{
    return known ? json_string(nq_decimal(count).text) : json_null();
}
