#include "store/result.h"

#include <string.h>

#include "os/json.h"
#include "store/paths.h"

nq_status nq_result_read(const char *folder, nq_result *result, nq_error *err)
{
    json_t *root;
    *result = (nq_result){0};
    NQ_TRY(nq_read_json(nq_result_path(folder).text, &result->exists, &root, err));
    const char *text = json_string_value(json_object_get(root, "count"));
    result->readable = text && nq_parse_decimal(text, strlen(text), &result->count);
    result->is_json = json_is_object(root);
    result->recounted_units = (uint64_t)json_integer_value(json_object_get(root, "recounted_units"));
    json_decref(root);
    return NQ_OK;
}

nq_status nq_result_withdraw(const char *folder, nq_path *renamed, nq_error *err)
{
    *renamed = nq_withdrawn_result_path(folder, nq_job_name_create().text);
    return nq_rename(nq_result_path(folder).text, renamed->text, err);
}
