#include "verify/recount_json.h"

static json_t *factors_json(const size_t counts[NQ_FACTORS])
{
    return json_pack("{sI sI sI}", "hosts", (json_int_t)counts[NQ_HOST], "kernels", (json_int_t)counts[NQ_KERNEL],
                     "layers", (json_int_t)counts[NQ_LAYER]);
}

void nq_json_add_coverage(json_t **object, const nq_coverage *coverage)
{
    nq_json_set(object, "recounted_records", nq_json_integer(coverage->records));
    nq_json_set(object, "recounted_units", nq_json_integer(coverage->units));
    nq_json_set(object, "recounted_share", json_real(coverage->share));
    nq_json_set(object, "covered", factors_json(coverage->covered));
    nq_json_set(object, "took_part", factors_json(coverage->present));
}

void nq_json_add_recount(json_t **object, const nq_manifest *audit, size_t drawn, const nq_coverage *coverage)
{
    nq_json_add_coverage(object, coverage);
    nq_json_set(object, "drawn_records", nq_json_integer(drawn));
    nq_json_set(object, "independent", json_boolean(audit->problem.independent));
}

json_t *nq_seed_json(const nq_manifest *audit)
{
    return nq_json_integer_if(audit->audit.seed, audit->audit.seed);
}

nq_status nq_audit_result_write(const char *folder, const nq_manifest *audit, size_t drawn, const nq_coverage *coverage,
                                nq_error *err)
{
    json_t *result = json_object();
    nq_json_add_recount(&result, audit, drawn, coverage);
    nq_json_set(&result, "seed", nq_seed_json(audit));
    return nq_publish_json(nq_result_path(folder).text, result, false, err);
}
