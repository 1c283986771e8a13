#include "cli/output/json.h"

#include <stdio.h>
#include <string.h>

#include "cli/output/say.h"

nq_status nq_print_json(json_t *value, nq_error *err)
{
    if (!value)
        return nq_fail_memory(err);
    json_dumpf(value, stdout, NQ_JSON_FLAGS);
    json_decref(value);
    putchar('\n');
    return nq_flush_results(err);
}

/* The value of the first field of a list. *rest becomes the list without it, or NULL at the end. */
static const json_t *take_field(const json_t *object, const char **rest)
{
    const char *name = *rest;
    size_t length = strcspn(name, ",");
    *rest = name[length] ? name + length + 1 : NULL;
    return json_object_get(object, nq_path_of("%.*s", (int)length, name).text);
}

nq_status nq_check_fields(const json_t *object, const char *fields, nq_error *err)
{
    if (!object)
        return nq_fail_memory(err);
    for (const char *rest = fields; rest;) {
        const char *name = rest;
        if (!take_field(object, &rest))
            return nq_fail(err, NQ_ERR_INPUT, "--fields takes names that --json prints, not '%.*s'",
                           (int)strcspn(name, ","), name);
    }
    return NQ_OK;
}

nq_status nq_print_fields(json_t *object, const char *fields, nq_error *err)
{
    if (!fields)
        return nq_print_json(object, err);
    nq_status status = nq_check_fields(object, fields, err);
    for (const char *rest = fields; status == NQ_OK && rest;) {
        const json_t *value = take_field(object, &rest);
        if (json_is_string(value))
            fputs(json_string_value(value), stdout);
        else
            json_dumpf(value, stdout, NQ_JSON_FLAGS | JSON_ENCODE_ANY);
        putchar(rest ? '\t' : '\n');
    }
    json_decref(object);
    return status == NQ_OK ? nq_flush_results(err) : status;
}

json_t *nq_numbers_json(const nq_ranges *numbers)
{
    json_t *array = json_array();
    for (size_t i = 0; i < numbers->count; i++)
        for (uint64_t number = numbers->items[i].begin; number < numbers->items[i].end; number++)
            json_array_append_new(array, json_integer((json_int_t)number));
    return array;
}

json_t *nq_run_json(const nq_totals *totals)
{
    json_t *object = nq_totals_json(totals);
    json_object_del(object, "seconds");
    json_object_del(object, "utilisation");
    json_object_del(object, "slow_hosts");
    json_object_del(object, "cpu");
    return object;
}

nq_status nq_print_run_json(const nq_totals *totals, json_t *more, nq_error *err)
{
    return nq_print_json(nq_json_extend(nq_run_json(totals), more), err);
}
