#include "cli/output/json.h"

#include <stdio.h>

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

nq_status nq_print_run_json(const nq_totals *totals, json_t *more, nq_error *err)
{
    json_t *object = nq_totals_json(totals);
    json_object_del(object, "seconds"); /* both belong to a job, not to a run */
    json_object_del(object, "cpu");
    if (json_object_update(object, more)) {
        json_decref(object);
        object = NULL;
    }
    json_decref(more);
    return nq_print_json(object, err);
}
