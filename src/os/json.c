#include "os/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/files.h"

nq_status nq_read_json(const char *path, bool *exists, json_t **value, nq_error *err)
{
    char *data;
    size_t bytes;
    *value = NULL;
    NQ_TRY(nq_read_file(path, &data, &bytes, err));
    *exists = data != NULL;
    if (data) {
        size_t skipped = bytes >= 3 && !memcmp(data, NQ_BYTE_ORDER_MARK, 3) ? 3 : 0;
        *value = json_loadb(data + skipped, bytes - skipped, 0, NULL);
    }
    free(data);
    return NQ_OK;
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

json_t *nq_json_join(json_t *object, json_t *more)
{
    if (json_object_update(object, more)) {
        json_decref(object);
        object = NULL;
    }
    json_decref(more);
    return object;
}

json_t *nq_json_text(const char *text)
{
    json_t *value = json_string(text);
    if (value)
        return value;
    char plain[NQ_MESSAGE_CHARS];
    nq_copy_name(plain, sizeof plain, text);
    return json_string(plain);
}

json_t *nq_json_count(nq_u128 count, bool known)
{
    return known ? json_string(nq_decimal(count).text) : json_null();
}
