#include "cli/output/findings.h"

#include <math.h>
#include <stdio.h>

#include "cli/output/say.h"

nq_status nq_say_findings(const char *directory, const nq_findings *findings, nq_error *err)
{
    for (size_t i = 0; i < NQ_MIN(findings->count, NQ_KEPT_FINDINGS); i++)
        nq_say("%s", findings->first[i].message);
    if (!findings->count)
        return NQ_OK;
    return nq_fail(err, NQ_ERR_CHECK, "%s fails verification, with %zu fault%s", directory, findings->count,
                   nq_plural(findings->count));
}

nq_short_text nq_share_text(double share)
{
    nq_short_text out;
    snprintf(out.text, sizeof out.text, "%.3g%%", share < 1 ? fmin(100 * share, 99.9) : 100);
    return out;
}

nq_phrase nq_coverage_text(const nq_coverage *coverage)
{
    const size_t *some = coverage->covered, *all = coverage->present;
    nq_phrase out;
    snprintf(out.text, sizeof out.text, "%zu of %zu host%s, %zu of %zu kernel%s and %zu of %zu layer%s", some[NQ_HOST],
             all[NQ_HOST], nq_plural(all[NQ_HOST]), some[NQ_KERNEL], all[NQ_KERNEL], nq_plural(all[NQ_KERNEL]),
             some[NQ_LAYER], all[NQ_LAYER], nq_plural(all[NQ_LAYER]));
    return out;
}
