#include "run/store/result.h"

#include <stdlib.h>
#include <string.h>

#include "run/store/paths.h"

nq_status nq_result_read(const char *folder, nq_result *result, nq_error *err)
{
    json_t *root;
    *result = (nq_result){0};
    NQ_TRY(nq_read_json(nq_result_path(folder).text, &result->exists, &root, err));
    const char *text = json_string_value(json_object_get(root, "count"));
    result->readable = text && nq_parse_decimal(text, strlen(text), &result->count);
    result->is_json = json_is_object(root);
    json_decref(root);
    return NQ_OK;
}

nq_status nq_result_add(const char *folder, json_t *value, nq_error *err)
{
    nq_result earlier;
    nq_status status = nq_result_read(folder, &earlier, err);
    if (status == NQ_OK && !earlier.is_json && (status = nq_result_withdraw(folder, err)) == NQ_OK)
        return nq_publish_json(nq_result_path(folder).text, value, false, err);
    json_decref(value);
    return status;
}

nq_status nq_result_withdraw(const char *folder, nq_error *err)
{
    nq_path path = nq_result_path(folder);
    char *text;
    size_t bytes;
    NQ_TRY(nq_read_file(path.text, &text, &bytes, err));
    if (!text)
        return NQ_OK;
    nq_status status = nq_append(nq_dropped_path(folder).text, text, bytes, true, err);
    free(text);
    return status == NQ_OK ? nq_remove(path.text, err) : status;
}
