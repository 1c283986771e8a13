#include "os/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/files.h"

nq_status nq_read_json(const char *path, json_t **value, nq_error *err)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return nq_fail_errno(err, "cannot read %s", path);
    char start[3] = {0};
    if (fread(start, 1, 3, file) < 3 || memcmp(start, NQ_BYTE_ORDER_MARK, 3) != 0)
        rewind(file);
    *value = json_loadf(file, 0, NULL);
    fclose(file);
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

json_t *nq_json_text(const char *text)
{
    json_t *value = json_string(text);
    if (value)
        return value;
    char plain[NQ_MESSAGE_CHARS];
    nq_copy_name(plain, sizeof plain, text);
    return json_string(plain);
}
