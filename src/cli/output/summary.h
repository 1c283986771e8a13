/* What a count says on stderr when it ends. */
#pragma once

#include "cli/options.h"
#include "job/round.h"

/* How a total stands to the published ones, in a few words. */
const char *nq_verdict_text(const nq_totals *totals, bool unique);

/* What stands in the place of a total that was rejected. */
const char *nq_rejection_text(const nq_totals *totals);

void nq_say_summary(const nq_totals *totals, const nq_balance *balance, bool unique);

/* Says why the job stopped, and for one that is kept the command that continues it. The totals may be NULL.
 * After a planned stop it creates the file that NQ_STOP_MARK names, as no exit code tells that from a lost rank. */
void nq_say_stopped(const nq_options *options, const nq_stop *stop, const nq_totals *totals);
